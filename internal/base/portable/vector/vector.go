// Package vector chooses between the hottest functions' two versions: one in plain
// Go, and its twin in AVX2 assembly. The twins use integers, and float operations that
// IEEE 754 defines exactly in the same order, so they give the same bits.
package vector

import "golang.org/x/sys/cpu"

// Enabled says that this CPU can run the assembly. Only a test may change it.
var Enabled = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT

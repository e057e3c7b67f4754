package portable

import "golang.org/x/sys/cpu"

// Vectors says that this CPU can run the assembly twins of the hottest functions. They
// use integers, and float operations that IEEE 754 defines exactly in the same
// order as the plain code, so they give the same bits. Only a test may change it.
var Vectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT

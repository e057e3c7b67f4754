#include "textflag.h"

// The bit that each of eight lanes answers to.
DATA laneBits<>+0(SB)/8, $0x0000000200000001
DATA laneBits<>+8(SB)/8, $0x0000000800000004
DATA laneBits<>+16(SB)/8, $0x0000002000000010
DATA laneBits<>+24(SB)/8, $0x0000008000000040
GLOBL laneBits<>(SB), RODATA|NOPTR, $32

// EIGHT raises the lanes of Y0 to the biased ranks of eight slots, where they
// match. Y1 holds those slots' bits at its low end, and moves on to the next eight.
#define EIGHT(slot) \
	VMOVDQU  (4*(slot))(SI), Y2; \
	VPSRLD   $8, Y2, Y3;         \
	VPERMD   Y14, Y3, Y3;        \
	VPADDD   Y3, Y2, Y2;         \
	VPAND    Y13, Y1, Y4;        \
	VPCMPEQD Y13, Y4, Y4;        \
	VPAND    Y4, Y2, Y2;         \
	VPMAXUD  Y2, Y0, Y0;         \
	VPSRLD   $8, Y1, Y1

#define MATCHES(slot) VPBROADCASTD ((slot)/8)(BX), Y1

#define THIRTYTWO(slot) MATCHES(slot); EIGHT(slot); EIGHT(slot+8); EIGHT(slot+16); EIGHT(slot+24)

// BEST stores the highest lane of Y0 for a dimension, and clears Y0.
#define BEST(dimension) \
	VEXTRACTI128 $1, Y0, X2;            \
	VPMAXUD      X2, X0, X0;            \
	VPSHUFD      $0x4e, X0, X2;         \
	VPMAXUD      X2, X0, X0;            \
	VPSHUFD      $0xb1, X0, X2;         \
	VPMAXUD      X2, X0, X0;            \
	VMOVD        X0, (4*dimension)(DI); \
	VPXOR        Y0, Y0, Y0

// func vectorBestRanks(ranks *[Capacity]rank, matched *set, bias *Bias, best *[Dimensions]rank)
TEXT ·vectorBestRanks(SB), NOSPLIT, $0-32
	MOVQ    ranks+0(FP), SI
	MOVQ    matched+8(FP), BX
	MOVQ    bias+16(FP), AX
	MOVQ    best+24(FP), DI
	VMOVDQU (AX), Y14
	VMOVDQU laneBits<>(SB), Y13
	VPXOR   Y0, Y0, Y0

	// Direction
	THIRTYTWO(0); THIRTYTWO(32); THIRTYTWO(64); BEST(0)

	// The four guards
	MATCHES(96)
	EIGHT(96); BEST(5)
	EIGHT(104); BEST(6)
	EIGHT(112); BEST(7)
	EIGHT(120); BEST(8)

	// Volatility, yield, gas and liquidity
	THIRTYTWO(128); BEST(1)
	THIRTYTWO(160); BEST(2)
	THIRTYTWO(192); BEST(3)
	THIRTYTWO(224); BEST(4)

	VZEROUPPER
	RET

#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

// For volatility, yield, gas and liquidity: where the level lies in a Reading, and a mask for it in the upper half.
DATA levels<>+0(SB)/8, $0x0000000400000002
DATA levels<>+8(SB)/8, $0x0000000800000006
DATA levels<>+16(SB)/8, $0x00300000000c0000
DATA levels<>+24(SB)/8, $0x0300000000c00000
GLOBL levels<>(SB), RODATA|NOPTR, $32

// The least and the most confidence that a guard can need, and the first slot of the guards.
DATA bars<>+0(SB)/8, $1e-300
DATA bars<>+8(SB)/8, $0x3fe6666660000000 // PlaybookConfidence as a float32
DATA bars<>+16(SB)/4, $const_firstGuard
GLOBL bars<>(SB), RODATA|NOPTR, $24

// ROW fetches the start of a recalled rule: When, the word with Level, Estimate and Confidence.
#define ROW(recall, dimension, into) \
	IMUL3L $Rule__size, (Recall__size*recall+4*dimension)(SI), AX; VMOVUPS Store_rules(DI)(AX*1), into

// RULES gives a lane to each forecast's rule in a recall.
#define RULES(recall, expected, estimates, confidences) \
	ROW(recall, 1, X0); ROW(recall, 2, X1); ROW(recall, 3, X2); ROW(recall, 4, X3);         \
	VUNPCKLPS X1, X0, X4; VUNPCKHPS X1, X0, X0; VUNPCKLPS X3, X2, X1; VUNPCKHPS X3, X2, X2; \
	VUNPCKHPD X1, X4, expected; VUNPCKLPD X2, X0, estimates; VUNPCKHPD X2, X0, confidences;   \
	VPSLLD    $(24-8*(Claim_Level-4)), expected, expected; VPSRLD $24, expected, expected

// WEIGH turns confidences into weights. X5 has the bars, and X14 is zero.
#define WEIGH(estimates, confidences) VSUBPS X5, estimates, X0; VMAXPS X14, X0, X0; VMULPS X0, confidences, confidences

#define GUARD(i, into) VPERMD (Store_confidence+4*const_firstGuard+32*i)(DI), Y0, into

// func advise(s *Store, f *Forecast, recalls []Recall, guardConfidence float64) (guards uint16)
TEXT ·advise(SB), NOSPLIT, $0-50
	UNLESS_VECTORS(·plainAdvise)
	MOVQ    s+0(FP), DI
	MOVQ    f+8(FP), BX
	MOVQ    recalls_base+16(FP), SI
	VMOVUPS (Forecast_Chances+4)(BX), X5
	RULES(0, X6, X7, X8)
	CMPQ    recalls_len+24(FP), $3
	JL      follow

	VXORPS    X14, X14, X14
	WEIGH(X7, X8)
	RULES(1, X9, X10, X11); WEIGH(X10, X11)
	RULES(2, X12, X13, X3); WEIGH(X13, X3)
	VADDPS    X3, X11, X11
	VCMPPS    $1, X11, X8, X0 // less than
	VPCMPEQD  X9, X12, X1; VPAND X1, X0, X0
	VPCMPEQD  X9, X6, X1; VPANDN X0, X1, X0
	VBLENDVPS X0, X9, X6, X6
	VBLENDVPS X0, X10, X7, X7

follow:
	// AX gets the levels that are followed in its lower half, and their masks in the upper.
	VPCMPGTD X5, X7, X0
	VPMAXSD  X5, X7, X7
	VMOVUPS  X7, (Forecast_Chances+4)(BX)
	VPSLLVD  levels<>+0(SB), X6, X6; VPOR levels<>+16(SB), X6, X6; VPAND X0, X6, X6
	VPSHUFD  $0x4e, X6, X0; VPOR X0, X6, X6
	VPSHUFD  $0xb1, X6, X0; VPOR X0, X6, X6
	VMOVD    X6, AX
	MOVWLZX  AX, CX; SHRL $16, AX
	ANDNL    Forecast_Levels(BX), AX, AX; ORL CX, AX
	MOVL     AX, Forecast_Levels(BX)

	// Each guard's shelf is one vector. Less the first guard, a slot is a bit of a set's fourth
	// 32, and the spare slot is beyond them all.
	VMOVDQU      (4*const_ExitGuard)(SI), X0
	GUARD(0, Y1); GUARD(1, Y2); GUARD(2, Y3); GUARD(3, Y4)
	VPBLENDD     $2, X2, X1, X1; VPBLENDD $8, X4, X3, X3; VPBLENDD $12, X3, X1, X1
	VCVTPS2PD    X1, Y1
	VMOVSD       guardConfidence+40(FP), X2
	VMAXSD       bars<>+0(SB), X2, X2; VMINSD bars<>+8(SB), X2, X2
	VBROADCASTSD X2, Y2
	VCMPPD       $13, Y2, Y1, Y1 // at least
	VMOVMSKPD    Y1, AX
	VPSLLD       $23, X0, X1; VMOVMSKPS X1, CX
	ANDNL        AX, CX, AX
	VPBROADCASTD bars<>+16(SB), X1; VPSUBD X1, X0, X0
	VPBROADCASTD (Store_decreed+const_firstGuard/8)(DI), X1
	VPSRLVD      X0, X1, X1; VPSLLD $31, X1, X1; VMOVMSKPS X1, CX
	ORL          CX, AX
	SHLL         $const_ExitGuard, AX
	MOVW         AX, guards+48(FP)
	VZEROUPPER
	RET

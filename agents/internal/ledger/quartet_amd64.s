#include "go_asm.h"
#include "textflag.h"

DATA numbers<>+0(SB)/8, $1.0
DATA numbers<>+8(SB)/8, $1e6
DATA numbers<>+16(SB)/8, $1e9
DATA numbers<>+24(SB)/8, $0x4338000000000000 // 1.5 × 2⁵²
GLOBL numbers<>(SB), RODATA|NOPTR, $32

#define WIDEN(field, x, y) VBROADCASTSS field(SI), x; VCVTPS2PD x, y

// MICROS is market.ToMicros. A sum with Y9 has the rounded amount in its lowest bits.
#define MICROS(y) VMULPD Y8, y, y; VADDPD Y9, y, y; VPSUBQ Y9, y, y

// func pass(q *Quartet, p *market.Pool, f *market.Frame) (alarms uint)
TEXT ·pass(SB), NOSPLIT, $0-32
	MOVQ    ·vectors(SB), AX
	CMPB    (AX), $0
	JEQ     plain
	MOVQ    q+0(FP), DI
	MOVQ    p+8(FP), BX
	MOVQ    f+16(FP), SI
	CMPL    frame_Liquidity(SI), $0
	JLE     plain
	VMOVUPD Quartet_lower(DI), Y10
	VMOVUPD Quartet_upper(DI), Y11
	VMOVUPD Quartet_liquidity(DI), Y12

	// Y2 marks the ranges that earn, Y0 and Y3 those that the tick lay wholly beyond.
	// 13 is "at least", 2 is "at most", and 1 is "less than".
	WIDEN(frame_Low, X0, Y0); VMINPD Quartet_price(DI), Y0, Y0
	WIDEN(frame_High, X1, Y1); VMAXPD Quartet_price(DI), Y1, Y1
	VCMPPD $13, Y10, Y0, Y2; VCMPPD $2, Y11, Y1, Y3; VANDPD Y3, Y2, Y2
	VCMPPD $13, Y11, Y0, Y0; VCMPPD $2, Y10, Y1, Y3
	VORPD  Y3, Y0, Y13; VORPD Y2, Y13, Y13
	VANDPD Quartet_earning(DI), Y2, Y2

	// Y0 becomes what has been earned, as in Pool.RangeFees.
	WIDEN(frame_VolumeUSD, X0, Y0); VBROADCASTSD pool_Fee(BX), Y1; VMULPD Y1, Y0, Y0
	WIDEN(frame_ProtocolFee, X1, Y1); VBROADCASTSD numbers<>+0(SB), Y3; VSUBPD Y1, Y3, Y1; VMULPD Y1, Y0, Y0
	WIDEN(frame_Liquidity, X1, Y1); VADDPD Y12, Y1, Y1
	VMULPD Y12, Y0, Y0; VDIVPD Y1, Y0, Y0
	VANDPD Y2, Y0, Y0; VADDPD Quartet_earned(DI), Y0, Y0

	// Y1 becomes the range's value, as in Range.Value, and Y2 that of the ETH.
	VBROADCASTSD frame_Price(SI), Y7
	VMAXPD       Y10, Y7, Y2; VMINPD Y11, Y2, Y2; VSQRTPD Y2, Y2
	VBROADCASTSD numbers<>+0(SB), Y1; VDIVPD Y2, Y1, Y1
	VSUBPD       Quartet_perRootUpper(DI), Y1, Y1; VMULPD Y12, Y1, Y1; VMULPD Y7, Y1, Y1
	VSUBPD       Quartet_rootLower(DI), Y2, Y2; VMULPD Y12, Y2, Y2
	VADDPD       Y2, Y1, Y1
	VMULPD       Quartet_quantity(DI), Y7, Y2

	VADDPD       Y1, Y0, Y3; VADDPD Y2, Y3, Y3
	VBROADCASTSD numbers<>+16(SB), Y4; VCMPPD $1, Y4, Y3, Y3
	VANDPD       Y13, Y3, Y3
	VMOVMSKPD    Y3, AX
	CMPL         AX, $15
	JNE          unusual

	VPCMPEQQ     Y3, Y3, Y3; VMOVDQU Y3, Quartet_earning(DI)
	VMOVUPD      Y0, Quartet_earned(DI)
	VMOVUPD      Y7, Quartet_price(DI)
	VBROADCASTSD numbers<>+8(SB), Y8
	VBROADCASTSD numbers<>+24(SB), Y9
	MICROS(Y0); VMOVDQU Y0, Quartet_fees(DI)
	MICROS(Y1); VMOVDQU Y1, Quartet_value(DI)
	MICROS(Y2); VMOVDQU Y2, Quartet_ethValue(DI)
	VPADDQ       Y2, Y0, Y0; VPADDQ Y1, Y0, Y0; VMOVDQU Y0, Quartet_held(DI)

	// Cash may have been written a lane at a time just now, and is read so, which spares a stall.
	VMOVQ       (Quartet_cash+0)(DI), X1; VPINSRQ $1, (Quartet_cash+8)(DI), X1, X1
	VMOVQ       (Quartet_cash+16)(DI), X2; VPINSRQ $1, (Quartet_cash+24)(DI), X2, X2
	VINSERTI128 $1, X2, Y1, Y1
	VMOVDQU     Quartet_upkeep(DI), Y2
	VPCMPGTQ    Y1, Y2, Y3; VBLENDVPD Y3, Y1, Y2, Y2
	VPSUBQ      Y2, Y1, Y1; VMOVDQU Y1, Quartet_cash(DI)
	VPADDQ      Quartet_upkeepPaid(DI), Y2, Y2; VMOVDQU Y2, Quartet_upkeepPaid(DI)
	VPADDQ      Y1, Y0, Y0; VMOVDQU Y0, Quartet_equity(DI)

	VMOVDQU   Quartet_most(DI), Y1; VPCMPGTQ Y0, Y1, Y1
	VPCMPGTQ  Quartet_least(DI), Y0, Y0
	VPAND     Y1, Y0, Y0
	VMOVMSKPD Y0, AX
	XORL      $15, AX
	MOVQ      AX, alarms+24(FP)
	VZEROUPPER
	RET

unusual:
	VZEROUPPER

plain:
	JMP ·plainPass(SB)

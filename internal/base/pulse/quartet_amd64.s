#include "go_asm.h"
#include "textflag.h"

DATA one<>(SB)/8, $1.0
GLOBL one<>(SB), RODATA|NOPTR, $8

// MISSES leaves in AX the wrong dimensions of a lane's forecast, of those at DX.
#define MISSES(lane) \
	MOVL (Quartet_forecasts+4*lane)(DI)(DX*1), AX; XORL CX, AX; \
	ANDL $1023, AX; MOVBLZX (BX)(AX*1), AX

// func beat(q *Quartet, s *Scoring, tick uint, outcome uint32) (restless uint)
TEXT ·beat(SB), NOSPLIT, $0-40
	MOVQ    ·vectors(SB), AX
	CMPB    (AX), $0
	JEQ     plain
	MOVQ    q+0(FP), DI
	MOVQ    s+8(FP), SI
	MOVQ    tick+16(FP), AX
	SHLL    $4, AX
	LEAL    16(AX), DX
	MOVBLZX AX, AX
	MOVBLZX DX, DX
	VMOVDQU Quartet_forecast(DI), X0
	VMOVDQU X0, Quartet_forecasts(DI)(AX*1)
	VMOVUPD Quartet_fitness(DI), Y1
	VMOVDQU Quartet_age(DI), Y2
	TESTQ   SI, SI
	JZ      grow

	MOVL         outcome+24(FP), CX
	LEAQ         ·misses(SB), BX
	MISSES(0); VMOVSD Scoring_ByMisses(SI)(AX*8), X0
	MISSES(1); VMOVHPD Scoring_ByMisses(SI)(AX*8), X0, X0
	MISSES(2); VMOVSD Scoring_ByMisses(SI)(AX*8), X3
	MISSES(3); VMOVHPD Scoring_ByMisses(SI)(AX*8), X3, X3
	VINSERTF128  $1, X3, Y0, Y0
	VMOVUPD      Y0, Quartet_accuracy(DI)
	VADDPD       Quartet_accuracySum(DI), Y0, Y3
	VMOVUPD      Y3, Quartet_accuracySum(DI)
	VBROADCASTSD Scoring_Alpha(SI), Y4
	VSUBPD       Quartet_observed(DI), Y0, Y3
	VMULPD       Y4, Y3, Y3
	VADDPD       Quartet_observed(DI), Y3, Y3
	VMOVUPD      Y3, Quartet_observed(DI)

	// A lane that is warming up gives its forecast no weight.
	VMOVDQU  Quartet_warmUpTicks(DI), Y3
	VPCMPGTQ Y2, Y3, Y3
	VANDNPD  Y4, Y3, Y4
	VSUBPD   Y1, Y0, Y0
	VMULPD   Y4, Y0, Y0
	VADDPD   Y0, Y1, Y1
	VMOVUPD  Y1, Quartet_fitness(DI)

grow:
	VPSUBQ       Quartet_ageing(DI), Y2, Y2
	VMOVDQU      Y2, Quartet_age(DI)
	VMOVUPD      Quartet_fromAge(DI), Y0
	VMULPD       Quartet_growth(DI), Y0, Y0
	VMOVUPD      Y0, Quartet_fromAge(DI)
	VADDPD       Quartet_base(DI), Y0, Y0
	VBROADCASTSD one<>(SB), Y4
	VSUBPD       Y1, Y4, Y3
	VMULPD       Quartet_frailty(DI), Y3, Y3
	VADDPD       Y4, Y3, Y3
	VMULPD       Y3, Y0, Y0
	VMINPD       Quartet_ceiling(DI), Y0, Y0
	VMOVUPD      Y0, Quartet_rate(DI)
	VMOVUPD      Quartet_luck(DI), Y3
	VSUBPD       Y0, Y3, Y3
	VMOVUPD      Y3, Quartet_luck(DI)

	// Only sign bits count from here. 14 is "greater than", and 1 is "less than".
	VMOVDQU   Quartet_until(DI), Y0
	VPCMPGTQ  Y2, Y0, Y0
	VCMPPD    $14, Quartet_leastFitness(DI), Y1, Y2
	VCMPPD    $1, Quartet_mostFitness(DI), Y1, Y1
	VANDPD    Y2, Y0, Y0
	VANDPD    Y1, Y0, Y0
	VANDNPD   Y0, Y3, Y0
	VANDNPD   Quartet_ageing(DI), Y0, Y0
	VMOVMSKPD Y0, AX
	MOVQ      AX, restless+32(FP)
	VZEROUPPER
	RET

plain:
	JMP ·plainBeat(SB)

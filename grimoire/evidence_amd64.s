#include "go_asm.h"
#include "textflag.h"

// A rule's eight changing and limiting fields are two rows of four, as is an
// outcome. Eight rows, transposed, give each field of eight rules in a register.

// TRANSPOSE turns four rows into four columns, in each half of a to d.
#define TRANSPOSE(a, b, c, d) \
	VUNPCKLPS b, a, Y12; VUNPCKHPS b, a, Y13;     \
	VUNPCKLPS d, c, Y14; VUNPCKHPS d, c, Y15;     \
	VUNPCKLPD Y14, Y12, a; VUNPCKHPD Y14, Y12, b; \
	VUNPCKLPD Y15, Y13, c; VUNPCKHPD Y15, Y13, d

// The frame lists each due slot in three ways, and has room for a batch's ranks.
#define RULE(i) (4*(i))(R9)
#define OUTCOME(i) (1056+4*(i))(R9)
#define SLOT(i) (2112+4*(i))(R9)
#define RANK(i) (3168+4*(i))(SP)

// LOAD fetches the rows of the batch's rules i and i+4, and of their outcomes.
#define LOAD(i, xa, ya, xb, yb, xo, yo) \
	MOVL RULE(i), AX; MOVL RULE(i+4), CX;                                                                      \
	VMOVUPS Rule_Estimate(SI)(AX*1), xa; VINSERTF128 $1, Rule_Estimate(SI)(CX*1), ya, ya;                      \
	VMOVUPS Rule_ceiling(SI)(AX*1), xb; VINSERTF128 $1, Rule_ceiling(SI)(CX*1), yb, yb;                        \
	MOVL OUTCOME(i), AX; MOVL OUTCOME(i+4), CX;                                                                \
	VMOVUPS Lesson_outcomes(DX)(AX*1), xo; VINSERTF128 $1, Lesson_outcomes(DX)(CX*1), yo, yo

#define STORE(i, x, y) \
	MOVL RULE(i), AX; VMOVUPS x, Rule_Estimate(SI)(AX*1);            \
	MOVL RULE(i+4), AX; VEXTRACTF128 $1, y, Rule_Estimate(SI)(AX*1); \
	MOVL SLOT(i), AX; MOVL RANK(i), CX; MOVL CX, Store_ranks(DI)(AX*4); \
	MOVL SLOT(i+4), AX; MOVL RANK(i+4), CX; MOVL CX, Store_ranks(DI)(AX*4)

// MARK adds to a set the batch's slots whose bits are in a register.
#define MARK(bits, offset, set, again, done) \
again:                              \
	TZCNTL bits, AX; JCS done;      \
	MOVL   2112(R9)(AX*4), AX;      \
	MOVL   AX, CX; SHRL $6, CX;     \
	MOVQ   offset(set)(CX*8), R13;  \
	BTSQ   AX, R13;                 \
	MOVQ   R13, offset(set)(CX*8);  \
	BLSRL  bits, bits; JMP again;   \
done:

// func vectorObserve(s *Store, due *set, lesson *Lesson, t *terms, earned *set)
TEXT ·vectorObserve(SB), $3200-40
	MOVQ s+0(FP), DI
	MOVQ due+8(FP), BX
	MOVQ lesson+16(FP), DX
	MOVQ t+24(FP), R8
	LEAQ Store_rules(DI), SI
	MOVQ SP, R9
	XORL R10, R10

word:
	MOVQ  (BX), R11
	TESTQ R11, R11
	JZ    nextWord

list:
	TZCNTQ  R11, AX
	ADDL    R10, AX
	IMUL3L  $Rule__size, AX, CX
	INCL    Rule_Observations(SI)(CX*1)
	MOVBLZX Rule_test(SI)(CX*1), R12
	SHLL    $4, R12
	MOVL    CX, RULE(0)
	MOVL    R12, OUTCOME(0)
	MOVL    AX, SLOT(0)
	ADDQ    $4, R9
	BLSRQ   R11, R11
	JNZ     list

nextWord:
	ADDQ $8, BX
	ADDL $64, R10
	CMPL R10, $const_Capacity
	JB   word
	CMPQ R9, SP
	JEQ  finished

	// The last rule fills up the last batch, where it gets the same result in every lane.
	VPBROADCASTD RULE(-1), Y0; VMOVDQU Y0, RULE(0)
	VPBROADCASTD OUTCOME(-1), Y0; VMOVDQU Y0, OUTCOME(0)
	VPBROADCASTD SLOT(-1), Y0; VMOVDQU Y0, SLOT(0)
	MOVQ         R9, R10
	MOVQ         SP, R9
	MOVQ         earned+32(FP), BX

batch:
	LOAD(0, X0, Y0, X4, Y4, X8, Y8)
	LOAD(1, X1, Y1, X5, Y5, X9, Y9)
	LOAD(2, X2, Y2, X6, Y6, X10, Y10)
	LOAD(3, X3, Y3, X7, Y7, X11, Y11)
	TRANSPOSE(Y0, Y1, Y2, Y3)   // Estimate, Confidence, Evidence, confirmedAt
	TRANSPOSE(Y4, Y5, Y6, Y7)   // ceiling, proof, baseRank, Observations
	TRANSPOSE(Y8, Y9, Y10, Y11) // value, factor, confirmedAt, slope

	VPMAXSD      Y10, Y3, Y3
	VPBROADCASTD terms_prior(R8), Y12; VPADDD Y12, Y7, Y7
	VPBROADCASTD terms_memory(R8), Y12; VPMINUD Y12, Y7, Y7
	VCVTDQ2PS    Y7, Y7
	VSUBPS       Y0, Y8, Y8
	VDIVPS       Y7, Y8, Y8
	VADDPS       Y8, Y0, Y0
	VMULPS       Y9, Y2, Y2
	VPBROADCASTD terms_mostEvidence(R8), Y12; VPMINUD Y12, Y2, Y2

	// Y9 becomes the confidence, and Y1 the same under its ceiling.
	VMULPS       Y1, Y9, Y9
	VBROADCASTSS terms_one(R8), Y12; VSUBPS Y1, Y12, Y1
	VADDPS       Y1, Y9, Y1
	VDIVPS       Y1, Y9, Y9
	VPMINUD      Y4, Y9, Y1

	// The rank. Only the slope of a return comes with an offset.
	VBROADCASTSS (terms_ofReturns+qualityScale_slope)(R8), Y12; VPCMPEQD Y11, Y12, Y12
	VBROADCASTSS (terms_ofReturns+qualityScale_offset)(R8), Y13; VPAND Y13, Y12, Y12
	VMULPS       Y0, Y11, Y11
	VADDPS       Y11, Y12, Y11
	VMULPS       Y11, Y1, Y11
	VCVTTPS2DQ   Y11, Y11
	VPBROADCASTD terms_spanLessNow(R8), Y12; VPADDD Y3, Y12, Y12
	VPXOR        Y13, Y13, Y13; VPMAXSD Y13, Y12, Y12
	VPBROADCASTD terms_recencyUnit(R8), Y13; VPMULLD Y13, Y12, Y12
	VPADDD       Y12, Y11, Y11
	VPSLLD       $const_scoreShift, Y11, Y11
	VPADDD       Y6, Y11, Y11
	VMOVDQU      Y11, RANK(0)

	// 13 is "at least", and 1 is "less than".
	VCMPPS       $13, Y5, Y2, Y5
	VBROADCASTSS terms_playbook(R8), Y12; VCMPPS $13, Y12, Y9, Y12
	VPAND        Y12, Y5, Y5
	VBLENDVPS    Y5, Y9, Y1, Y1
	VMOVMSKPS    Y5, R11
	VBROADCASTSS terms_retireBelow(R8), Y12; VCMPPS $1, Y12, Y9, Y12
	VMOVMSKPS    Y12, R12

	TRANSPOSE(Y0, Y1, Y2, Y3)
	STORE(0, X0, Y0)
	STORE(1, X1, Y1)
	STORE(2, X2, Y2)
	STORE(3, X3, Y3)
	MARK(R11, 0, BX, earns, earnedAll)
	MARK(R12, Store_weak, DI, weakens, weakenedAll)
	ADDQ $32, R9
	CMPQ R9, R10
	JB   batch

finished:
	VZEROUPPER
	RET

// func vectorCensus(rules *[Capacity + 1]Rule, since int32) (even, odd float32, confirmed int32)
TEXT ·vectorCensus(SB), NOSPLIT, $0-28
	MOVQ         rules+0(FP), SI
	MOVL         since+8(FP), AX
	VMOVD        AX, X3
	VPBROADCASTD X3, Y3
	VPXOR        Y0, Y0, Y0
	VPXOR        Y1, Y1, Y1
	LEAQ         (Rule__size*const_Capacity)(SI), DI
	VPCMPEQD     Y4, Y4, Y4

	// Only the lanes of Confidence are added: the bits of a tick would be slow, denormal floats.
	VPSLLQ  $32, Y4, Y4
	VPSLLDQ $8, Y4, Y4
	VPSRLDQ $8, Y4, Y4

#define PAIR(i) \
	VMOVUPS     (Rule__size*(i)+Rule_Estimate)(SI), X2;           \
	VINSERTF128 $1, (Rule__size*(i+1)+Rule_Estimate)(SI), Y2, Y2; \
	VPAND       Y2, Y4, Y5; VADDPS Y5, Y0, Y0;                    \
	VPCMPGTD    Y3, Y2, Y2; VPSUBD Y2, Y1, Y1

pairs:
	PAIR(0); PAIR(2); PAIR(4); PAIR(6)
	ADDQ $(8*Rule__size), SI
	CMPQ SI, DI
	JB   pairs

	VEXTRACTPS   $1, X0, even+16(FP)
	VEXTRACTF128 $1, Y0, X0
	VEXTRACTPS   $1, X0, odd+20(FP)
	VEXTRACTI128 $1, Y1, X2
	VPADDD       X2, X1, X1
	VPEXTRD      $3, X1, AX
	MOVL         AX, confirmed+24(FP)
	VZEROUPPER
	RET

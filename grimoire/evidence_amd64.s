#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

// A rule has two rows of four words, and an outcome has one. Eight rows,
// transposed, give each word of eight rules in a register.

// TRANSPOSE turns four rows into four columns, in each half of a to d.
#define TRANSPOSE(a, b, c, d) \
	VUNPCKLPS b, a, Y12; VUNPCKHPS b, a, Y13;     \
	VUNPCKLPS d, c, Y14; VUNPCKHPS d, c, Y15;     \
	VUNPCKLPD Y14, Y12, a; VUNPCKHPD Y14, Y12, b; \
	VUNPCKLPD Y15, Y13, c; VUNPCKHPD Y15, Y13, d

// LIST appends at R9 the slots of one byte of the set at BX. Every byte of R10
// holds the first of them. What it writes beyond the last is overwritten or ignored.
#define LIST(i) \
	MOVBLZX i(BX), AX; MOVQ (R8)(AX*8), CX; ADDQ R10, CX; MOVQ CX, (R9); \
	POPCNTL AX, AX; ADDQ AX, R9; ADDQ R11, R10

#define FIELD(name, offset) (Store_rules+name)(DI)(offset*1)
#define FIND(i, slot, offset) MOVBLZX (i)(R9), slot; IMUL3L $Rule__size, slot, offset

// LOAD fetches the rows of the batch's rules i and i+4, and of their outcomes.
#define LOAD(i, xa, ya, xb, yb, xo, yo) \
	FIND(i, AX, AX); FIND(i+4, CX, CX);                                                            \
	VMOVUPS FIELD(Rule_Estimate, AX), xa; VINSERTF128 $1, FIELD(Rule_Estimate, CX), ya, ya;         \
	VMOVUPS FIELD(Rule_Observations, AX), xb; VINSERTF128 $1, FIELD(Rule_Observations, CX), yb, yb; \
	MOVBLZX FIELD(Rule_test, AX), AX; ADDL AX, AX; MOVBLZX FIELD(Rule_test, CX), CX; ADDL CX, CX;   \
	VMOVUPS Lesson_outcomes(DX)(AX*8), xo; VINSERTF128 $1, Lesson_outcomes(DX)(CX*8), yo, yo

// STORE puts back the batch's rule i from a row, and publishes it. The other arguments hold it in the given lane.
#define STORE(i, lane, row, ranks, observations) \
	FIND(i, AX, CX);                                        \
	VMOVUPS row, FIELD(Rule_Estimate, CX);                  \
	VPEXTRD $lane, observations, FIELD(Rule_Observations, CX); \
	VPEXTRD $lane, ranks, Store_ranks(DI)(AX*4);            \
	VPEXTRD $1, row, Store_confidence(DI)(AX*4);            \
	VPEXTRD $3, row, Store_confirmedAt(DI)(AX*4)

#define UPPER(y, x) VEXTRACTF128 $1, y, x

// MARK adds to a set the batch's slots whose bits are in a register.
#define MARK(bits, offset, set, again, done) \
again:                              \
	TZCNTL  bits, AX; JCS done;     \
	MOVBLZX (R9)(AX*1), AX;         \
	MOVL    AX, CX; SHRL $6, CX;    \
	MOVQ    offset(set)(CX*8), R13; \
	BTSQ    AX, R13;                \
	MOVQ    R13, offset(set)(CX*8); \
	BLSRL   bits, bits; JMP again;  \
done:

// FETCH asks for a word of slots' part of an array. Stores that miss the cache would wait for it one by one.
#define FETCH(array) PREFETCHT0 array(DI); PREFETCHT0 (array+64)(DI); PREFETCHT0 (array+128)(DI); PREFETCHT0 (array+192)(DI)

#define TERM(name, into) VPBROADCASTD (Store_terms+name)(DI), into

// func observe(s *Store, due *set, lesson *Lesson, earned *set)
TEXT ·observe(SB), NOSPLIT, $0-32
	UNLESS_VECTORS(·plainObserve)
	JMP ·vectorObserve(SB)

TEXT ·vectorObserve(SB), NOSPLIT, $272-32
	MOVQ due+8(FP), BX
	LEAQ ·places(SB), R8
	LEAQ 4(SP), R9
	XORL R10, R10
	MOVQ $0x0808080808080808, R11
	LEAQ 32(BX), R12
	MOVQ s+0(FP), DI

word:
	FETCH(Store_confidence); FETCH(Store_confirmedAt)
	ADDQ $256, DI
	LIST(0); LIST(1); LIST(2); LIST(3); LIST(4); LIST(5); LIST(6); LIST(7)
	ADDQ $8, BX
	CMPQ BX, R12
	JB   word

	MOVQ R9, R10
	LEAQ 4(SP), R9
	CMPQ R9, R10
	JEQ  finished

	// The last rule fills up the last batch, where it gets the same result in every lane.
	VPBROADCASTB -1(R10), X0
	VMOVQ        X0, (R10)
	MOVQ         s+0(FP), DI
	MOVQ         lesson+16(FP), DX
	MOVQ         earned+24(FP), BX
	LEAQ         ·observeRows(SB), R8
	MOVL         $const_recencySpan, AX
	SUBL         Lesson_tick(DX), AX
	MOVL         AX, (SP)

batch:
	LOAD(0, X0, Y0, X4, Y4, X8, Y8)
	LOAD(1, X1, Y1, X5, Y5, X9, Y9)
	LOAD(2, X2, Y2, X6, Y6, X10, Y10)
	LOAD(3, X3, Y3, X7, Y7, X11, Y11)
	TRANSPOSE(Y0, Y1, Y2, Y3)   // Estimate, Confidence, Evidence, confirmedAt
	TRANSPOSE(Y8, Y9, Y10, Y11) // value, factor, confirmedAt, slope

	// Y4 becomes Observations, Y6 the baseRank, and Y5 the word that has Proven for its top byte.
	VUNPCKLPS Y5, Y4, Y12; VUNPCKHPS Y5, Y4, Y13; VUNPCKLPS Y7, Y6, Y14; VUNPCKHPS Y7, Y6, Y15
	VUNPCKLPD Y14, Y12, Y4; VUNPCKHPD Y14, Y12, Y6; VUNPCKLPD Y15, Y13, Y5
	VPCMPEQD  Y12, Y12, Y12; VPSUBD Y12, Y4, Y4

	VPMAXSD   Y10, Y3, Y3
	TERM(terms_prior, Y12); VPADDD Y12, Y4, Y7
	TERM(terms_memory, Y12); VPMINUD Y12, Y7, Y7
	VCVTDQ2PS Y7, Y7
	VSUBPS    Y0, Y8, Y8
	VDIVPS    Y7, Y8, Y8
	VADDPS    Y8, Y0, Y0
	VMULPS    Y9, Y2, Y2
	VPMINUD   rows_mostEvidence(R8), Y2, Y2

	// Y9 becomes the confidence, and Y1 the same under its ceiling. Y5 marks the proven rules.
	VMULPS    Y1, Y9, Y9
	VMOVUPS   rows_one(R8), Y12; VSUBPS Y1, Y12, Y1
	VADDPS    Y1, Y9, Y1
	VDIVPS    Y1, Y9, Y9
	VPCMPGTD  rows_unproven(R8), Y5, Y5
	TERM(terms_ceiling, Y12); VPAND Y5, Y12, Y12; VPMAXUD rows_unprovenCeiling(R8), Y12, Y12
	VPMINUD   Y12, Y9, Y1

	// 13 is "at least", and 1 is "less than".
	TERM(terms_proof, Y12); VCMPPS $13, Y12, Y2, Y7
	VPANDN    Y7, Y5, Y7
	VCMPPS    $13, rows_playbook(R8), Y9, Y12
	VPAND     Y12, Y7, Y7
	VBLENDVPS Y7, Y9, Y1, Y1
	VMOVMSKPS Y7, R11
	TERM(terms_retireBelow, Y12); VCMPPS $1, Y12, Y9, Y12
	VMOVMSKPS Y12, R12

	// Y11 becomes the rank. Only the slope of a return comes with an offset.
	VPCMPEQD     rows_returnsSlope(R8), Y11, Y12; VPAND rows_returnsOffset(R8), Y12, Y12
	VMULPS       Y0, Y11, Y11
	VADDPS       Y11, Y12, Y11
	VMULPS       Y11, Y1, Y11
	VCVTTPS2DQ   Y11, Y11
	VPBROADCASTD (SP), Y12; VPADDD Y3, Y12, Y12
	VPXOR        Y13, Y13, Y13; VPMAXSD Y13, Y12, Y12
	VPMULLD      rows_recencyUnit(R8), Y12, Y12
	VPADDD       Y12, Y11, Y11
	VPSLLD       $const_scoreShift, Y11, Y11
	VPADDD       Y6, Y11, Y11

	TRANSPOSE(Y0, Y1, Y2, Y3)
	STORE(0, 0, X0, X11, X4); STORE(1, 1, X1, X11, X4); STORE(2, 2, X2, X11, X4); STORE(3, 3, X3, X11, X4)
	UPPER(Y0, X0); UPPER(Y1, X1); UPPER(Y2, X2); UPPER(Y3, X3); UPPER(Y4, X4); UPPER(Y11, X11)
	STORE(4, 0, X0, X11, X4); STORE(5, 1, X1, X11, X4); STORE(6, 2, X2, X11, X4); STORE(7, 3, X3, X11, X4)
	MARK(R11, 0, BX, earns, earnedAll)
	MARK(R12, Store_weak, DI, weakens, weakenedAll)
	ADDQ $8, R9
	CMPQ R9, R10
	JB   batch

finished:
	VZEROUPPER
	RET

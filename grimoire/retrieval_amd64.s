#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

// PROBE adds to Y0 the rules that a probe's level rules out. It turns that level, of
// the reading in AX, to bits 5 and 6, which makes it the offset of its set.
#define PROBE(p) RORXL $((2*p+27)&31), AX, CX; ANDL $0x60, CX; VPOR (128*p)(SI)(CX*1), Y0, Y0

// MATCH leaves in Y0 the rules at BX that the reading in AX meets, by the index at SI.
#define MATCH \
	VPXOR Y0, Y0, Y0;                                           \
	PROBE(0); PROBE(1); PROBE(2); PROBE(3); PROBE(4); PROBE(5); \
	PROBE(6); PROBE(7); PROBE(8); PROBE(9); PROBE(10);          \
	VPANDN (BX), Y0, Y0

// func match(x *index, reading market.Reading, among, matched *set)
TEXT ·match(SB), NOSPLIT, $0-32
	UNLESS_VECTORS(·plainMatch)
	MOVQ  x+0(FP), SI
	MOVL  reading+8(FP), AX
	MOVQ  among+16(FP), BX
	MOVQ  matched+24(FP), DI
	MATCH
	VMOVDQU Y0, (DI)
	VZEROUPPER
	RET

// Shifting 32 bits left by these, lane by lane, brings each of the first eight to the top.
DATA toTop<>+0(SB)/8, $0x0000001e0000001f
DATA toTop<>+8(SB)/8, $0x0000001c0000001d
DATA toTop<>+16(SB)/8, $0x0000001a0000001b
DATA toTop<>+24(SB)/8, $0x0000001800000019
DATA toTop<>+32(SB)/4, $8
DATA toTop<>+36(SB)/4, $const_Capacity
GLOBL toTop<>(SB), RODATA|NOPTR, $40

// EIGHT puts in a register the biased ranks of eight slots, whose bits in Y1 the given
// shifts select, and keeps them in the frame. A slot that does not match gives a bonus alone, which is no rank.
#define EIGHT(slot, shifts, into) \
	VPSLLVD    shifts, Y1, Y3;           \
	VPMASKMOVD (4*(slot))(SI), Y3, into; \
	VPERMD     Y14, into, Y3;            \
	VPADDD     Y3, into, into;           \
	VMOVDQU    into, (4*(slot))(BX)

#define MATCHES(slot) VPBROADCASTD ((slot)/8-32)(BX), Y1

// THIRTYTWO does the same for 32 slots, and keeps the highest in each lane.
#define THIRTYTWO(slot, into) \
	MATCHES(slot);                                   \
	EIGHT(slot, Y10, into);                          \
	EIGHT(slot+8, Y11, Y2); VPMAXUD Y2, into, into;  \
	EIGHT(slot+16, Y12, Y2); VPMAXUD Y2, into, into; \
	EIGHT(slot+24, Y13, Y2); VPMAXUD Y2, into, into

// Less a shelf's last recalled rank, the ranks below that one wrap round to be the
// highest. LESS puts minus that rank in Y1, and NEXT finds the highest of 32 in each lane.
#define LESS(dimension) VPBROADCASTD (4*dimension)(SP), Y1
#define NEXT(slot, into) \
	VPADDD (4*slot)(BX), Y1, into;                           \
	VPADDD (4*slot+32)(BX), Y1, Y2; VPMAXUD Y2, into, into; \
	VPADDD (4*slot+64)(BX), Y1, Y2; VPMAXUD Y2, into, into; \
	VPADDD (4*slot+96)(BX), Y1, Y2; VPMAXUD Y2, into, into

// ONE leaves in X4 the highest lane of Y4 to Y6.
#define ONE \
	VPMAXUD      Y5, Y4, Y4; VPMAXUD Y6, Y4, Y4;    \
	VEXTRACTI128 $1, Y4, X2; VPMAXUD X2, X4, X4;    \
	VPSHUFD      $0x4e, X4, X2; VPMAXUD X2, X4, X4; \
	VPSHUFD      $0xb1, X4, X2; VPMAXUD X2, X4, X4

// FOUR leaves in X4 the highest lane of each of Y4 to Y7.
#define FOUR \
	VPUNPCKLDQ   Y5, Y4, Y2; VPUNPCKHDQ Y5, Y4, Y3; VPMAXUD Y3, Y2, Y4;  \
	VPUNPCKLDQ   Y7, Y6, Y2; VPUNPCKHDQ Y7, Y6, Y3; VPMAXUD Y3, Y2, Y6;  \
	VPUNPCKLQDQ  Y6, Y4, Y2; VPUNPCKHQDQ Y6, Y4, Y3; VPMAXUD Y3, Y2, Y4; \
	VEXTRACTI128 $1, Y4, X2; VPMAXUD X2, X4, X4

// SLOTS stores the slots of the ranks in a register, and the spare slot for what is no rank.
#define SLOTS(ranks, move, dimension) \
	VPSLLD $21, ranks, X2; VPSRLD $24, X2, X2; VBLENDVPS ranks, X2, X9, X2; move X2, (4*dimension)(DI)

// BAR makes the ranks in a register what LESS reads. No rank counts as the least rank, in X10.
#define BAR(ranks, move, dimension) VPMAXUD X10, ranks, ranks; VPSUBD ranks, X11, X2; move X2, (4*dimension)(SP)

// func retrieve(s *Store, reading market.Reading, bias *Bias, recalls []Recall)
TEXT ·retrieve(SB), NOSPLIT, $0-48
	UNLESS_VECTORS(·plainRetrieve)
	JMP ·vectorRetrieve(SB)

TEXT ·vectorRetrieve(SB), $1152-48
	MOVQ  s+0(FP), DX
	MOVL  reading+8(FP), AX
	MOVQ  recalls_base+24(FP), DI
	MOVQ  recalls_len+32(FP), R8
	TESTQ R8, R8
	JZ    done
	LEAQ  Store_index(DX), SI
	LEAQ  Store_used(DX), BX
	MATCH

	// The frame has the bars, the matches just before BX, and the biased ranks from there.
	LEAQ         127(SP), BX
	ANDQ         $-32, BX
	VMOVDQU      Y0, -32(BX)
	LEAQ         Store_ranks(DX), SI
	MOVQ         bias+16(FP), AX
	VPBROADCASTD toTop<>+36(SB), X9
	VMOVDQU      (AX), Y14
	VMOVDQU      toTop<>(SB), Y10
	VPBROADCASTD toTop<>+32(SB), Y2
	VPSUBD       Y2, Y10, Y11
	VPSUBD       Y2, Y11, Y12
	VPSUBD       Y2, Y12, Y13

	// X0, X8 and X4 take the best of direction, of the four forecasts and of the four guards.
	THIRTYTWO(0, Y4); THIRTYTWO(32, Y5); THIRTYTWO(64, Y6)
	ONE; VMOVDQA X4, X0
	THIRTYTWO(128, Y4); THIRTYTWO(160, Y5); THIRTYTWO(192, Y6); THIRTYTWO(224, Y7)
	FOUR; VMOVDQA X4, X8
	MATCHES(96)
	EIGHT(96, Y10, Y4); EIGHT(104, Y11, Y5); EIGHT(112, Y12, Y6); EIGHT(120, Y13, Y7)
	FOUR

recall:
	SLOTS(X0, VMOVD, 0); SLOTS(X8, VMOVDQU, 1); SLOTS(X4, VMOVDQU, 5)
	DECQ R8
	JZ   done
	ADDQ $Recall__size, DI

	VPSLLD  $23, X9, X10
	VPXOR   X11, X11, X11
	VMOVDQA X4, X12
	BAR(X0, VMOVD, 0); BAR(X8, VMOVDQU, 1); BAR(X12, VMOVDQU, 5)
	LESS(0); NEXT(0, Y4); NEXT(32, Y5); NEXT(64, Y6)
	ONE; VPADDD X4, X0, X0
	LESS(1); NEXT(128, Y4); LESS(2); NEXT(160, Y5); LESS(3); NEXT(192, Y6); LESS(4); NEXT(224, Y7)
	FOUR; VPADDD X4, X8, X8
	LESS(5); VPADDD (4*96)(BX), Y1, Y4
	LESS(6); VPADDD (4*104)(BX), Y1, Y5
	LESS(7); VPADDD (4*112)(BX), Y1, Y6
	LESS(8); VPADDD (4*120)(BX), Y1, Y7
	FOUR; VPADDD X4, X12, X4
	JMP  recall

done:
	VZEROUPPER
	RET

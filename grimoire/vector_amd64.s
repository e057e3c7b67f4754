#include "go_asm.h"
#include "textflag.h"

// PROBE adds to Y0 the rules that a probe's level rules out. AX holds that level
// in bits 5 and 6, which makes it the offset of its set, and moves on to the next.
#define PROBE(p) \
	MOVL AX, CX;                    \
	ANDL $0x60, CX;                 \
	VPOR (128*p)(SI)(CX*1), Y0, Y0; \
	SHRL $2, AX

// MATCH leaves in Y0 the rules at BX that the reading in AX meets, by the index at SI.
#define MATCH \
	SHLL  $5, AX;                                               \
	VPXOR Y0, Y0, Y0;                                           \
	PROBE(0); PROBE(1); PROBE(2); PROBE(3); PROBE(4); PROBE(5); \
	PROBE(6); PROBE(7); PROBE(8); PROBE(9); PROBE(10);          \
	VPANDN (BX), Y0, Y0

// func vectorMatch(x *index, reading market.Reading, among, matched *set)
TEXT ·vectorMatch(SB), NOSPLIT, $0-32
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

// EIGHT puts in a register the biased ranks of eight slots, whose bits in Y1 the
// given shifts select. A slot that does not match gives a bonus alone, which is no rank.
#define EIGHT(slot, shifts, into) \
	VPSLLVD    shifts, Y1, Y3;             \
	VPMASKMOVD (4*(slot))(SI), Y3, into;   \
	VPERMD     Y14, into, Y3;              \
	VPADDD     Y3, into, into

#define MATCHES(slot) VPBROADCASTD ((slot)/8)(BX), Y1

// THIRTYTWO does the same for 32 slots, and keeps the highest in each lane.
#define THIRTYTWO(slot, into) \
	MATCHES(slot);                                  \
	EIGHT(slot, Y10, into);                         \
	EIGHT(slot+8, Y11, Y2); VPMAXUD Y2, into, into;  \
	EIGHT(slot+16, Y12, Y2); VPMAXUD Y2, into, into; \
	EIGHT(slot+24, Y13, Y2); VPMAXUD Y2, into, into

// SLOTS turns the ranks in X4 into their slots, and what is no rank into the spare slot.
#define SLOTS VPSLLD $21, X4, X2; VPSRLD $24, X2, X2; VBLENDVPS X4, X2, X9, X4

// TAKE removes a dimension's recalled rule from the matches. The spare slot is in a word of its own.
#define TAKE(dimension) \
	MOVL (4*dimension)(DI), AX; MOVL AX, CX; SHRL $5, CX; \
	MOVL (BX)(CX*4), DX; BTRL AX, DX; MOVL DX, (BX)(CX*4)

// FOUR stores the slots of the highest lanes of Y4 to Y7, as those of four dimensions in a row.
#define FOUR(dimension) \
	VPUNPCKLDQ   Y5, Y4, Y2; VPUNPCKHDQ Y5, Y4, Y3; VPMAXUD Y3, Y2, Y4;   \
	VPUNPCKLDQ   Y7, Y6, Y2; VPUNPCKHDQ Y7, Y6, Y3; VPMAXUD Y3, Y2, Y6;   \
	VPUNPCKLQDQ  Y6, Y4, Y2; VPUNPCKHQDQ Y6, Y4, Y3; VPMAXUD Y3, Y2, Y4;  \
	VEXTRACTI128 $1, Y4, X2; VPMAXUD X2, X4, X4;                          \
	SLOTS; VMOVDQU X4, (4*dimension)(DI)

// func vectorRetrieve(s *Store, reading market.Reading, bias *Bias, recalls []Recall)
TEXT ·vectorRetrieve(SB), NOSPLIT, $40-48
	MOVQ  s+0(FP), DX
	MOVL  reading+8(FP), AX
	MOVQ  recalls_base+24(FP), DI
	MOVQ  recalls_len+32(FP), R8
	TESTQ R8, R8
	JZ    done
	LEAQ  Store_index(DX), SI
	LEAQ  Store_used(DX), BX
	MATCH

	MOVQ         SP, BX
	VMOVDQU      Y0, (BX)
	LEAQ         Store_ranks(DX), SI
	MOVQ         bias+16(FP), AX
	VPBROADCASTD toTop<>+36(SB), X9
	VMOVDQU      (AX), Y14
	VMOVDQU      toTop<>(SB), Y10
	VPBROADCASTD toTop<>+32(SB), Y2
	VPSUBD       Y2, Y10, Y11
	VPSUBD       Y2, Y11, Y12
	VPSUBD       Y2, Y12, Y13

recall:
	// Direction
	THIRTYTWO(0, Y4); THIRTYTWO(32, Y5); THIRTYTWO(64, Y6)
	VPMAXUD      Y5, Y4, Y4
	VPMAXUD      Y6, Y4, Y4
	VEXTRACTI128 $1, Y4, X2
	VPMAXUD      X2, X4, X4
	VPSHUFD      $0x4e, X4, X2
	VPMAXUD      X2, X4, X4
	VPSHUFD      $0xb1, X4, X2
	VPMAXUD      X2, X4, X4
	SLOTS
	VMOVD        X4, (DI)

	// Volatility, yield, gas and liquidity
	THIRTYTWO(128, Y4); THIRTYTWO(160, Y5); THIRTYTWO(192, Y6); THIRTYTWO(224, Y7)
	FOUR(1)

	// The four guards
	MATCHES(96)
	EIGHT(96, Y10, Y4); EIGHT(104, Y11, Y5); EIGHT(112, Y12, Y6); EIGHT(120, Y13, Y7)
	FOUR(5)

	DECQ R8
	JZ   done
	TAKE(0); TAKE(1); TAKE(2); TAKE(3); TAKE(4); TAKE(5); TAKE(6); TAKE(7); TAKE(8)
	ADDQ $Recall__size, DI
	JMP  recall

done:
	VZEROUPPER
	RET

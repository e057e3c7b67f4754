#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

// From the offset of a level's word backward, four words have a 1 in that level's place.
DATA one<>+24(SB)/8, $1
GLOBL one<>(SB), RODATA|NOPTR, $56

// PUSH shifts a probe's four words, and sets the lowest bit of the level that it
// read. AX holds 3 less that level in its lowest bits, and moves on to the next.
#define PUSH(p) \
	MOVL AX, CX; ANDL $3, CX; SHRL $2, AX; \
	VMOVDQU (32*p)(SI), Y0;                \
	VPADDQ  Y0, Y0, Y0;                    \
	VPOR    (BX)(CX*8), Y0, Y0;            \
	VMOVDQU Y0, (32*p)(SI)

// func pushLevels(levels *levelWords, reading market.Reading)
TEXT ·pushLevels(SB), NOSPLIT, $0-12
	UNLESS_VECTORS(·plainPushLevels)
	MOVQ levels+0(FP), SI
	MOVL reading+8(FP), AX
	NOTL AX
	LEAQ one<>(SB), BX
	PUSH(0); PUSH(1); PUSH(2); PUSH(3); PUSH(4); PUSH(5)
	PUSH(6); PUSH(7); PUSH(8); PUSH(9); PUSH(10)
	VZEROUPPER
	RET

// func bestCondition(c *search, met uint64, attended uint16) (best int, helpful uint16)
TEXT ·bestCondition(SB), NOSPLIT, $0-34
	UNLESS_VECTORS(·plainBestCondition)
	MOVQ    c+0(FP), SI
	MOVQ    met+8(FP), R8
	MOVWLZX attended+16(FP), BX
	LEAQ    ·perCase(SB), R9
	MOVQ    search_levels(SI), R10
	MOVQ    search_lag(SI), R15
	XORL    R11, R11
	XORL    R12, R12
	XORL    R13, R13
	TESTL   BX, BX
	JZ      done

probe:
	TZCNTL  BX, CX
	LEAL    (CX)(CX*1), DX
	SHRXL   DX, search_antecedent(SI), AX
	ANDL    $3, AX
	LEAL    (AX)(DX*2), AX
	SHRXQ   R15, (R10)(AX*8), AX
	ANDQ    R8, AX
	POPCNTQ AX, DX
	ANDQ    search_alike(SI), AX
	POPCNTQ AX, AX
	CMPL    AX, $const_minSupport
	CMOVQLT R13, AX
	MOVQ    (R9)(DX*8), DI
	IMULQ   search_all(SI), AX
	IMULQ   search_allHits(SI), DX
	SUBQ    DX, AX
	CMOVQLE R13, AX
	BLSIL   BX, DX
	TESTQ   AX, AX
	CMOVQEQ R13, DX
	ORL     DX, R12
	IMULQ   AX, AX
	IMULQ   DI, AX
	SHLQ    $4, AX
	ORQ     CX, AX
	CMPQ    AX, R11
	CMOVQGT AX, R11
	BLSRL   BX, BX
	JNZ     probe

done:
	MOVQ R11, best+24(FP)
	MOVW R12, helpful+32(FP)
	RET

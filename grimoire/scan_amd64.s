#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

#define ABOVE(i, into) VMOVDQU (32*i)(SI), Y1; VPCMPGTD Y0, Y1, Y1; VMOVMSKPS Y1, into

// func exceeding(values []int32, bar int32, found *set)
TEXT ·exceeding(SB), NOSPLIT, $0-40
	UNLESS_VECTORS(·plainExceeding)
	MOVQ         values_base+0(FP), SI
	MOVQ         values_len+8(FP), DX
	MOVL         bar+24(FP), AX
	MOVQ         found+32(FP), DI
	VMOVD        AX, X0
	VPBROADCASTD X0, Y0

thirtyTwo:
	ABOVE(0, AX)
	ABOVE(1, CX); SHLL $8, CX; ORL CX, AX
	ABOVE(2, CX); SHLL $16, CX; ORL CX, AX
	ABOVE(3, CX); SHLL $24, CX; ORL CX, AX
	MOVL AX, (DI)
	ADDQ $128, SI
	ADDQ $4, DI
	SUBQ $32, DX
	JG   thirtyTwo
	VZEROUPPER
	RET

// func leastPositive(values []int32) int
TEXT ·leastPositive(SB), NOSPLIT, $0-32
	UNLESS_VECTORS(·plainLeastPositive)
	MOVQ     values_base+0(FP), SI
	MOVQ     values_len+8(FP), DX
	VPCMPEQD Y3, Y3, Y3
	VMOVDQU  Y3, Y0
	MOVQ     DX, CX

	// Taking 1 away makes 0 the greatest.
lessen:
	VPADDD  -32(SI)(CX*4), Y3, Y1
	VPMINUD Y1, Y0, Y0
	SUBQ    $8, CX
	JG      lessen

	VPERMQ  $0x4e, Y0, Y1; VPMINUD Y1, Y0, Y0
	VPSHUFD $0x4e, Y0, Y1; VPMINUD Y1, Y0, Y0
	VPSHUFD $0xb1, Y0, Y1; VPMINUD Y1, Y0, Y0
	VPSUBD  Y3, Y0, Y0

	// It looks at every vector, last to first, since an early way out could not be predicted.
find:
	VPCMPEQD  -32(SI)(DX*4), Y0, Y1
	VMOVMSKPS Y1, CX
	TZCNTL    CX, CX
	LEAQ      -8(DX)(CX*1), CX
	CMOVQCC   CX, AX
	SUBQ      $8, DX
	JG        find
	MOVQ      AX, ret+24(FP)
	VZEROUPPER
	RET

#define PAIR(i) VMOVQ (8*i)(SI), X1; VADDPS X1, X0, X0

// func sums(values *[Capacity]int32) (even, odd float32)
TEXT ·sums(SB), NOSPLIT, $0-16
	UNLESS_VECTORS(·plainSums)
	MOVQ   values+0(FP), SI
	LEAQ   (4*const_Capacity)(SI), DI
	VXORPS X0, X0, X0

pairs:
	PAIR(0); PAIR(1); PAIR(2); PAIR(3); PAIR(4); PAIR(5); PAIR(6); PAIR(7)
	ADDQ $64, SI
	CMPQ SI, DI
	JB   pairs
	VMOVSS     X0, even+8(FP)
	VEXTRACTPS $1, X0, odd+12(FP)
	RET

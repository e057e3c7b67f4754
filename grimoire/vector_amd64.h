// UNLESS_VECTORS leaves a function that has no frame for its plain twin, if the CPU cannot run the rest.
#define UNLESS_VECTORS(plain) MOVQ ·vectors(SB), AX; CMPB (AX), $0; JNE 2(PC); JMP plain(SB)

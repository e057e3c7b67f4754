package uniswap

import (
	"fmt"
	"math/big"
)

// SwapTopic is the first topic of a Swap log.
const SwapTopic = "0xc42079f94a6350d7e6235f29174924f928cc2ac818eb64fed8004e115fbcca67"

const wordBytes = 32

// Swap is a Swap event, with each integer rounded to the nearest float.
type Swap struct {
	// Amount0 and Amount1 entered the pool; what left it is negative.
	Amount0, Amount1 float64
	// SqrtPriceX96 and Liquidity are the pool's after the swap.
	SqrtPriceX96, Liquidity float64
}

// DecodeSwap reads the data of a Swap log.
func DecodeSwap(data []byte) (Swap, error) {
	if len(data) != 5*wordBytes {
		return Swap{}, fmt.Errorf("a Swap log has %d bytes of data, and this one has %d", 5*wordBytes, len(data))
	}
	return Swap{Word(data, 0), Word(data, 1), Word(data, 2), Word(data, 3)}, nil
}

// Word reads the nth 32-byte word of ABI data as a signed integer. The data must hold it.
func Word(data []byte, n int) float64 {
	nearest, _ := Signed(data[n*wordBytes : (n+1)*wordBytes]).Float64()
	return nearest
}

// Signed reads big-endian two's complement.
func Signed(data []byte) *big.Int {
	value := new(big.Int).SetBytes(data)
	if len(data) > 0 && data[0] >= 0x80 {
		value.Sub(value, new(big.Int).Lsh(big.NewInt(1), uint(8*len(data))))
	}
	return value
}

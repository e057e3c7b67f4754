package uniswap

import (
	"fmt"
	"math"
)

// ProtocolShare is the share of fees that the protocol takes, given a pool's
// denominator for each token. A fee is paid in the token that enters, and over
// any time about as much of each enters, so the two count equally.
func ProtocolShare(denominator0, denominator1 uint8) (share float64) {
	for _, denominator := range [...]uint8{denominator0, denominator1} {
		if denominator != 0 {
			share += 0.5 / float64(denominator)
		}
	}
	return share
}

// NearestDenominator returns the one, of those that a pool allows, whose share is nearest.
func NearestDenominator(share float64) uint8 {
	const least, most = 4, 10
	if share < 0.5/most {
		return 0
	}
	return uint8(min(max(math.Round(1/share), least), most))
}

// DecodeFeeChange reads the protocol's old and new share from the data of a SetFeeProtocol log.
func DecodeFeeChange(data []byte) (old, changed float64, err error) {
	if len(data) != 4*wordBytes {
		return 0, 0, fmt.Errorf("a SetFeeProtocol log has %d bytes of data, and this one has %d", 4*wordBytes, len(data))
	}
	denominator := func(n int) uint8 { return data[(n+1)*wordBytes-1] }
	return ProtocolShare(denominator(0), denominator(1)), ProtocolShare(denominator(2), denominator(3)), nil
}

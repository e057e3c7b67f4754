package node

import (
	"context"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto/keccak"
)

// Word is one 32-byte value of the ABI. The calls that Bardo makes are plain
// lists of words, and go-ethereum's abi package would bring in C code.
type Word = common.Hash

// Int encodes an integer of either sign.
func Int(n int64) Word {
	return common.BigToHash(new(big.Int).Mod(big.NewInt(n), new(big.Int).Lsh(big.NewInt(1), 256)))
}

// Amount encodes the whole part of a finite number that is not negative.
func Amount(x float64) Word {
	whole, _ := big.NewFloat(x).Int(nil)
	return common.BigToHash(whole)
}

// AddressWord encodes an address.
func AddressWord(address common.Address) Word { return common.BytesToHash(address[:]) }

// AddressOf decodes an address.
func AddressOf(word Word) common.Address { return common.BytesToAddress(word[:]) }

// Topic hashes a signature such as "Sync(uint112,uint112)".
func Topic(signature string) common.Hash {
	hash := keccak.NewLegacyKeccak256()
	hash.Write([]byte(signature))
	return common.BytesToHash(hash.Sum(nil))
}

// Calldata encodes a call of the function with the given signature.
func Calldata(signature string, arguments ...Word) []byte {
	return AppendWords(Topic(signature).Bytes()[:4], arguments...)
}

// AppendWords appends words to ABI data.
func AppendWords(data []byte, words ...Word) []byte {
	for _, word := range words {
		data = append(data, word[:]...)
	}
	return data
}

// Read calls a contract's view function at the latest block. It returns one word or more.
func (c *Client) Read(ctx context.Context, contract common.Address, signature string, arguments ...Word) ([]Word, error) {
	return c.readAt(ctx, "latest", contract, signature, arguments...)
}

func (c *Client) readAt(ctx context.Context, block string, contract common.Address, signature string, arguments ...Word) ([]Word, error) {
	call := struct {
		To   common.Address `json:"to"`
		Data hexutil.Bytes  `json:"data"`
	}{contract, Calldata(signature, arguments...)}
	data, err := Call[hexutil.Bytes](ctx, c, "eth_call", call, block)
	if err != nil {
		return nil, err
	}
	if len(data) < common.HashLength {
		return nil, failure{refused, fmt.Sprintf("on %s, nothing at %s answers %s", c.endpoint, contract, signature)}
	}
	words := make([]Word, len(data)/common.HashLength)
	for i := range words {
		words[i] = Word(data[i*common.HashLength:])
	}
	return words, nil
}

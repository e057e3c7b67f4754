package archive

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/parquet-go/parquet-go"

	"github.com/bardo-sim/bardo/market"
)

const (
	headerKey = "bardo.tape"
	// formatVersion rises when an older Bardo would misread a newer file.
	// Format 2 adds the protocol fee, the tick spacing and the asset.
	formatVersion = 2
)

// header is what a file says of its tape as a whole.
type header struct {
	FormatVersion int           `json:"formatVersion"`
	Origin        market.Origin `json:"origin"`
	Source        string        `json:"source"`
	Pool          market.Pool   `json:"pool"`
	FeeAssumed    bool          `json:"feeAssumed"`
	BarMs         int64         `json:"barMs"`
	Observed      []string      `json:"observed"`
	Rows          int64         `json:"rows"`
	Digest        string        `json:"digest"`

	ProtocolFeeKnown bool    `json:"protocolFeeKnown,omitempty"`
	Asset            string  `json:"asset,omitempty"`
	ETHPrice         float64 `json:"ethPrice,omitempty"`
}

func headerOf(tape *market.Tape) header {
	return header{
		FormatVersion: formatOf(tape),
		Origin:        tape.Origin,
		Source:        tape.Source,
		Pool:          tape.Pool,
		FeeAssumed:    tape.FeeAssumed,
		BarMs:         tape.BarMs,
		Observed:      tape.Observed.Names(),
		Rows:          int64(len(tape.Rows)),
		Digest:        tape.Digest(),

		ProtocolFeeKnown: tape.ProtocolFeeKnown,
		Asset:            tape.Asset,
		ETHPrice:         tape.ETHPrice,
	}
}

// formatOf returns the oldest format that holds all that a simulation reads of the tape.
func formatOf(tape *market.Tape) int {
	plain := market.Tape{Pool: market.Pool{Fee: tape.Pool.Fee}}
	own := market.Tape{Pool: tape.Pool, Asset: tape.Asset, ETHPrice: tape.ETHPrice}
	if own.Digest() == plain.Digest() && !slices.ContainsFunc(tape.Rows, func(r market.Row) bool { return r.ProtocolFee != 0 }) {
		return 1
	}
	return formatVersion
}

func readHeader(file *parquet.File) (header, error) {
	text, ok := file.Lookup(headerKey)
	if !ok {
		return header{}, fmt.Errorf("it is a Parquet file without Bardo's metadata, so %w; %s", ErrNotTape, remedyMake)
	}
	// Decoding goes on past a field of the wrong type, so a later format's
	// version is known even where the rest of its header is not understood.
	var h header
	err := json.Unmarshal([]byte(text), &h)
	switch {
	case h.FormatVersion > formatVersion:
		return header{}, fmt.Errorf("it has tape format %d, and this Bardo reads up to format %d; upgrade Bardo, or make the tape again with this one", h.FormatVersion, formatVersion)
	case err != nil:
		return header{}, damaged(fmt.Errorf("metadata: %w", err))
	case h.FormatVersion < 1:
		return header{}, damaged(errors.New("the metadata has no format version"))
	}
	return h, nil
}

// emptyTape returns the tape that the header describes, without its rows.
func (h header) emptyTape() *market.Tape {
	tape := &market.Tape{
		Origin: h.Origin, Source: h.Source, Pool: h.Pool, FeeAssumed: h.FeeAssumed, BarMs: h.BarMs,
		ProtocolFeeKnown: h.ProtocolFeeKnown, Asset: h.Asset, ETHPrice: h.ETHPrice,
	}
	for column := market.ColumnPrice; column&market.AllColumns != 0; column <<= 1 {
		if slices.Contains(h.Observed, column.Names()[0]) {
			tape.Observed |= column
		}
	}
	return tape
}

package ingest

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/bardo-sim/bardo/internal/base/numeral"
	"github.com/bardo-sim/bardo/market"
)

const (
	// maxRows is as many as a tape file holds.
	maxRows = 1 << 27
	// Fewer rows than enoughRows may look rounded or resampled by chance.
	enoughRows = 4
)

// Options settle what files leave unsaid. The zero value suits files as their
// programs wrote them.
type Options struct {
	// Pool gives any of a chain, an address, a fee and the two tokens with their
	// decimals, joined by colons: "base:0.3%", "usd18/eth18". An address, or a
	// v4 pool's id, also picks one pool's files and swaps from among others.
	Pool string
	// Columns says where fields are, by name or by number from 1: "time=Date,close=5".
	// Bare fields stand for their own positions, and "low=" leaves a field out.
	Columns string
	// Zone is the time zone of stamps that state none. Nil means UTC.
	Zone *time.Location
	// Dates says how to read 01/04/2025. Unset, the file has to settle it.
	Dates DateOrder
	// Asset names what is traded, such as "BTC". Unset, the files' names, headers
	// and prices decide.
	Asset string
	// ETHPrice prices gas, in USD per ETH, where the asset is another.
	ETHPrice float64
	// BaseFeeGwei, unless 0, is the price of gas where the files have none.
	BaseFeeGwei float64
	// ProtocolFee, unless nil, is the share of the pool's fee that providers do not
	// get. Unset, a known pool has that of each row's date.
	ProtocolFee *float64
	// Warn, if set, is told of everything that was ignored or assumed.
	Warn func(message string)
}

// Import reads files, and the files in folders and archives, into one tape. The
// order of paths and of rows makes no difference to the tape's digest. An error
// in a file names the file, the line and the remedy.
func Import(ctx context.Context, paths []string, options Options) (*market.Tape, error) {
	im, err := newImporter(options)
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		if err := im.walk(ctx, path); err != nil {
			// Cancelling fails a read, which would pass for a damaged file.
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			return nil, err
		}
	}
	return im.finish(paths)
}

// importer gathers the rows of one import, and what it learns on the way.
type importer struct {
	options Options
	columns choices
	pool    poolEvidence
	asset   assetEvidence
	// files are the streams that were read.
	files  []source
	notes  [noteCount][]string
	doubts []doubt
	// firstMisfit is the cause to give if nothing else can be read.
	firstMisfit error

	swaps []swap
	// swapsRead also counts those that a table has yet to hand over.
	swapsRead int
	facts     []blockFact
	minutes   []bar
	prices    priceSet
}

func newImporter(options Options) (*importer, error) {
	if options.Zone == nil {
		options.Zone = time.UTC
	}
	if options.Warn == nil {
		options.Warn = func(string) {}
	}
	if err := options.checkTerms(); err != nil {
		return nil, err
	}
	columns, err := parseColumns(options.Columns)
	if err != nil {
		return nil, err
	}
	im := &importer{options: options, columns: columns}
	return im, im.pool.request(options.Pool)
}

// jsonStart does not match a title in brackets.
var jsonStart = regexp.MustCompile(`^\s*((\[\s*)*(\{\s*["}]|\]\s*$)|\[\s*(\[\s*["\d]|"?\d{10}))`)

// read adds the rows of one stream of text.
func (im *importer) read(s stream) error {
	const headBytes = 64 << 10
	content := bufio.NewReaderSize(transform.NewReader(s.content, unicode.BOMOverride(transform.Nop)), headBytes)
	s.content = content
	head, err := content.Peek(headBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return unreadable(s.name, err)
	}
	if jsonStart.Match(head) {
		return im.readJSON(s)
	}
	t, err := openText(im.newRecord(s, "line"), content, string(head), im.columns)
	if _, isMisfit := errors.AsType[misfit](err); isMisfit || errors.Is(err, errNoHeader) {
		return im.ignore(s, err)
	}
	if err != nil {
		return err
	}
	err = im.readTable(s, t.record, t.next)
	if t.titled {
		im.note(noteTitled, s.name)
	}
	if t.unterminated {
		im.note(noteUnterminated, s.name)
	}
	if t.doubt != "" {
		im.doubt(t.doubt, s.name)
	}
	im.asset.hear(pairOfSymbol(t.ticker), s.name)
	return err
}

func (im *importer) newRecord(s stream, unit string) *record {
	l := labelOf(s.name)
	return &record{
		source: source{s.name, unit}, label: l,
		stamps:  stampReader{zone: im.options.Zone, order: im.options.Dates, namedDay: l.day},
		numbers: numeral.NewReader(','),
	}
}

// admit reports whether to read a file, by the pool in its name.
func (im *importer) admit(s stream, r *record) bool {
	if !s.chosen && im.pool.excludes(r.label.address) {
		im.note(noteOtherPools, s.name)
		return false
	}
	im.files = append(im.files, r.source)
	return true
}

func (im *importer) placeOf(r *record) place { return place{uint32(len(im.files) - 1), uint32(r.line)} }

func (im *importer) at(p place) string { return im.files[p.file].at(int(p.line)) }

var errManyRows = fmt.Errorf("the import passes the limit of %d rows; import a shorter period", maxRows)

// gather adds what a table gave to what the others did.
func gather[T any](all *[]T, items []T, r *record) error {
	switch {
	case len(*all)+len(items) > maxRows:
		return r.errorf("%w", errManyRows)
	case len(*all) == 0:
		*all = items
	case len(*all)+len(items) > cap(*all):
		*all = slices.Grow(*all, len(*all)+len(items))
		fallthrough
	default:
		*all = append(*all, items...)
	}
	return nil
}

// keep adds what a record gave to a list.
func keep[T any](list *[]T, item T, r *record) error {
	if len(*list) == maxRows {
		return r.errorf("%w", errManyRows)
	}
	// Left to append, a long list grows by a quarter, and copying it outweighs parsing.
	if len(*list) == cap(*list) {
		*list = slices.Grow(*list, len(*list))
	}
	*list = append(*list, item)
	return nil
}

// ignore passes over a stream that is not market data, unless the user chose it,
// or its name says that it should be and it may only be damaged.
func (im *importer) ignore(s stream, cause error) error {
	_, isMisfit := errors.AsType[misfit](cause)
	if !s.chosen && (isMisfit || !namedAsData(s.name)) {
		if im.note(noteIgnored, s.name); isMisfit && im.firstMisfit == nil {
			im.firstMisfit = fmt.Errorf("%s: %w", s.name, cause)
		}
		return nil
	}
	if err := im.columns.checkFound([]string{s.name}); err != nil {
		return err
	}
	if isMisfit {
		return fmt.Errorf("%s: %w", s.name, cause)
	}
	return fmt.Errorf("%s: %w; %s", s.name, cause, remedyFormat)
}

func (im *importer) finish(paths []string) (*market.Tape, error) {
	im.tellNotes()
	if err := im.columns.checkFound(paths); err != nil {
		return nil, err
	}
	tape, err := im.longestTape()
	switch {
	case err != nil:
		return nil, err
	case tape == nil && im.firstMisfit != nil:
		return nil, im.firstMisfit
	case len(im.files) == 0:
		return nil, fmt.Errorf("nothing to import in %s; %s", some(paths), remedyFormat)
	case tape == nil && len(im.notes[noteOtherSwaps]) > 0:
		return nil, fmt.Errorf("found no swap of pool %s in %s; check --pool", im.options.Pool, some(paths))
	case tape == nil && len(im.notes[noteV2]) > 0:
		return nil, fmt.Errorf("the logs in %s are %s", some(im.notes[noteV2]), ofV2)
	case tape == nil && len(im.facts) > 0:
		return nil, fmt.Errorf("found blocks but no swap in %s; import the pool's logs with them", some(paths))
	case tape == nil:
		return nil, fmt.Errorf("found no swap of a v3 or v4 pool and no row with a price in %s; export the data again", some(paths))
	}
	if err := im.columns.checkUsed(paths); err != nil {
		return nil, err
	}
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = filepath.Base(path)
	}
	tape.Origin = market.OriginImported
	tape.Source += " from " + some(names)
	im.pool.describe(tape, im.notes[noteUnnamed], im.options.Warn)
	if err := im.settleAsset(tape); err != nil {
		return nil, err
	}
	im.settleTerms(tape)
	return tape, nil
}

// longestTape chooses among the kinds of rows that were read, which one tape
// cannot mix: the kind that spans most days and, of those, the finest.
func (im *importer) longestTape() (best *market.Tape, err error) {
	days := func(t *market.Tape) int64 { return (t.EndMs()-1)/dayMs - t.StartMs()/dayMs }
	var kinds []string
	for _, kind := range [...]struct {
		rows  int
		build func() (*market.Tape, error)
	}{{len(im.swaps), im.blockTape}, {len(im.minutes), im.minuteTape}, {len(im.prices.bars), im.priceTape}} {
		if kind.rows == 0 {
			continue
		}
		tape, err := kind.build()
		if err != nil {
			return nil, err
		}
		if kinds = append(kinds, tape.Source); best == nil || days(tape) > days(best) {
			best = tape
		}
	}
	if len(kinds) > 1 {
		im.options.Warn(fmt.Sprintf("found %s, which one tape cannot mix, and kept the %s; for another kind, name only its files", some(kinds), best.Source))
	}
	return best, nil
}

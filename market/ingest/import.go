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
	// decimals, joined by colons: "base:0.3%", "usd18/eth18". An address also
	// picks one pool's files and swaps from among others.
	Pool string
	// Columns says where fields are, by name or by number from 1: "time=Date,close=5".
	// Bare fields stand for their own positions, and "low=" leaves a field out.
	Columns string
	// Zone is the time zone of stamps that state none. Nil means UTC.
	Zone *time.Location
	// Dates says how to read 01/04/2025. Unset, the file has to settle it.
	Dates DateOrder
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
	// files are the streams that were read.
	files []source
	notes [noteCount][]string

	swaps   []swap
	facts   []blockFact
	minutes []bar
	candles candleSet
}

func newImporter(options Options) (*importer, error) {
	if options.Zone == nil {
		options.Zone = time.UTC
	}
	if options.Warn == nil {
		options.Warn = func(string) {}
	}
	columns, err := parseColumns(options.Columns)
	if err != nil {
		return nil, err
	}
	im := &importer{options: options, columns: columns}
	return im, im.pool.request(options.Pool)
}

// jsonStart does not match a title in brackets.
var jsonStart = regexp.MustCompile(`^\s*(\[\s*)*(\{\s*["}]|\]\s*$)`)

// read adds the rows of one stream of text.
func (im *importer) read(s stream) error {
	const headBytes = 256
	content := bufio.NewReaderSize(transform.NewReader(s.content, unicode.BOMOverride(transform.Nop)), headBytes)
	s.content = content
	head, err := content.Peek(headBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return unreadable(s.name, err)
	}
	if jsonStart.Match(head) {
		return im.readJSON(s)
	}
	t, err := openText(im.newRecord(s, "line"), content, im.columns)
	if errors.Is(err, errNoHeader) {
		return im.ignore(s, err)
	}
	if err != nil {
		return err
	}
	err = im.readTable(s, t.record, t)
	if t.titled {
		im.note(noteTitled, s.name)
	}
	if t.unterminated {
		im.note(noteUnterminated, s.name)
	}
	return err
}

func (im *importer) newRecord(s stream, unit string) *record {
	l := labelOf(s.name)
	return &record{
		source: source{s.name, unit}, label: l,
		stamps:  stampReader{zone: im.options.Zone, order: im.options.Dates, namedDay: l.day},
		numbers: numberReader{decimal: '.'},
	}
}

// admit takes what a file's name says of the pool, and reports whether to read the file.
func (im *importer) admit(s stream, r *record) (bool, error) {
	if !s.chosen && im.pool.excludes(r.label.address) {
		im.note(noteOtherPools, s.name)
		return false, nil
	}
	im.files = append(im.files, r.source)
	err := im.pool.name(r.label, s.name)
	return err == nil, err
}

func (im *importer) readTable(s stream, r *record, t table) error {
	if admitted, err := im.admit(s, r); !admitted {
		return err
	}
	var read, checkFile func() error
	switch format := r.format(); format {
	case minuteFormat:
		minutes := &minuteReader{record: r, im: im}
		read, checkFile = minutes.read, minutes.checkFile
	case candleFormat:
		candles := &candleReader{record: r, im: im, first: len(im.candles.bars)}
		read, checkFile = candles.read, candles.checkFile
	case blockFormat:
		read, checkFile = func() error { return im.readBlock(r) }, func() error { return nil }
	default:
		events := &eventReader{record: r, im: im}
		read, checkFile = func() error { return events.read(format) }, events.checkFile
	}
	held := func() int { return len(im.swaps) + len(im.facts) + len(im.minutes) + len(im.candles.bars) }
	before := held()
	for {
		err := t.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil {
			err = read()
		}
		if err != nil {
			return err
		}
	}
	if held() == before {
		im.note(noteRowless, s.name)
	}
	return checkFile()
}

func (im *importer) placeOf(r *record) place { return place{uint32(len(im.files) - 1), uint32(r.line)} }

func (im *importer) at(p place) string { return im.files[p.file].at(int(p.line)) }

// keep adds what a record gave to a list.
func keep[T any](list *[]T, item T, r *record) error {
	if len(*list) == maxRows {
		return r.errorf("the import passes the limit of %d rows; import a shorter period", maxRows)
	}
	// Left to append, a long list grows by a quarter, and copying it outweighs parsing.
	if len(*list) == cap(*list) {
		*list = slices.Grow(*list, len(*list))
	}
	*list = append(*list, item)
	return nil
}

// ignore passes over a stream that is not market data, unless the user chose it
// or its name says that it should be.
func (im *importer) ignore(s stream, cause error) error {
	if s.chosen || namedAsData(s.name) {
		if err := im.columns.checkFound([]string{s.name}); err != nil {
			return err
		}
		return fmt.Errorf("%s: %w; %s", s.name, cause, remedyFormat)
	}
	im.note(noteIgnored, s.name)
	return nil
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
	case len(im.files) == 0:
		return nil, fmt.Errorf("nothing to import in %s; %s", some(paths), remedyFormat)
	case tape == nil && len(im.notes[noteOtherSwaps]) > 0:
		return nil, fmt.Errorf("found no swap of pool %s in %s; check --pool", im.pool.requested.Address, some(paths))
	case tape == nil && len(im.facts) > 0:
		return nil, fmt.Errorf("found blocks but no swap in %s; import the pool's logs with them", some(paths))
	case tape == nil:
		return nil, fmt.Errorf("found no Uniswap v3 swap and no row with a price in %s; export the data again", some(paths))
	}
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = filepath.Base(path)
	}
	tape.Origin = market.OriginImported
	tape.Source += " from " + some(names)
	im.pool.describe(tape, im.notes[noteUnnamed], im.options.Warn)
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
	}{{len(im.swaps), im.blockTape}, {len(im.minutes), im.minuteTape}, {len(im.candles.bars), im.candleTape}} {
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

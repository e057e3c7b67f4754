package ingest

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/bardo-sim/bardo/market"
)

// Options settle what files leave unsaid. The zero value suits files as demeter
// wrote them.
type Options struct {
	// Pool gives any of a chain, an address and a fee, joined by colons:
	// "base:0.3%". An address also picks one pool's files out of a folder.
	Pool string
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
			return nil, err
		}
	}
	return im.finish(paths)
}

// importer gathers the rows of one import, and what it learns on the way.
type importer struct {
	options Options
	pool    poolEvidence
	entries []entry
	// files names the streams that were read, in the order that entries count them.
	files []string
	// These name the streams that were not.
	ignored, otherPools []string
	// These name the streams that were read and call for a warning.
	unnamed, unpriced, unterminated, offDay, rowless []string
}

func newImporter(options Options) (*importer, error) {
	if options.Zone == nil {
		options.Zone = time.UTC
	}
	if options.Warn == nil {
		options.Warn = func(string) {}
	}
	im := &importer{options: options}
	return im, im.pool.request(options.Pool)
}

// read adds the rows of one stream, if it holds a table of a known format.
func (im *importer) read(ctx context.Context, s stream) error {
	table, err := openTable(s.name, s.content, minuteColumns[:])
	if errors.Is(err, errNoHeader) {
		return im.ignore(s, err)
	}
	if err != nil {
		return err
	}
	label := labelOf(s.name)
	if !s.chosen && im.pool.excludes(label.address) {
		im.otherPools = append(im.otherPools, s.name)
		return nil
	}
	if err := im.pool.name(label, s.name); err != nil {
		return err
	}
	if label.address == "" {
		im.unnamed = append(im.unnamed, s.name)
	}
	im.files = append(im.files, s.name)
	before := len(im.entries)
	if err := im.readMinutes(ctx, table, label); err != nil {
		return err
	}
	if len(im.entries) == before {
		im.rowless = append(im.rowless, s.name)
	} else if table.unterminated {
		im.unterminated = append(im.unterminated, s.name)
	}
	return nil
}

// ignore passes over a stream that is not market data, unless the user chose it
// or its name says that it should be.
func (im *importer) ignore(s stream, cause error) error {
	if s.chosen || namedAsMinutes(s.name) {
		return fmt.Errorf("%s: %w; %s", s.name, cause, remedyFormat)
	}
	im.ignored = append(im.ignored, s.name)
	return nil
}

func (im *importer) finish(paths []string) (*market.Tape, error) {
	im.warnOf(im.ignored, "ignored what is not a demeter minute file")
	im.warnOf(im.otherPools, "ignored the files of other pools")
	if len(im.files) == 0 {
		return nil, fmt.Errorf("nothing to import in %s; %s", some(paths), remedyFormat)
	}
	if len(im.entries) == 0 {
		return nil, fmt.Errorf("no row with a price follows the header in %s; export the data again", some(im.files))
	}
	rows, repeats, err := merge(im.entries, im.files)
	if err != nil {
		return nil, err
	}
	im.warnOf(im.rowless, "found no row with a price in")
	im.warnOf(im.unpriced, "left out the minutes with neither swaps nor a price in")
	im.warnOf(im.unterminated, "the last line has no line end, so check that its last value was not cut off, in")
	im.warnOf(im.offDay, "rows lie outside the UTC day in the file's name, so give --zone if they are in local time, in")
	if repeats > 0 {
		im.options.Warn(fmt.Sprintf("dropped %s that another row repeats exactly", count(repeats, "row")))
	}

	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = filepath.Base(path)
	}
	tape := &market.Tape{
		Source:   fmt.Sprintf("demeter minutes in %s, from %s", count(len(im.files), "file"), some(names)),
		BarMs:    minuteMs,
		Observed: minuteObserved,
		Rows:     rows,
	}
	im.pool.describe(tape, im.unnamed, im.options.Warn)
	return tape, nil
}

func (im *importer) warnOf(names []string, message string) {
	if len(names) > 0 {
		im.options.Warn(message + ": " + some(names))
	}
}

// some lists the first few names, and counts the rest.
func some(names []string) string {
	const shown = 3
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

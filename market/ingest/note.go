package ingest

import (
	"fmt"
	"slices"
	"strings"
)

// note is something to tell the user of a file, once for all the files that it concerns.
type note uint8

const (
	noteIgnored note = iota
	noteOtherPools
	noteOtherSwaps
	noteRowless
	noteTitled
	noteUnpriced
	noteUnterminated
	noteOffDay
	noteRemoved
	noteShortened
	noteVolumeUnit
	noteBlankVolume
	noteCoinVolume
	noteLiquidityUnit
	noteStalled
	noteWidened
	noteUnindexed
	noteV2
	// noteUnnamed is told as part of what is known of the pool.
	noteUnnamed
	noteCount
)

var noteTexts = [noteUnnamed]string{
	noteIgnored:       "ignored what is not market data of a known format",
	noteOtherPools:    "ignored the files of other pools",
	noteOtherSwaps:    "ignored the swaps of other pools in",
	noteRowless:       "found no row with a price in",
	noteTitled:        "took the lines above the first row for a title, so check that none is a damaged row, in",
	noteUnpriced:      "left out the rows with neither swaps nor a price above 0 in",
	noteUnterminated:  "the last line has no line end, so check that its last value was not cut off, in",
	noteOffDay:        "rows lie outside the UTC day in the file's name, so give --zone if they are in local time, in",
	noteRemoved:       "left out the logs that a reorganisation removed, in",
	noteShortened:     "prices and amounts were shortened, as by a spreadsheet, and are read as written, in",
	noteVolumeUnit:    "left out a volume that could be in ETH or in USD; to keep it, give --columns volumeEth=COLUMN or --columns volumeUsd=COLUMN, where COLUMN is its name or number in",
	noteBlankVolume:   "took empty volumes for 0 in",
	noteCoinVolume:    "the column for volume in USD counts the coin, so took the USD from the other column of volume, in",
	noteLiquidityUnit: "took liquidity for a pool's, in √(ETH·USD), so give --columns liquidity= if it is a value in USD, or --columns endTime=time if the table was a tape, in",
	noteStalled:       "every close equals its open, a known fault of subgraphs that makes each price a bar late, so export token0Price too, in",
	noteWidened:       "widened the range of the minutes whose close lies outside it, in",
	noteUnindexed:     "no log index orders the swaps of a block, so took the order of the rows, in",
	noteV2:            "ignored the events of v2 pools in",
}

// note records a file once, however many of its rows call for it.
func (im *importer) note(n note, name string) {
	if names := im.notes[n]; len(names) == 0 || names[len(names)-1] != name {
		im.notes[n] = append(names, name)
	}
}

// doubt is a note in words of its own, such as what one file was taken for.
type doubt struct {
	text  string
	names []string
}

func (im *importer) doubt(text, name string) {
	i := slices.IndexFunc(im.doubts, func(d doubt) bool { return d.text == text })
	if i < 0 {
		i, im.doubts = len(im.doubts), append(im.doubts, doubt{text: text})
	}
	im.doubts[i].names = append(im.doubts[i].names, name)
}

func (im *importer) tellNotes() {
	for _, d := range im.doubts {
		im.warnOf(d.names, d.text)
	}
	for n, text := range noteTexts {
		im.warnOf(im.notes[n], text)
	}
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

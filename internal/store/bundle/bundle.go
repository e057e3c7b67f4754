// Package bundle keeps a results folder and its tape in one zip file.
package bundle

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/bardo-sim/bardo/internal/store/results"
)

// TapeFile is the tape's name in a bundle. Synthetic results have none.
const TapeFile = "tape.parquet"

// kept lists the files of a folder that a bundle holds, as far as they exist.
func kept() []string { return append(results.Paths(""), results.LineageFile, results.MonteCarloFile) }

// transcript matches the name of a language model's exchanges in one run.
var transcript = regexp.MustCompile(`^` + results.ExchangesDir + `/rep[\pL\pN_.-]+\.jsonl$`)

// Contents are what goes in a bundle.
type Contents struct {
	Dir string
	// Tape is the path of a tape file, or empty.
	Tape string
	// Page writes report.html.
	Page func(io.Writer) error
	// Finished dates every entry, so that one result always gives the same bytes.
	Finished time.Time
}

// Write packs the contents.
func (c Contents) Write(w io.Writer) error {
	archive := zip.NewWriter(w)
	add := func(name string, write func(io.Writer) error) error {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: c.Finished.UTC()}
		if strings.HasSuffix(name, ".parquet") {
			header.Method = zip.Store
		}
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		return write(entry)
	}
	addFile := func(name, source string) error {
		file, err := os.Open(source)
		if err != nil {
			return err
		}
		return errors.Join(add(name, func(w io.Writer) error { _, err := io.Copy(w, file); return err }), file.Close())
	}
	transcripts, err := fs.Glob(os.DirFS(c.Dir), results.ExchangesDir+"/*.jsonl")
	if err != nil {
		return err
	}
	for _, name := range append(kept(), transcripts...) {
		if err := addFile(name, filepath.Join(c.Dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if c.Tape != "" {
		if err := addFile(TapeFile, c.Tape); err != nil {
			return err
		}
	}
	return errors.Join(add(results.PageFile, c.Page), archive.Close())
}

// mostSwelling bounds the unpacked size over the packed, which is under ten for ordinary results.
const mostSwelling = 500

// Unpack writes a bundle's results and tape in an empty folder. It takes only the
// names that a bundle has, so an entry cannot lead outside that folder.
func Unpack(file, dir string) (err error) {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, archive.Close()) }()
	info, err := os.Stat(file)
	if err != nil {
		return err
	}
	// One that was unpacked and zipped again has its files in a folder.
	manifest := slices.IndexFunc(archive.File, func(f *zip.File) bool { return path.Base(f.Name) == "manifest.json" })
	if manifest < 0 {
		return errors.New("it holds no manifest.json")
	}
	prefix, room := strings.TrimSuffix(archive.File[manifest].Name, "manifest.json"), uint64(info.Size())*mostSwelling
	for _, entry := range archive.File {
		name, inside := strings.CutPrefix(entry.Name, prefix)
		if !inside || name != TapeFile && !slices.Contains(kept(), name) && !transcript.MatchString(name) {
			continue
		}
		// Package zip fails an entry that runs past the size that it states.
		if entry.UncompressedSize64 > room {
			return fmt.Errorf("it would unpack to over %d times its size", mostSwelling)
		}
		room -= entry.UncompressedSize64
		if err := extract(entry, filepath.Join(dir, name)); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func extract(entry *zip.File, target string) error {
	packed, err := entry.Open()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return err
	}
	// Two entries of one name could show a reader one result, and verify another.
	file, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return errors.New("it is there twice")
	} else if err != nil {
		return err
	}
	_, err = io.Copy(file, packed)
	return errors.Join(err, packed.Close(), file.Close())
}

package results

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/klauspost/compress/s2"
	"github.com/parquet-go/parquet-go"
)

const salvageFile = ".salvage"

// salvageKit is what it takes to tell the whole runs in damaged final files from
// the others. Its file is an S2 stream, for the sake of that format's checksums.
type salvageKit struct {
	// Checksums are those of the runs' parts, in plan order.
	Checksums []uint32
	Footers   map[string]footer
}

// footer is a copy of a Parquet file's end. Without it a file that was cut short
// cannot be read at all, and a damaged one may ask its reader for any amount of memory.
type footer struct {
	Offset int64
	Bytes  []byte
}

func writeSalvageKit(dir string, checksums []uint32, tables []Table) error {
	kit := salvageKit{checksums, map[string]footer{}}
	for _, t := range tables {
		var err error
		if kit.Footers[t.File], err = readFooter(filepath.Join(dir, t.File)); err != nil {
			return err
		}
	}
	return writeAtomically(filepath.Join(dir, salvageFile), synced, func(w io.Writer) error {
		packed := s2.NewWriter(w, s2.WriterConcurrency(1), s2.WriterBlockSize(bufferBytes))
		return cmp.Or(gob.NewEncoder(packed).Encode(kit), packed.Close())
	})
}

func readSalvageKit(dir string) (kit salvageKit, ok bool) {
	err := readFile(dir, salvageFile, func(r io.Reader) error { return gob.NewDecoder(s2.NewReader(r)).Decode(&kit) })
	return kit, err == nil
}

// readFooter relies on a Parquet file's last eight bytes, which begin with the length of its metadata.
func readFooter(path string) (f footer, err error) {
	file, err := os.Open(path)
	if err != nil {
		return f, err
	}
	defer func() { err = cmp.Or(err, file.Close()) }()
	var last [8]byte
	if f.Offset, err = file.Seek(-int64(len(last)), io.SeekEnd); err != nil {
		return f, err
	}
	if _, err := io.ReadFull(file, last[:]); err != nil {
		return f, err
	}
	length := int64(binary.LittleEndian.Uint32(last[:]))
	f = footer{f.Offset - length, make([]byte, length+int64(len(last)))}
	_, err = file.ReadAt(f.Bytes, f.Offset)
	return f, err
}

// mended is a file with its footer as it was written.
type mended struct {
	file io.ReaderAt
	footer
}

func (m mended) ReadAt(p []byte, offset int64) (int, error) {
	if offset < m.Offset {
		return m.file.ReadAt(p, offset)
	}
	return bytes.NewReader(m.Bytes).ReadAt(p, offset-m.Offset)
}

// intactRows reads each row group of a damaged table as far as its first fault.
func intactRows[Row any](file io.ReaderAt, f footer) func([]Row) (int, error) {
	var groups []parquet.RowGroup
	table, err := parquet.OpenFile(mended{file, f}, f.Offset+int64(len(f.Bytes)),
		parquet.SkipMagicBytes(true), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err == nil {
		groups = table.RowGroups()
	}
	var reader *parquet.GenericReader[Row]
	read := func(rows []Row) (n int) {
		// No checksum covers the head of a page, and the library trusts it.
		defer func() { _ = recover() }()
		if reader == nil {
			reader = parquet.NewGenericRowGroupReader[Row](groups[0])
		}
		if n, err := reader.Read(rows); err == nil || errors.Is(err, io.EOF) {
			return n
		}
		return 0
	}
	return func(rows []Row) (int, error) {
		for ; len(groups) > 0; groups, reader = groups[1:], nil {
			if n := read(rows); n > 0 {
				return n, nil
			}
		}
		return 0, io.EOF
	}
}

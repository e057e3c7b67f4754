package results

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/gob"
	"io"
	"os"
	"path/filepath"

	"github.com/klauspost/compress/s2"
)

const salvageFile = ".salvage"

// salvageKit is what it takes to tell the whole runs in damaged final files from
// the others. Its file is an S2 stream, for the sake of that format's checksums.
type salvageKit struct {
	// Checksums are those of the runs' parts, in plan order.
	Checksums []uint32
	Footers   map[string]*footer
}

// footer is a copy of a Parquet file's end. Without it a file that was cut short
// cannot be read at all, and a damaged one may ask its reader for any amount of memory.
type footer struct {
	Offset int64
	Bytes  []byte
}

func writeSalvageKit(dir string, checksums []uint32, tables []Table) error {
	kit := salvageKit{checksums, map[string]*footer{}}
	for _, t := range tables {
		err := readFile(dir, t.File, func(file *os.File) (err error) {
			kit.Footers[t.File], err = readFooter(file)
			return err
		})
		if err != nil {
			return err
		}
	}
	return writeAtomically(filepath.Join(dir, salvageFile), synced, func(w io.Writer) error {
		packed := s2.NewWriter(w, s2.WriterConcurrency(1), s2.WriterBlockSize(bufferBytes))
		return cmp.Or(gob.NewEncoder(packed).Encode(kit), packed.Close())
	})
}

// readSalvageKit returns one of no runs if the folder has none that is whole.
func readSalvageKit(dir string) (kit salvageKit) {
	if readFile(dir, salvageFile, func(r *os.File) error { return gob.NewDecoder(s2.NewReader(r)).Decode(&kit) }) != nil {
		return salvageKit{}
	}
	return kit
}

// readFooter relies on a Parquet file's last eight bytes, which begin with the length of its metadata.
func readFooter(file *os.File) (*footer, error) {
	var last [8]byte
	offset, err := file.Seek(-int64(len(last)), io.SeekEnd)
	if err == nil {
		_, err = io.ReadFull(file, last[:])
	}
	if err != nil {
		return nil, err
	}
	length := int64(binary.LittleEndian.Uint32(last[:]))
	f := &footer{offset - length, make([]byte, length+int64(len(last)))}
	_, err = file.ReadAt(f.Bytes, f.Offset)
	return f, err
}

// mended is a file with its footer as it was written.
type mended struct {
	file io.ReaderAt
	*footer
}

func (m mended) ReadAt(p []byte, offset int64) (int, error) {
	if offset < m.Offset {
		return m.file.ReadAt(p, offset)
	}
	return bytes.NewReader(m.Bytes).ReadAt(p, offset-m.Offset)
}

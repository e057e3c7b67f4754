package results

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/record"
)

// A part is a list of frames: a kind, the length of a body, the body, and a
// checksum. The run's own frame is the last.
const (
	snapshotFrame   = 's'
	generationFrame = 'g'
	runFrame        = 'r'

	partExtension = ".part"
	partVersion   = 1

	frameHead = 1 + 4
	// maxFrame keeps a damaged length from being believed.
	maxFrame = 1 << 24
)

// Processors compute this checksum themselves, even of a few bytes.
var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// rowShapes goes into every checksum, so that a build with other fields or
// another encoding takes a part for damaged.
var rowShapes = crc32.ChecksumIEEE(fmt.Appendf(nil, "%d %#v %#v", partVersion, record.Snapshot{}, record.Generation{}))

// seal begins the checksums of a plan's parts, so that another plan's are taken for damaged too.
type seal uint32

func (m Manifest) seal() seal {
	return seal(crc32.Update(rowShapes, castagnoli, []byte(m.fingerprint())))
}

// chains has a running checksum for each kind of row, and the run's frame joins
// them. So the last checksum stands for the whole run, in whatever order the two kinds came.
type chains struct{ snapshots, generations uint32 }

func (s seal) chains(runID string) chains {
	first := crc32.Update(uint32(s), castagnoli, []byte(runID))
	return chains{first, first}
}

func (c *chains) add(frame []byte) uint32 {
	chain := &c.generations
	switch frame[0] {
	case snapshotFrame:
		chain = &c.snapshots
	case runFrame:
		*chain = crc32.Update(*chain, castagnoli, binary.LittleEndian.AppendUint32(nil, c.snapshots))
	}
	*chain = crc32.Update(*chain, castagnoli, frame)
	return *chain
}

func partPath(dir, runID string) string { return filepath.Join(dir, partsDir, runID+partExtension) }

// source gives a run's rows to the outputs, and then returns the run.
type source = func(agents.Output) (record.Run, error)

// Record simulates a run into its part. It is a scenarios.Sink.
func (f *Folder) Record(runID string, simulate source) error {
	return f.writePart(runID, func(w io.Writer) error {
		_, err := encodePart(w, f.seal.chains(runID), f.manifest.Series, simulate)
		return err
	})
}

func (f *Folder) writePart(runID string, write func(io.Writer) error) error {
	path := partPath(f.dir, runID)
	// Shards of two different counts may both have this run.
	return writeThrough(temporary(path+f.shard.tag()), path, unsynced, write)
}

// encodePart returns the checksum of the whole run.
func encodePart(w io.Writer, c chains, series bool, simulate source) (uint32, error) {
	p := partWriter{w: w, chains: c, frame: make([]byte, frameHead, 1024)}
	generations, snapshots := generationShape.encoder(), snapshotShape.encoder()
	out := agents.Output{Generation: func(row record.Generation) { p.write(generationFrame, generations.append(p.frame, &row)) }}
	if series {
		out.Snapshot = func(row record.Snapshot) { p.write(snapshotFrame, snapshots.append(p.frame, &row)) }
	}
	run, err := simulate(out)
	if err != nil {
		return 0, err
	}
	line := bytes.NewBuffer(p.frame)
	err = json.NewEncoder(line).Encode(&run)
	checksum := p.write(runFrame, line.Bytes())
	return checksum, cmp.Or(err, p.err)
}

type partWriter struct {
	w      io.Writer
	chains chains
	// frame is an empty one, to append a body to.
	frame []byte
	err   error
}

func (p *partWriter) write(kind byte, frame []byte) (checksum uint32) {
	frame[0] = kind
	binary.LittleEndian.PutUint32(frame[1:], uint32(len(frame)-frameHead))
	checksum = p.chains.add(frame)
	if p.err == nil {
		_, p.err = p.w.Write(binary.LittleEndian.AppendUint32(frame, checksum))
	}
	return checksum
}

var errDamagedPart = errors.New("it is damaged")

// partReader reads one part after another with the same memory.
type partReader struct {
	buffer *bufio.Reader
	frame  []byte
	seal   seal
	// checksum is that of the latest frame, and so of the run when a part has been read.
	checksum uint32
}

// read hands each frame of a run's part to take, once it has passed its checksum.
func (p *partReader) read(dir, runID string, take func(kind byte, body []byte) error) error {
	return readFile(dir, partPath("", runID), func(file *os.File) error {
		p.buffer.Reset(file)
		for chains := p.seal.chains(runID); ; {
			head, err := p.buffer.Peek(frameHead)
			if err != nil {
				return err
			}
			end := frameHead + int(min(binary.LittleEndian.Uint32(head[1:]), maxFrame))
			p.frame = slices.Grow(p.frame[:0], end+crc32.Size)[:end+crc32.Size]
			if _, err := io.ReadFull(p.buffer, p.frame); err != nil {
				return err
			}
			if p.checksum = chains.add(p.frame[:end]); p.checksum != binary.LittleEndian.Uint32(p.frame[end:]) {
				return errDamagedPart
			}
			if err := take(p.frame[0], p.frame[frameHead:end]); err != nil || p.frame[0] == runFrame {
				return err
			}
		}
	})
}

// whole reports whether a folder has a run's part, undamaged.
func (p *partReader) whole(dir, runID string) bool {
	return p.read(dir, runID, func(byte, []byte) error { return nil }) == nil
}

func newPartReader(s seal) *partReader {
	return &partReader{buffer: bufio.NewReaderSize(nil, bufferBytes), seal: s}
}

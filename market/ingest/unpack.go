package ingest

import (
	"archive/tar"
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zip"
	"github.com/klauspost/compress/zstd"
)

const (
	// A file may unpack to freeBytes, plus maxRatio times its own size. Pool
	// minutes shrink about threefold.
	freeBytes = 16 << 20
	maxRatio  = 200
	// maxLayers allows a compressed tar of compressed files.
	maxLayers = 3
	// maxPackedParquetBytes bounds what is held in memory to reach a Parquet file's index.
	maxPackedParquetBytes = 256 << 20
	// maxWindowBytes is what zstd's highest level needs.
	maxWindowBytes = 128 << 20
)

var errUnpackedSize = fmt.Errorf("it unpacks to more than %d times its size, which market data does not; if it is genuine, unpack it first", maxRatio)

// packing is a way to compress or bundle files.
type packing uint8

const (
	plain packing = iota
	gzipped
	zstandard
	zipped
	tarred
	columnar
)

// foreignFormats are those in which people keep tables, and that pandas can convert.
var foreignFormats = [...]struct{ magic, name, reader string }{
	{"ARROW1", "Feather", "read_feather"}, {"FEA1", "Feather", "read_feather"}, {"\x89HDF", "HDF5", "read_hdf"},
	{"\x80\x04\x95", "pickle", "read_pickle"}, {"\x80\x05\x95", "pickle", "read_pickle"}, {"\xd0\xcf\x11\xe0", "Excel", "read_excel"},
}

func notRead(format, reader string) error {
	return misfit{fmt.Errorf("%s files are not read; save it as CSV, as Python does with pandas.%s(FILE).to_csv('prices.csv')", format, reader)}
}

// packingOf goes by content, since names outlive unpacking and get lost in renaming.
func packingOf(content *bufio.Reader) packing {
	const tarMagicAt = 257
	// A short stream gives a short head, and an error comes again with the next read.
	head, _ := content.Peek(tarMagicAt + len("ustar"))
	switch {
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		return gzipped
	case bytes.HasPrefix(head, []byte("\x28\xb5\x2f\xfd")), bytes.HasPrefix(head, []byte("\x50\x2a\x4d\x18")):
		// The second is the skippable frame that the parallel compressor puts first.
		return zstandard
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return zipped
	case bytes.HasPrefix(head, []byte("PAR1")):
		return columnar
	case len(head) > tarMagicAt && string(head[tarMagicAt:]) == "ustar":
		return tarred
	}
	return plain
}

// unpacker opens the layers of one file on disk, within one allowance of bytes.
type unpacker struct {
	*importer
	bytesLeft int64
}

// unpackFile reads a file on disk. Only here can a zip be opened, because its
// index is at its end.
func (im *importer) unpackFile(ctx context.Context, s stream, file io.ReaderAt, size int64) error {
	u := &unpacker{importer: im, bytesLeft: freeBytes}
	content := bufio.NewReader(&meter{s.content, &u.bytesLeft, maxRatio})
	s.content = content
	if packingOf(content) == columnar && size > 0 {
		return im.readParquet(s, file, size)
	}
	if packingOf(content) != zipped || size == 0 {
		return u.unpack(ctx, s, 0)
	}
	u.bytesLeft = freeBytes + maxRatio*size
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return unreadable(s.name, err)
	}
	if slices.ContainsFunc(archive.File, func(member *zip.File) bool { return member.Name == "xl/workbook.xml" }) {
		return im.ignore(s, notRead("Excel", "read_excel"))
	}
	archive.RegisterDecompressor(zstd.ZipMethodWinZip, zstd.ZipDecompressor(zstd.WithDecoderMaxWindow(maxWindowBytes)))
	for _, member := range archive.File {
		if err := u.unzip(ctx, s.name, member); err != nil {
			return err
		}
	}
	return nil
}

func (u *unpacker) unzip(ctx context.Context, archive string, member *zip.File) error {
	const encrypted = 1
	if member.FileInfo().IsDir() {
		return nil
	}
	if member.Flags&encrypted != 0 {
		return fmt.Errorf("%s: it needs a password; unpack it first", archive)
	}
	content, err := member.Open()
	if err != nil {
		return unreadable(archive+"/"+member.Name, err)
	}
	defer func() { _ = content.Close() }()
	return u.unpackMember(ctx, archive, member.Name, u.charged(content), 1)
}

func (u *unpacker) unpack(ctx context.Context, s stream, layers int) error {
	content := bufio.NewReader(s.content)
	s.content = content
	kind := packingOf(content)
	if kind != plain && kind != columnar && layers == maxLayers {
		return fmt.Errorf("%s: it is packed more than %d times over; unpack it first", s.name, maxLayers)
	}
	switch kind {
	case gzipped:
		inner, err := gzip.NewReader(content)
		if err != nil {
			return unreadable(s.name, err)
		}
		s.content = u.charged(inner)
		return u.unpack(ctx, s, layers+1)
	case zstandard:
		inner, err := zstd.NewReader(content, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindowBytes))
		if err != nil {
			return unreadable(s.name, err)
		}
		defer inner.Close()
		s.content = u.charged(inner)
		return u.unpack(ctx, s, layers+1)
	case tarred:
		return u.untar(ctx, s, layers+1)
	case zipped:
		return u.ignore(s, errors.New("a zip can be read only as a file of its own, so unpack it first"))
	case columnar:
		whole, err := io.ReadAll(io.LimitReader(content, maxPackedParquetBytes+1))
		if err != nil {
			return unreadable(s.name, err)
		}
		if len(whole) > maxPackedParquetBytes {
			return fmt.Errorf("%s: a packed Parquet file may hold %d MiB; unpack it first", s.name, maxPackedParquetBytes>>20)
		}
		return u.readParquet(s, bytes.NewReader(whole), int64(len(whole)))
	}
	head, _ := content.Peek(len("ARROW1"))
	for _, foreign := range foreignFormats {
		if bytes.HasPrefix(head, []byte(foreign.magic)) {
			return u.ignore(s, notRead(foreign.name, foreign.reader))
		}
	}
	return u.read(s)
}

func (u *unpacker) untar(ctx context.Context, s stream, layers int) error {
	archive := tar.NewReader(s.content)
	for {
		member, err := archive.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return unreadable(s.name, err)
		}
		if member.Typeflag == tar.TypeDir {
			continue
		}
		// The holes of a sparse member are bytes that no outer layer has counted.
		if err := u.unpackMember(ctx, s.name, member.Name, u.charged(archive), layers); err != nil {
			return err
		}
	}
	// A compressor's checksum comes after the archive's end.
	if _, err := io.Copy(io.Discard, s.content); err != nil {
		return unreadable(s.name, err)
	}
	return nil
}

func (u *unpacker) unpackMember(ctx context.Context, archive, name string, content io.Reader, layers int) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	s := stream{name: archive + "/" + name, content: content}
	if hidden(name) {
		u.note(noteIgnored, s.name)
		return nil
	}
	return u.unpack(ctx, s, layers)
}

func (u *unpacker) charged(unpacked io.Reader) io.Reader {
	return &meter{unpacked, &u.bytesLeft, -1}
}

// meter moves an allowance by so much for each byte read through it. Bytes from
// the disk earn and unpacked bytes spend, so an absurd ratio shows within the
// first few megabytes, whatever size the file claims.
type meter struct {
	reader    io.Reader
	allowance *int64
	perByte   int64
}

func (m *meter) Read(p []byte) (int, error) {
	n, err := m.reader.Read(p)
	if *m.allowance += int64(n) * m.perByte; *m.allowance < 0 {
		return 0, errUnpackedSize
	}
	return n, err
}

func unreadable(name string, err error) error {
	if errors.Is(err, errUnpackedSize) {
		return fmt.Errorf("%s: %w", name, errUnpackedSize)
	}
	return fmt.Errorf("%s: the file is cut off or damaged (%w); copy or download it again", name, err)
}

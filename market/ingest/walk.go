package ingest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// stream is the content of one file, on disk or inside an archive.
type stream struct {
	// name is the path, continued through any archives.
	name    string
	content io.Reader
	// chosen is true when the user named this file, and not a folder or an
	// archive that holds it.
	chosen bool
}

// walk reads a path that the user gave.
func (im *importer) walk(ctx context.Context, path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return unopenable(path, err)
	case info.IsDir():
		return im.walkFolder(ctx, path)
	}
	return im.openFile(ctx, path, true)
}

func (im *importer) walkFolder(ctx context.Context, folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return unopenable(folder, err)
	}
	for _, entry := range entries {
		if err := im.walkEntry(ctx, filepath.Join(folder, entry.Name()), entry); err != nil {
			return err
		}
	}
	return nil
}

func (im *importer) walkEntry(ctx context.Context, path string, entry fs.DirEntry) error {
	if !hidden(entry.Name()) {
		if entry.IsDir() {
			return im.walkFolder(ctx, path)
		}
		// A link is followed to a file, but not to a folder, where it could loop.
		info, err := os.Stat(path)
		if err != nil {
			return unopenable(path, err)
		}
		if info.Mode().IsRegular() {
			return im.openFile(ctx, path, false)
		}
	}
	im.note(noteIgnored, path)
	return nil
}

func (im *importer) openFile(ctx context.Context, path string, chosen bool) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return unopenable(path, err)
	}
	defer func() { _ = file.Close() }()
	// Closing the file ends a long read when the import is cancelled.
	defer context.AfterFunc(ctx, func() { _ = file.Close() })()
	info, err := file.Stat()
	if err != nil {
		return unopenable(path, err)
	}
	return im.unpackFile(ctx, stream{name: path, content: file, chosen: chosen}, file, info.Size())
}

// hidden reports whether any part of a slash-separated path is one that systems
// and editors add on their own, such as .DS_Store.
func hidden(path string) bool {
	for part := range strings.SplitSeq(path, "/") {
		if part == "__MACOSX" || strings.HasPrefix(part, ".") && part != "." && part != ".." {
			return true
		}
	}
	return false
}

func unopenable(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot open %s: %w; check the path and its permissions", path, err)
}

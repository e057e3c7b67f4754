// Dist builds the release archives and their checksums, under dist/. The same
// source, version and Go toolchain give the same bytes.
//
//	go run ./internal/dev/dist VERSION LDFLAGS OS/ARCH...
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing/fstest"
	"time"
)

const (
	folder      = "dist"
	mainPackage = "./cmd/bardo"
)

// companions go in each archive beside the program.
var companions = []string{"README.md", "docs", "experiments"}

// epoch is every file's time: the earliest that a zip archive can hold.
var epoch = time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 4 || os.Args[1] == "" {
		log.Fatal("dist needs a version and a platform. Outside a git checkout, use make dist VERSION=v1.2.3")
	}
	if err := release(os.Args[1], os.Args[2], os.Args[3:]); err != nil {
		log.Fatal(err)
	}
}

func release(version, stamp string, platforms []string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	var sums []byte
	for _, platform := range platforms {
		name, archive, err := pack(version, stamp, platform)
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, name), archive, 0o666)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		fmt.Println(filepath.Join(folder, name))
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), sums, 0o666)
}

func pack(version, stamp, platform string) (name string, archive []byte, err error) {
	system, arch, _ := strings.Cut(platform, "/")
	program, extension, write := "bardo", ".tar.gz", writeTar
	if system == "windows" {
		program, extension, write = "bardo.exe", ".zip", writeZip
	}
	// Whatever the builder's own CPU, the program must run on the oldest.
	target := toolchain{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + arch, "GOAMD64=v1", "GOARM64=v8.0"}
	binary, err := target.compile(stamp)
	if err != nil {
		return "", nil, err
	}
	notices, err := target.notices()
	if err != nil {
		return "", nil, err
	}
	top := strings.Join([]string{"bardo", version, system, arch}, "-")
	files, err := contents(top)
	if err != nil {
		return "", nil, err
	}
	for name, text := range notices {
		name = path.Join(top, "third-party", name)
		files[name] = &fstest.MapFile{Data: text, Mode: 0o644, ModTime: epoch}
		for dir := path.Dir(name); dir != top; dir = path.Dir(dir) {
			files[dir] = files[top]
		}
	}
	files[path.Join(top, program)] = &fstest.MapFile{Data: binary, Mode: 0o755, ModTime: epoch}
	var buffer bytes.Buffer
	err = write(&buffer, files)
	return top + extension, buffer.Bytes(), err
}

// A toolchain is the go command's environment for one platform.
type toolchain []string

func (t toolchain) run(args ...string) ([]byte, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), t...), os.Stderr
	return command.Output()
}

func (t toolchain) compile(stamp string) ([]byte, error) {
	binary := filepath.Join(folder, "program")
	defer func() { _ = os.Remove(binary) }()
	if _, err := t.run("build", "-o", binary, "-trimpath", "-buildvcs=false", "-ldflags=-s -w "+stamp, mainPackage); err != nil {
		return nil, err
	}
	return os.ReadFile(binary)
}

// contents copies the companions into memory, without their owners, modes and times.
func contents(top string) (fstest.MapFS, error) {
	directory := &fstest.MapFile{Mode: fs.ModeDir | 0o755, ModTime: epoch}
	files := fstest.MapFS{top: directory}
	for _, companion := range companions {
		err := fs.WalkDir(os.DirFS("."), companion, func(name string, entry fs.DirEntry, err error) error {
			file := directory
			if err == nil && !entry.IsDir() {
				file = &fstest.MapFile{Mode: 0o644, ModTime: epoch}
				file.Data, err = os.ReadFile(name)
			}
			files[path.Join(top, name)] = file
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func writeTar(w io.Writer, files fs.FS) error {
	compressor := gzip.NewWriter(w)
	archive := tar.NewWriter(compressor)
	return cmp.Or(archive.AddFS(files), archive.Close(), compressor.Close())
}

func writeZip(w io.Writer, files fs.FS) error {
	archive := zip.NewWriter(w)
	return cmp.Or(archive.AddFS(files), archive.Close())
}

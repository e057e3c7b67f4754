// Dist builds the release archives, the wheels and their checksums, under dist/.
// The same source, version and toolchains give the same bytes.
//
//	go run ./internal/dev/dist [-python PYTHON] VERSION LDFLAGS OS/ARCH...
//	go run ./internal/dev/dist -stage DIR VERSION LDFLAGS OS/ARCH
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"flag"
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
	python := flag.String("python", "", "the Python whose pip builds the wheels; without one there are none")
	stage := flag.String("stage", "", "only put the program and its notices in this folder, for pip install")
	flag.Parse()
	if flag.NArg() < 3 || flag.Arg(0) == "" {
		log.Fatal("dist needs a version and a platform. Outside a git checkout, use make dist VERSION=v1.2.3")
	}
	r := release{version: flag.Arg(0), stamp: flag.Arg(1), python: *python}
	var err error
	if *stage != "" {
		err = r.stage(*stage, flag.Arg(2))
	} else {
		err = r.write(flag.Args()[2:])
	}
	if err != nil {
		log.Fatal(err)
	}
}

type release struct{ version, stamp, python string }

func (r release) write(platforms []string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for _, platform := range platforms {
		if err := r.pack(platform); err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
	}
	files, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	var sums []byte
	for _, file := range files {
		name := filepath.Join(folder, file.Name())
		content, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		fmt.Println(name)
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(content), file.Name())
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), sums, 0o666)
}

// programOn names the program's file.
func programOn(platform string) string {
	if strings.HasPrefix(platform, "windows/") {
		return "bardo.exe"
	}
	return "bardo"
}

// stage puts in a folder what an archive and a wheel both hold: the program, and its notices.
func (r release) stage(dir, platform string) error {
	system, arch, _ := strings.Cut(platform, "/")
	// Whatever the builder's own CPU, the program must run on the oldest.
	target := toolchain{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + arch, "GOAMD64=v1", "GOARM64=v8.0"}
	program := filepath.Join(dir, programOn(platform))
	if _, err := target.run("build", "-o", program, "-trimpath", "-buildvcs=false", "-ldflags=-s -w "+r.stamp, mainPackage); err != nil {
		return err
	}
	notices, err := target.notices()
	if err != nil {
		return err
	}
	files := fstest.MapFS{}
	for name, text := range notices {
		files[name] = &fstest.MapFile{Data: text}
	}
	return os.CopyFS(filepath.Join(dir, "third-party"), files)
}

// pack writes one platform's archive and wheel.
func (r release) pack(platform string) error {
	stage, err := os.MkdirTemp("", "bardo-stage")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(stage) }()
	if err := r.stage(stage, platform); err != nil {
		return err
	}
	top := "bardo-" + r.version + "-" + strings.ReplaceAll(platform, "/", "-")
	files := fstest.MapFS{}
	if err := cmp.Or(gather(files, top, stage, "."), gather(files, top, ".", companions...)); err != nil {
		return err
	}
	files[path.Join(top, programOn(platform))].Mode = 0o755
	extension, write := ".tar.gz", writeTar
	if strings.HasPrefix(platform, "windows/") {
		extension, write = ".zip", writeZip
	}
	var archive bytes.Buffer
	if err := write(&archive, files); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(folder, top+extension), archive.Bytes(), 0o666); err != nil || r.python == "" {
		return err
	}
	// python/hatch_build.py reads these variables.
	pip := exec.Command(r.python, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, "./python")
	pip.Env, pip.Stderr = append(os.Environ(), "BARDO_STAGE="+stage, "BARDO_PLATFORM="+platform, "BARDO_VERSION="+r.version), os.Stderr
	if err := pip.Run(); err != nil {
		return fmt.Errorf("the wheel needs Python and pip, and 'make dist PYTHON=' leaves it out: %w", err)
	}
	return nil
}

// A toolchain is the go command's environment for one platform.
type toolchain []string

func (t toolchain) run(args ...string) ([]byte, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), t...), os.Stderr
	return command.Output()
}

// gather copies files and folders of dir into memory under top, without their owners, modes and times.
func gather(files fstest.MapFS, top, dir string, names ...string) error {
	source := os.DirFS(dir)
	for _, name := range names {
		err := fs.WalkDir(source, name, func(name string, entry fs.DirEntry, err error) error {
			file := &fstest.MapFile{Mode: fs.ModeDir | 0o755, ModTime: epoch}
			if err == nil && !entry.IsDir() {
				file.Mode = 0o644
				file.Data, err = fs.ReadFile(source, name)
			}
			files[path.Join(top, name)] = file
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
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

package commands

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/bardo-sim/bardo/internal/store/bundle"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/market/archive"
)

func (r *reporter) writeBundle(m results.Manifest, d *document.Document) error {
	contents := bundle.Contents{Dir: r.dir, Page: d.WriteHTML, Finished: time.UnixMilli(*m.CompletedAt)}
	if m.Tape.Digest != nil {
		contents.Tape = cmp.Or(r.tape, m.Tape.Path)
		tape, err := archive.Load(contents.Tape)
		if err != nil {
			return badInputf("a bundle needs the tape: %w. If it has moved, name it with --tape", err)
		}
		if tape.Digest() != *m.Tape.Digest {
			return badInputf("%s is not the tape that %s was simulated on: their digests differ. Name the right one with --tape", contents.Tape, r.dir)
		}
	}
	if err := save(r.bundle, contents.Write); err != nil {
		return err
	}
	r.announce("The bundle is %s. Anyone can check it with: bardo verify --results %s", r.bundle, r.bundle)
	return nil
}

// runUnpacked verifies a folder as it is, and a bundle in a folder of its own.
func (v *verifier) runUnpacked(ctx context.Context) (err error) {
	given := v.dir
	if info, statErr := os.Stat(given); statErr != nil || info.IsDir() {
		return v.run(ctx)
	}
	if v.dir, err = os.MkdirTemp("", "bardo-bundle-"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(v.dir) }()
	if err := bundle.Unpack(given, v.dir); err != nil {
		return badInputf("%s is neither a results folder nor a whole bundle: %w", given, err)
	}
	// Falling back on the author's own tape would pass a bundle that no one else can verify.
	if manifest, err := results.ReadAnyManifest(v.dir); err == nil && manifest.Tape.Digest != nil {
		v.tape = cmp.Or(v.tape, filepath.Join(v.dir, bundle.TapeFile))
	}
	if err = v.run(ctx); err != nil {
		return renamed{err, strings.ReplaceAll(err.Error(), v.dir, given)}
	}
	return nil
}

// renamed is an error in other words.
type renamed struct {
	cause   error
	message string
}

func (e renamed) Error() string { return e.message }
func (e renamed) Unwrap() error { return e.cause }

package results

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// continuing returns the manifest for carrying out this plan in the folder: as
// a new result, or as more of the one that is there. It writes nothing. Runs,
// shards, merges and dry runs all meet an earlier manifest here.
func (m Manifest) continuing(dir string) (Manifest, error) {
	// In this order, a shard that begins meanwhile cannot be taken for a stranger.
	strangers := m.refuseStrangers(dir)
	earlier, err := ReadManifest(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return m, strangers
	} else if err != nil {
		return m, err
	}
	if differences := earlier.differences(m); len(differences) > 0 {
		d := differences[0]
		return m, fmt.Errorf("%s holds the results of another plan: %s is %s there, and %s here", dir, strings.TrimPrefix(d.Path, "config."), d.A, d.B)
	}
	if reported := slices.Max(append(earlier.Looks, 0)); m.Config.Repetitions < reported {
		return m, fmt.Errorf("%s holds %d repetitions of this plan, and can be extended but not cut to %d", dir, reported, m.Config.Repetitions)
	}
	m.StartedAt, m.Looks, m.Tables, m.Assembled = earlier.StartedAt, earlier.Looks, earlier.Tables, earlier.Assembled
	if m.Config.Repetitions == earlier.Config.Repetitions {
		m.CompletedAt = earlier.CompletedAt
	}
	if m.CompletedAt != nil {
		m.Shards = 0
	}
	return m, nil
}

// refuseStrangers guards a folder that has no manifest. Files under other names,
// such as a log or a configuration, are welcome to stay.
func (m Manifest) refuseStrangers(dir string) error {
	for _, name := range append(m.files(), PageFile, LineageFile, partsDir, failuresDir, ExchangesDir) {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return fmt.Errorf("%s has no %s, so its %s is not Bardo's to overwrite", dir, manifestFile, name)
		}
	}
	return nil
}

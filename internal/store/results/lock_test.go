package results

import (
	"syscall"
	"testing"

	"github.com/gofrs/flock"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/scenarios"
)

func TestAFolderIsWrittenWhereThereAreNoLocks(t *testing.T) {
	lock, shared := tryLock, tryShared
	t.Cleanup(func() { tryLock, tryShared = lock, shared })
	plan, err := scenarios.Thesis(scenarios.DefaultConfig(), nil)
	require.NoError(t, err)
	for _, cause := range []syscall.Errno{syscall.ENOSYS, syscall.ENOLCK, syscall.EOPNOTSUPP} {
		tryLock = func(*flock.Flock) (bool, error) { return false, cause }
		tryShared = tryLock
		dir := t.TempDir()
		for _, shard := range []Shard{{}, {0, 2}, {1, 2}} {
			folder, err := Open(dir, NewManifest("thesis", plan, Tape{}, false), shard)
			require.NoError(t, err)
			require.ErrorIs(t, folder.NoLocks, cause)
			id := folder.RunIDs()[0]
			require.NoError(t, folder.Record(id, func(agents.Output) (record.Run, error) { return record.Run{RunID: id}, nil }))
			assert.FileExists(t, partPath(dir, id))
			require.NoError(t, folder.Close())
		}
	}
}

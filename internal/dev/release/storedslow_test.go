//go:build integration

package release_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFinishedResultsExtend(t *testing.T) {
	eachResult(t, func(r result) {
		stdout, stderr := r.bardo(r.command("--repetitions 3 --report json --out " + r.name))
		assert.Regexp(r, `[1-9]\d* of \d+ runs are already in`, stderr)
		assert.Contains(r, stdout, r.extended)
	})
}

func TestStoredResultsAreReported(t *testing.T) {
	eachResult(t, func(r result) {
		assert.Equal(r, r.stored, r.digest("report --results "+r.name))
		assert.True(r, strings.Contains(r.text(r.name+"/report.html"), r.stored), "the page lacks the digest")
	})
}

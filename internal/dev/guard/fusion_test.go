//go:build integration

package guard

import (
	"bytes"
	"go/token"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
)

// fused matches a multiply-add in the compiler's listing, and the line that it came from.
var fused = regexp.MustCompile(`(?m)^\t0x\w+ \d+ \((.+):(\d+)\)\t(FN?M(?:ADD|SUB)[DS])\t`)

// A fused multiply-add rounds once where other CPUs round twice. The compiler
// fuses across statements and inlined calls, so only its output tells. It does
// so most freely for arm64.
func TestNothingIsFusedOnArm64(t *testing.T) {
	enforce(t, "fusion", func(t *testing.T, m *module) (faults []fault) {
		args := []string{"build", "-trimpath=false", "-gcflags=-S"}
		for _, p := range m.within(append([]string{"market/ingest", "record"}, core...)...) {
			args = append(args, p.PkgPath)
		}
		build := exec.CommandContext(t.Context(), "go", args...)
		build.Dir, build.Env = m.dir, append(os.Environ(), "GOWORK=off", "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
		listing, err := build.CombinedOutput()
		require.NoError(t, err, "%s", listing[max(0, len(listing)-2000):])
		require.True(t, bytes.Contains(listing, []byte("\tFMULD\t")), "the compiler listed no arithmetic")

		for _, match := range fused.FindAllStringSubmatch(string(listing), -1) {
			line, _ := strconv.Atoi(match[2])
			f := m.faultAt(token.Position{Filename: match[1], Line: line}, "this sum is fused with a product (%s); write the product as float64(a*b)", match[3])
			if !slices.Contains(faults, f) {
				faults = append(faults, f)
			}
		}
		return faults
	})
}

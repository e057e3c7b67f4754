// Package build says which build of the program is running.
package build

import (
	"cmp"
	"runtime"
	"runtime/debug"
)

// The linker sets these, in make build and make dist.
var release, commit string

// Info identifies a binary.
type Info struct {
	// Version is a release, a name for a commit, or "(devel)".
	Version string `json:"version"`
	// Commit is empty if the source was not in a git checkout.
	Commit    string `json:"commit,omitempty"`
	GoVersion string `json:"goVersion"`
	Platform  string `json:"platform"`
}

// Current describes the running binary.
func Current() Info {
	info := Info{Version: "(devel)", GoVersion: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH}
	if built, ok := debug.ReadBuildInfo(); ok {
		info.Version = cmp.Or(built.Main.Version, info.Version)
		for _, setting := range built.Settings {
			if setting.Key == "vcs.revision" {
				info.Commit = setting.Value
			}
		}
	}
	info.Version, info.Commit = cmp.Or(release, info.Version), cmp.Or(commit, info.Commit)
	return info
}

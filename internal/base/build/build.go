// Package build says which build of the program is running.
package build

import (
	"cmp"
	"runtime"
	"runtime/debug"
)

// release is set by the linker, in make dist.
var release string

// Info identifies a binary.
type Info struct {
	// Version is a release, a name for a commit, or "(devel)".
	Version   string `json:"version"`
	GoVersion string `json:"goVersion"`
	Platform  string `json:"platform"`
}

// Current describes the running binary.
func Current() Info {
	info := Info{Version: "(devel)", GoVersion: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH}
	if built, ok := debug.ReadBuildInfo(); ok && built.Main.Version != "" {
		info.Version = built.Main.Version
	}
	info.Version = cmp.Or(release, info.Version)
	return info
}

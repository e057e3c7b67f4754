// Package release holds Bardo to what its releases promised. Its tests know the program only by its command line.
// A release has two files in testdata, named for its commit or tag: the zip that pin.sh made
// with it, and a script that has it print and store every kind of document. model2.zip has no script: it pins the results of
// model version 2, with a shared pool and a search among them.
//
// First, the release's stored results must open, report, verify, be inspected, resume and extend, to the
// digests that it gave. They are a thesis with controls, an ablation, a comparison, a sweep, a run on an imported tape,
// Monte Carlo tests, a bundle and unfinished folders. A stored plan lacks any newer key, reads it as its default, and so
// keeps the fingerprint that names its folder and seals its parts. internal/commands/testdata/format1.zip pins an
// earlier tape and thesis, value by value.
//
// Second, its names must stay, though more may be added. The release is built from its commit, and compared with the working tree:
//
//   - Exported Go names, by apidiff. Only the value of agents.ModelVersion may change.
//   - Commands, aliases and flags. Each one in the release's help is tried, and a flag must take every sample value that it took.
//   - Configuration keys. Between the two JSON Schemas, no key may lose a type, a value or part of its range.
//   - Files, JSON fields and columns, with their types. Both programs play one script of commands. JSON tags are
//     compared too, for fields that the script leaves empty.
//
// # Adding a release
//
// For v1.1.0, run this with that release's build. It needs jq, zip and permission to make /srv/bardo.
//
//	internal/dev/release/pin.sh bin/bardo internal/dev/release/testdata/v1.1.0.zip
//
// Then copy the newest script in testdata to v1.1.0.sh, and add the new commands. An earlier release's zip is never made again.
package release

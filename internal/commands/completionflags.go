package commands

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/scenarios"
)

// registerCompletions teaches the shell the values of every flag under a command.
func registerCompletions(command *cobra.Command) {
	for _, child := range command.Commands() {
		registerCompletions(child)
	}
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if _, done := command.GetFlagCompletionFunc(flag.Name); !done {
			cobra.CheckErr(command.RegisterFlagCompletionFunc(flag.Name, completerOf(flag)))
		}
	})
}

// listed finds the choices in a flag's usage, as in "KIND: cpu, mem or trace".
// Reading them there keeps the help and the shell from ever disagreeing.
var listed = regexp.MustCompile(`: ([\w-]+(?:, [\w-]+)*) or ([\w-]+)(?:$| \(|[;,])`)

func completerOf(flag *pflag.Flag) cobra.CompletionFunc {
	placeholder, usage := pflag.UnquoteUsage(flag)
	switch choices := listed.FindStringSubmatch(usage); {
	case flag.Name == "mechanism":
		return completeMechanism
	case flag.Name == "set" || flag.Name == "vary" || flag.Name == "across":
		return completeSetting
	case flag.Name == "run":
		return completeRun
	case flag.Name == "arm":
		return oneOf(strings.Fields("full baseline 0 1 2 3 4 5 6 7"))
	case flag.Name == "tape" && strings.Contains(usage, "synthetic:"):
		return completeTape
	case placeholder == "DIR":
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	case placeholder == "FILE" || placeholder == "PATH":
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	case choices != nil && placeholder != "URL":
		return oneOf(append(strings.Split(choices[1], ", "), choices[2]))
	}
	return cobra.NoFileCompletions
}

func oneOf(words []string) cobra.CompletionFunc {
	return cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
}

// completeTape leaves the shell to offer files, which it does when no preset fits.
func completeTape(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return slices.DeleteFunc(syntheticTapes(), func(name string) bool { return !strings.HasPrefix(name, typed) }), cobra.ShellCompDirectiveDefault
}

func completeMechanism(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	earlier, keys := typed[:strings.LastIndex(typed, ",")+1], configSchema().Properties["mortalConfig"].Properties
	names := []cobra.Completion{earlier + "all"}
	for _, name := range slices.Sorted(maps.Keys(keys)) {
		switch _, err := scenarios.Ablation(scenarios.DefaultConfig(), nil, name); {
		case err != nil:
		case earlier == "":
			names = append(names, cobra.CompletionWithDesc(name, keys[name].Description))
		default:
			// Cobra's script for bash cannot match a word with both a comma and a description.
			names = append(names, earlier+name)
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

// completeSetting offers a key one part at a time, and then its values.
func completeSetting(_ *cobra.Command, _ []string, typed string) (offers []cobra.Completion, _ cobra.ShellCompDirective) {
	path, _, assigned := strings.Cut(typed, "=")
	parts, block := strings.Split(path, "."), configSchema()
	// Only a file can have this block.
	delete(block.Properties, "sweep")
	for _, name := range parts[:len(parts)-1] {
		if block = block.Properties[name]; block == nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
	}
	last := parts[len(parts)-1]
	if assigned {
		for _, word := range wordsOf(block.Properties[last]) {
			offers = append(offers, typed[:strings.LastIndexAny(typed, "=,")+1]+word)
		}
		return offers, cobra.ShellCompDirectiveNoFileComp
	}
	for _, name := range slices.Sorted(maps.Keys(block.Properties)) {
		key, next := block.Properties[name], "="
		if key.Properties != nil {
			next = "."
		}
		offers = append(offers, cobra.CompletionWithDesc(strings.TrimSuffix(path, last)+name+next, key.Description))
	}
	return offers, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}

func wordsOf(key *schema.JSONSchema) []string {
	switch {
	case key == nil:
		return nil
	case key.Type[0] == "boolean":
		return []string{"true", "false"}
	}
	return slices.Concat(key.Enum, key.Examples)
}

func completeRun(command *cobra.Command, _ []string, _ string) (ids []cobra.Completion, _ cobra.ShellCompDirective) {
	dir, _ := command.Flags().GetString("results")
	dir, _ = results.Find(dir)
	if manifest, err := results.ReadManifest(dir); err == nil {
		ids = manifest.Layout().RunIDs()
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}

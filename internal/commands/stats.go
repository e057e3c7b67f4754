package commands

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/internal/study/calculator"
)

func newStatsCommand(c *console) *cobra.Command {
	return &cobra.Command{
		Use:   "stats NAME [FILE]",
		Short: "Compute one statistic on your own numbers",
		Long:  statsHelp(),
		Example: `  bardo stats                       # the names
  bardo stats pbo backtests.json
  echo '{"a": [3, 5, 4], "b": [1, 2, 2]}' | bardo stats paired_t`,
		Args:              cobra.MaximumNArgs(2),
		ValidArgsFunction: completeStatistic,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return listStatistics(c)
			}
			statistic, err := calculator.Find(args[0])
			if err != nil {
				return fault.Input(err)
			}
			// Neither a read from a terminal nor the arithmetic watches for an interrupt.
			result, err := fault.RunCancellable(command.Context(), func() (calculator.Result, error) { return calculate(statistic, command.InOrStdin(), args[1:]) })
			if err != nil {
				return fault.Input(err)
			}
			c.json = true
			return c.print(result, nil)
		},
	}
}

// calculate reads the file if one is named, and otherwise the input.
func calculate(statistic calculator.Statistic, input io.Reader, files []string) (calculator.Result, error) {
	name := "standard input"
	if len(files) > 0 && files[0] != "-" {
		file, err := os.Open(files[0])
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }()
		name, input = files[0], file
	}
	data, err := io.ReadAll(io.LimitReader(input, calculator.MaxBytes+1))
	if err != nil {
		return nil, err
	}
	result, err := statistic.Calculate(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return result, nil
}

func listStatistics(c *console) error {
	list := struct {
		Statistics []calculator.Statistic `json:"statistics"`
	}{calculator.All()}
	return c.print(list, func(w io.Writer) {
		for _, s := range list.Statistics {
			fmt.Fprintf(w, "%-20s%s\n", s.Name, s.Summary)
		}
		fmt.Fprintln(w, "\nRun 'bardo stats --help' for the input of each.")
	})
}

func completeStatistic(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	var names []cobra.Completion
	for _, s := range calculator.All() {
		names = append(names, cobra.CompletionWithDesc(s.Name, s.Summary))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

func statsHelp() string {
	var help strings.Builder
	fmt.Fprintf(&help, `Read a JSON object from FILE or standard input, and print the statistic as JSON.
Every field shown below is required. A result that is undefined is null.

Except for pbo, a table will do too. Its header names each field, as in a,b or
a.time,a.event, and other columns are ignored. A field that is one value stands
in the first row. A column may end before the others, but a missing value within
a list is refused, as is NaN. Files are UTF-8, or UTF-16 with a byte order mark.

The input is at most %d MiB, a list 1,000,000 values, and a number ±1e100.`, calculator.MaxBytes>>20)
	for _, s := range calculator.All() {
		fmt.Fprintf(&help, "\n\n%s: %s", s.Name, s.Summary)
		for _, text := range slices.Concat(s.Examples, s.Notes) {
			help.WriteString(strings.ReplaceAll("\n"+text, "\n", "\n  "))
		}
	}
	return help.String()
}

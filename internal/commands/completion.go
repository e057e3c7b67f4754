package commands

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
)

func newCompletionCommand(c *console) *cobra.Command {
	return &cobra.Command{
		Use:   "completion bash|zsh|fish|powershell",
		Short: "Print a script that completes commands and flags in a shell",
		Long: `Print a script that completes commands, flags and their values: mechanisms,
synthetic markets, configuration keys and a folder's runs among them. Bash needs
the package bash-completion.`,
		Example: `  source <(bardo completion bash)
  bardo completion zsh > "${fpath[1]}/_bardo"
  bardo completion fish > ~/.config/fish/completions/bardo.fish
  bardo completion powershell | Out-String | Invoke-Expression`,
		ValidArgs: []string{"bash", "zsh", "fish", "powershell"},
		Args:      cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs),
		RunE: func(command *cobra.Command, args []string) error {
			var script strings.Builder
			root := command.Root()
			if err := map[string]func(io.Writer) error{
				"bash": func(w io.Writer) error { return root.GenBashCompletionV2(w, true) },
				"fish": func(w io.Writer) error { return root.GenFishCompletion(w, true) },
				"zsh":  root.GenZshCompletion, "powershell": root.GenPowerShellCompletionWithDesc,
			}[args[0]](&script); err != nil {
				return err
			}
			document := struct {
				Shell  string `json:"shell"`
				Script string `json:"script"`
			}{args[0], script.String()}
			return c.print(document, func(w io.Writer) { fmt.Fprint(w, document.Script) })
		},
	}
}

package guard

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/market"
)

var update = flag.Bool("update", false, "rewrite the parameters in docs/model.md")

// tabulate writes a table for each block of parameters.
func tabulate(t *testing.T, page *strings.Builder, path string, block reflect.Value) {
	t.Helper()
	heading := fmt.Sprintf("\n### `%s`\n\n| Key | Default | From | Meaning |\n|---|---|---|---|\n", path)
	for field, value := range block.Fields() {
		name, source := field.Tag.Get("json"), field.Tag.Get("source")
		if value.Kind() == reflect.Struct {
			tabulate(t, page, path+"."+name, value)
			continue
		}
		assert.Contains(t, []string{"spec", "assumed"}, source, "%s.%s must say where it comes from", path, name)
		fmt.Fprintf(page, "%s| `%s` | %v | %s | %s |\n", heading, name, value, source, field.Tag.Get("doc"))
		heading = ""
	}
}

func TestTheModelPageListsEveryParameter(t *testing.T) {
	const path, marker = "../../../docs/model.md", "<!-- go test ./internal/dev/guard -update writes the rest of this page. -->\n"
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	prose, _, found := strings.Cut(string(text), marker)
	require.True(t, found)

	var page strings.Builder
	page.WriteString(prose + marker)
	base, _ := market.Preset("base")
	tabulate(t, &page, "mortalConfig", reflect.ValueOf(agents.AllMechanisms()))
	tabulate(t, &page, "model", reflect.ValueOf(agents.DefaultParams()))
	tabulate(t, &page, "market", reflect.ValueOf(base))
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(page.String()), 0o644))
		return
	}
	assert.Equal(t, page.String(), string(text))
}

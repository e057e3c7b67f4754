package ingest

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/market"
)

func TestThePoolComesFromNamesTheOptionOrAStatedAssumption(t *testing.T) {
	const slipstream = "0xb2cc224c1c9fee385f8ad6a55b4d94e92359dc59"
	ethereum := market.Pool{Chain: "ethereum", Address: ethereumPool, Fee: 0.0005}
	for name, test := range map[string]struct {
		files    []file
		option   string
		want     market.Pool
		warnings string
	}{
		"renamed": {[]file{{"a.csv", sample}}, "", market.Pool{Fee: 0.0005},
			`no file's name gives the pool: assumed WETH/USDC with USDC as token0.*\nassumed a pool fee of 0.05%.*\n`},
		"renamed, chain and fee given": {[]file{{"a.csv", mirrored()}}, "Base:0.3%", market.Pool{Chain: "base", Fee: 0.003},
			`.*WETH as token0.*\n`},
		"renamed, address given":  {[]file{{"a.csv", sample}}, strings.ToUpper(ethereumPool), ethereum, ``},
		"named in full, agreeing": {[]file{{"Copy of " + sampleName, sample}}, "0.05%:ethereum", ethereum, ``},
		"named by its folder":     {[]file{{"my-" + ethereumPool + "/a.csv", sample}}, "", ethereum, ``},
		"one of two renamed": {[]file{{"a.csv", sample}, {sampleName, sampleHeader}}, "", ethereum,
			`found no row.*\nassumed pool 0x88e6\w+, as in the other files' names, for: .*a.csv\n`},
		"unknown": {[]file{{"polygon-" + otherPool + "-2025-03-02.minute.csv", sample}}, "1%", market.Pool{Chain: "polygon", Address: otherPool, Fee: 0.01},
			`pool 0x0+aa is not one that Bardo knows.*\n`},
		"variable fee": {[]file{{slipstream + ".csv", mirrored()}}, "", market.Pool{Chain: "base", Address: slipstream, Fee: 0.0005, TickSpacing: 100},
			`assumed a pool fee of 0.05%.*\n`},
		"picked from two": {[]file{{sampleName, sample}, {basePool + ".csv", mirrored()}}, ethereumPool, ethereum,
			`ignored the files of other pools: .*0x6c56\w+.csv\n`},
	} {
		t.Run(name, func(t *testing.T) {
			tape, warnings, err := importPaths(t, Options{Pool: test.option}, write(t, test.files...))
			require.NoError(t, err)
			assert.Equal(t, test.want, tape.Pool)
			tape.SetProtocolFee(0)
			assert.Equal(t, sampleTape(t).Rows, tape.Rows)
			assert.Regexp(t, "^"+test.warnings+"$", warnings)
			assert.Equal(t, strings.Contains(warnings, "assumed a pool fee"), tape.FeeAssumed)
			assert.Equal(t, market.OriginImported, tape.Origin)
		})
	}
}

func TestContradictionsAboutThePoolAreRefused(t *testing.T) {
	named := []file{{sampleName, sample}}
	for name, test := range map[string]struct {
		files        []file
		option, want string
	}{
		"two pools":         {[]file{{sampleName, sample}, {basePool + ".csv", mirrored()}}, "", "a tape holds one pool"},
		"another address":   {named, basePool, "but --pool is of pool " + basePool},
		"another chain":     {named, "base", "is on ethereum, not base"},
		"another fee":       {named, "0.3%", "has a fee of 0.05%, not 0.3%"},
		"ticks and name":    {[]file{{sampleName, mirrored()}}, "", "token0 is WETH by the sign of the tick"},
		"ticks and option":  {[]file{{"a.csv", sample}}, basePool, "but WETH by the pool that --pool names"},
		"fee without unit":  {named, "0.05", `cannot use "0.05" in --pool`},
		"fee of everything": {named, "100%", `cannot use "100%"`},
		"short address":     {named, "0x88e6", `cannot use "0x88e6"`},
		"two chains":        {named, "base:ethereum", `cannot use "ethereum"`},
	} {
		t.Run(name, func(t *testing.T) {
			folder := write(t, test.files...)
			var paths []string
			for _, f := range test.files {
				paths = append(paths, filepath.Join(folder, f.name))
			}
			_, _, err := importPaths(t, Options{Pool: test.option}, paths...)
			assert.ErrorContains(t, err, test.want)
		})
	}
}

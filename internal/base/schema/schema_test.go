package schema_test

import (
	"flag"
	"math"
	"os"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/bardo-sim/bardo/internal/base/schema"
)

type kitchen struct {
	Name    string   `json:"name" doc:"What it is called"`
	Guests  int      `json:"guests" min:"1" max:"1000" doc:"Places to lay"`
	Seed    uint64   `json:"seed"`
	Tip     *float64 `json:"tip" min:"0"`
	Courses []string `json:"courses"`
	Oven    oven     `json:"oven"`
	Spare   *oven    `json:"spare"`
}

type oven struct {
	Fan  bool    `json:"fan"`
	Leak float64 `json:"leakRate" min:"0" max:"1" source:"assumed" doc:"Heat lost"`
	Fuel string  `json:"fuel" oneof:"gas electric"`
}

func (o *oven) SetDefaults() { *o = oven{Fuel: "gas"} }

func newKitchen() kitchen { return kitchen{Guests: 2, Oven: oven{Fuel: "gas"}} }

func load(text string) (kitchen, error) {
	k := newKitchen()
	layer, err := schema.File("k.yaml", []byte(text))
	if err == nil {
		_, err = schema.Apply(&k, layer)
	}
	return k, err
}

func TestANoBreakSpaceIsNamedWhereItSpoilsAFile(t *testing.T) {
	pasted, err := os.ReadFile("testdata/config-nbsp.yaml")
	require.NoError(t, err)
	for text, line := range map[string]string{
		string(pasted):                 "1",
		"guests:\u00a03":               "1",
		"name: a\nguests: 3\u00a0":     "2",
		"oven:\n\u00a0\u00a0fan: true": "2",
	} {
		_, err := load(text)
		require.Error(t, err, text)
		assert.Regexp(t, "^k.yaml:"+line+": .*no-break space", err.Error())
	}
	k, err := load("name: Chez\u00a0Nous # a\u00a0note")
	require.NoError(t, err)
	assert.Equal(t, "Chez\u00a0Nous", k.Name)
}

func TestFilesLoadAsPeopleSaveThem(t *testing.T) {
	want := kitchen{Name: "007", Guests: 10, Oven: oven{Fan: true, Leak: 1e-6, Fuel: "gas"}}
	const plain = "name: 007\nguests: 10\noven:\n  fan: true\n  leakRate: 0.000001\n"
	utf16 := "\xff\xfe"
	for _, letter := range plain {
		utf16 += string(letter) + "\x00"
	}
	for name, text := range map[string]string{
		"plain":          plain,
		"BOM":            "\ufeff" + plain,
		"UTF-16":         utf16,
		"CRLF":           "name: 007\r\nguests: 10 # ten\r\noven:\r\n  fan: true\r\n  leakRate: 0.000001\r\n",
		"markers":        "%YAML 1.2\n---\n" + plain + "...\n",
		"comment first":  "# mine\n---\n" + plain,
		"other spelling": "name: '007'\nguests: 1e1\noven: {fan: Yes, leakRate: 1e-6}",
		"leading zero":   "name: !!str 007\nguests: 010\noven: {fan: on, leakRate: 1.0E-06}\nspare:\n",
		"JSON":           "{\n\t\"name\": \"007\",\n\t\"guests\": 10.0,\n\t\"oven\": {\"fan\":true,\"leakRate\":1e-06}\n}",
	} {
		got, err := load(text)
		require.NoError(t, err, name)
		assert.Equal(t, want, got, name)
	}
}

func TestAFileWithNoKeysChangesNothing(t *testing.T) {
	for _, text := range []string{"", "\ufeff", "\n\n", "# only a comment\n", "---\n", "{}", "oven:\n  # fan: true\n"} {
		got, err := load(text)
		require.NoError(t, err, "%q", text)
		assert.Equal(t, newKitchen(), got, "%q", text)
	}
}

func TestAnAliasRepeatsItsAnchor(t *testing.T) {
	got, err := load("oven: &same {fan: true}\nspare: *same\n")
	require.NoError(t, err)
	assert.Equal(t, &oven{Fan: true, Fuel: "gas"}, got.Spare)
}

func TestMistakesNameTheirLineAndRemedy(t *testing.T) {
	for text, want := range map[string]string{
		"name: a\ngeusts: 3":           `k.yaml:2: unknown key "geusts"; the nearest valid name is guests`,
		"# a\r\n# b\r\ngeusts: 3\r\n":  `k.yaml:3: unknown key "geusts"`,
		"oven:\n  leak: 0.1":           `k.yaml:2: unknown key "oven.leak"; the nearest valid name is oven.leakRate`,
		"fan: true":                    `the nearest valid name is oven.fan`,
		"oven.fan: true":               `write each part of a dotted name as a block`,
		"guests: 0":                    `k.yaml:1: guests is 0, and must be a whole number from 1 to 1000`,
		"guests: 2.5":                  `guests is "2.5", and must be a whole number`,
		"guests: '3'":                  `guests is "3" in quotes`,
		"guests:":                      `guests is empty`,
		"guests: 1e300":                `guests is "1e300"`,
		"seed: -1":                     `seed is "-1", and must be a whole number from 0`,
		"seed: 18446744073709551616":   `seed is "18446744073709551616"`,
		"tip: .nan":                    `tip is ".nan", and must be a number of at least 0`,
		"tip: NaN":                     `tip is "NaN"`,
		"tip: 1,5":                     `tip is "1,5"`,
		"oven: {fan: 1}":               `oven.fan is "1", and must be true or false`,
		"oven: {fuel: electrik}":       `must be one of gas, electric; did you mean electric?`,
		"oven: hot":                    `oven must be a block of keys, such as fan`,
		"courses: soup":                `courses is "soup", and must be a list, such as [first, second]`,
		"name: [a]":                    `name is a list, and must be text`,
		"name: *gone":                  `no anchor named "gone"`,
		"- name: a":                    `must be lines of KEY: VALUE`,
		"guests: 3\nguests: 4":         `k.yaml:2: not valid YAML or JSON`,
		"name: a\noven: {fan: true\n":  `k.yaml:2: not valid YAML or JSON`,
		"guests: 3\n---\nguests: 4":    `k.yaml:3: a second document`,
		"guests: https://node/hunter2": `guests is "https:…"`,
	} {
		_, err := load(text)
		assert.ErrorContains(t, err, want, "%q", text)
	}
	_, err := load("name: " + strings.Repeat("[", 100_000))
	assert.ErrorContains(t, err, "k.yaml:1: a configuration may have 8000 keys, values and marks")
}

func TestLaterLayersWinAndKeepTheirOrigin(t *testing.T) {
	file, err := schema.File("k.yaml", []byte("guests: 3\ntip: 2\nseed: 18446744073709551615"))
	require.NoError(t, err)
	got := newKitchen()
	origins, err := schema.Apply(&got, file,
		schema.Setting("--guests", "guests", "4"),
		schema.Setting("--set", "tip", "null"),
		schema.Setting("--set", "name", "a: [b # c"),
		schema.Setting("--set", "spare.fan", "true"))
	require.NoError(t, err)
	assert.Equal(t, kitchen{
		Name: "a: [b # c", Guests: 4, Seed: math.MaxUint64, Oven: oven{Fuel: "gas"}, Spare: &oven{Fan: true, Fuel: "gas"},
	}, got)
	assert.Equal(t, "--guests", origins["guests"])
	assert.Equal(t, "k.yaml:3", origins["seed"])

	_, err = schema.Apply(&got, schema.Setting("--set", "guests.tall", "1"))
	assert.ErrorContains(t, err, "has no keys of its own")
}

func TestCheckFindsValuesSetInCode(t *testing.T) {
	k := newKitchen()
	require.NoError(t, schema.Check(&k))
	k.Oven.Leak = math.NaN()
	assert.EqualError(t, schema.Check(&k), "oven.leakRate is NaN, and must be a number from 0 to 1")
}

func TestDifferencesNameEachKey(t *testing.T) {
	a, b := newKitchen(), newKitchen()
	b.Oven.Fuel, b.Tip = "electric", new(1.5)
	assert.Equal(t, []schema.Difference{{"tip", "null", "1.5"}, {"oven.fuel", "gas", "electric"}}, schema.Differences(a, b))
}

func TestYAMLExplainsKeysAndCommentsOutImpliedOnes(t *testing.T) {
	text := schema.YAML(newKitchen(), func(path string) bool { return path == "guests" })
	assert.Contains(t, text, "# Places to lay (1 to 1000)\n# guests: 2\n")
	assert.Contains(t, text, "  # Heat lost (0 to 1; assumed)\n  leakRate: 0\n")
}

func TestYAMLLoadsBack(t *testing.T) {
	require.NoError(t, flag.Set("rapid.seed", "1"))
	text := rapid.OneOf(
		rapid.StringOf(rapid.RuneFrom([]rune("\n\t\"'\\#:, "), unicode.Letter, unicode.Digit, unicode.Punct, unicode.Symbol)),
		rapid.SampledFrom([]string{"null", "No", "1e3", "a:b", "~"}))
	rapid.Check(t, func(t *rapid.T) {
		want := kitchen{
			Name:    text.Draw(t, "name"),
			Guests:  rapid.IntRange(1, 1000).Draw(t, "guests"),
			Seed:    rapid.Uint64().Draw(t, "seed"),
			Tip:     rapid.Ptr(rapid.Float64Range(0, 1e300), true).Draw(t, "tip"),
			Courses: rapid.SliceOfN(text, 1, 3).Draw(t, "courses"),
			Oven:    oven{rapid.Bool().Draw(t, "fan"), rapid.Float64Range(0, 1).Draw(t, "leak"), "electric"},
		}
		got, err := load(schema.YAML(want, func(string) bool { return false }))
		require.NoError(t, err)
		require.Equal(t, want, got)
	})
}

// Package scenarios turns a configuration into runs.
//
// A Golem is a trading agent, a seat is a place for one with money of its own,
// and a clade is a group of seats that share what they learn. An arm is one
// kind of population: in the thesis, one setting of mortality, the Daimon
// (emotion) and memory services; in an ablation, Golems that lack a mechanism.
// A Plan lists runs: each is one arm on the market of one repetition.
//
// The package touches no files but a mind's code. It is handed a tape, and hands back records.
package scenarios

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Config describes an experiment. Start from DefaultConfig or ParseConfig.
type Config struct {
	ExperimentID string `json:"experimentId" doc:"Names the report and the default results folder; empty for a name made from the plan"`
	Name         string `json:"name" doc:"A title, kept in the manifest"`
	Description  string `json:"description" doc:"Notes, kept in the manifest"`

	ModelVersion int `json:"modelVersion" min:"1" max:"2" doc:"Version of the model, which also sets the defaults under model; a folder that exists keeps its own"`

	DurationDays float64 `json:"durationDays" min:"0.0005" max:"3650" doc:"Length of a run; an experiment of under 30 draws a warning"`
	Repetitions  int     `json:"repetitions" min:"1" max:"100000" doc:"Runs of each arm"`
	Seed         uint64  `json:"seed" doc:"Decides every random draw"`
	AgentSeed    *uint64 `json:"agentSeed" doc:"Replaces the seed for the Golems alone, leaving the market as it is"`

	Clades             int      `json:"clades" min:"1" max:"100000" doc:"Groups of Golems that share what they learn"`
	GolemsPerClade     int      `json:"golemsPerClade" min:"1" max:"1000" doc:"Seats in each clade"`
	BudgetPerGroupUsdc *float64 `json:"budgetPerGroupUsdc" min:"100" max:"1e10" doc:"A whole run's money, split among its seats; 2,500 a seat unless set"`
	SharedPool         bool     `json:"sharedPool" doc:"The Golems of a run move each other's prices and share the pool's fees; otherwise each trades as if alone"`
	StrategyTemplate   string   `json:"strategyTemplate" doc:"Seeds the first playbook, and says which actions are allowed"`
	Dreamer            string   `json:"dreamer" doc:"The source of dreams' hypotheses: numeric, or one that your own program registers"`
	Playbook           []string `json:"playbook" doc:"Starting rules in place of the template's, such as: when gas high and trend low then price up in 90 ticks"`

	Mind *Mind `json:"mind" doc:"A learner of your own, in place of all the built-in thinking; null for none"`

	MortalConfig  agents.Mechanisms `json:"mortalConfig" doc:"The mechanisms of Full Bardo; each other arm lacks some of them"`
	LanguageModel *LanguageModel    `json:"languageModel" doc:"A real model, in place of parts of the numeric mind; null for none"`

	Tape            string `json:"tape" doc:"A tape file, or synthetic:NAME"`
	From            string `json:"from" doc:"First day of a tape file to use, as 2025-04-01 in UTC; empty for its start"`
	Start           string `json:"start" doc:"Day of a tape file on which the first run begins, in place of from; the day before is its warm-up"`
	To              string `json:"to" doc:"Last day of a tape file to use; empty for its end"`
	AllowCoarse     bool   `json:"allowCoarse" doc:"Accept a tape whose bars are longer than five minutes"`
	ExtraWarmUpDays int    `json:"extraWarmUpDays" min:"0" max:"365" doc:"Days of market before each run, beyond the usual one, for code of yours that looks further back"`
	Markets         string `json:"markets" oneof:"auto bootstrap" doc:"How repetitions get markets from a tape file: auto takes its windows in turn, and bootstrap resamples its days"`
	Chain           string `json:"chain" oneof:"base ethereum" doc:"The chain that the tape should describe; a mismatch is reported"`

	MirageConfig *Mirage  `json:"mirageConfig" doc:"A node to fetch the tape from, unless tape names another than synthetic:base"`
	RegimeFilter []string `json:"regimeFilter" doc:"Keep only the days that begin in any of these regimes; null keeps every day"`

	MeasurementIntervalTicks int     `json:"measurementIntervalTicks" min:"1" max:"1e7" doc:"Ticks of 40 seconds between rows of the series"`
	Alpha                    float64 `json:"alpha" min:"0.000000001" max:"0.5" doc:"Significance level of the verdict's tests"`
	MinimumEffectSize        float64 `json:"minimumEffectSize" min:"0" max:"100" doc:"Smallest standardised paired effect that matters in practice"`

	// Market is nil for the preset that Tape names.
	Market *market.Generator `json:"market" doc:"The synthetic market; a key that is set here overrides the preset that tape names. Edge, edgeProbe and shiftDays also plant an edge on a tape file"`
	Model  agents.Params     `json:"model" doc:"The Golems' parameters, the same in every arm"`

	origins schema.Origins
	// request is the file's sweep block, or nil.
	request *SweepRequest
	// search is its tune block, or nil.
	search *SearchRequest
}

// Mirage names a node, from which the command line fetches a tape.
type Mirage struct {
	RPCEndpoint string   `json:"rpcEndpoint" doc:"URL of a node; only its scheme and host are ever written out"`
	Pool        string   `json:"pool" doc:"Address of the pool to fetch; empty for the chain's 0.05% WETH/USDC"`
	AnvilPort   int      `json:"anvilPort" min:"0" max:"65535" doc:"bardo check uses an Anvil that is running on this port, if there is one"`
	BlockTime   float64  `json:"blockTime" min:"0" doc:"Not used: every block has its own time"`
	Protocols   []string `json:"protocols" doc:"Not used: runs read the pool alone"`
}

// SetDefaults gives every key its default.
func (m *Mirage) SetDefaults() {
	*m = Mirage{AnvilPort: 8545, BlockTime: 2, Protocols: []string{"uniswap", "chainlink"}}
}

const (
	syntheticPrefix = "synthetic:"
	defaultSeatUsdc = 2500
)

// DefaultConfig describes the standard thesis experiment. Its 34 repetitions
// find an effect of half a standard deviation four times in five.
func DefaultConfig() Config { return DefaultConfigOf(agents.ModelVersion) }

// DefaultConfigOf is DefaultConfig under a version of the model.
func DefaultConfigOf(modelVersion int) Config {
	return Config{
		ModelVersion: modelVersion, DurationDays: 60, Repetitions: 34, Seed: 1,
		Clades: 2, GolemsPerClade: 4, StrategyTemplate: "adaptive", Dreamer: numericDreamer,
		MortalConfig: agents.AllMechanisms(),
		Tape:         syntheticPrefix + "base", Markets: "auto", Chain: "base",
		MeasurementIntervalTicks: 100, Alpha: 0.05, MinimumEffectSize: 0.5,
		Model: agents.ParamsOf(modelVersion),
	}
}

// Synthetic reports whether Tape names a synthetic market rather than a file.
func (c Config) Synthetic() bool { return strings.HasPrefix(c.Tape, syntheticPrefix) }

// Fetches reports whether a tape from the node in MirageConfig is to take the
// place of the default one. Fetching it, and then setting Tape, is up to the caller.
func (c Config) Fetches() bool {
	return c.MirageConfig != nil && c.MirageConfig.RPCEndpoint != "" && c.Tape == DefaultConfig().Tape
}

// plants reports that an edge is to be planted on a tape file. Model version 1 plants none.
func (c Config) plants() bool {
	return !c.Synthetic() && c.ModelVersion != 1 && c.Market != nil && c.Market.Edge != 0
}

func (c Config) presetName() string { return strings.TrimPrefix(c.Tape, syntheticPrefix) }

func (c Config) extraWarmUp() sim.Tick { return sim.Tick(c.ExtraWarmUpDays) * market.TicksPerDay }

func (c Config) warmUpMs() int64 { return int64(market.WarmUpTicks+c.extraWarmUp()) * market.TickMs }

func (c Config) seats() int { return c.Clades * c.GolemsPerClade }

// Resolved returns the configuration as it is recorded: with the budget and the
// synthetic market spelt out, and without the part of a URL that may hold a key.
func (c Config) Resolved() Config {
	c.ModelVersion = cmp.Or(c.ModelVersion, agents.ModelVersion)
	if c.BudgetPerGroupUsdc == nil {
		c.BudgetPerGroupUsdc = new(float64(defaultSeatUsdc * c.seats()))
	}
	if preset, ok := market.Preset(c.presetName()); ok && c.Synthetic() && c.Market == nil {
		c.Market = &preset
	}
	if c.MirageConfig != nil {
		mirage := *c.MirageConfig
		mirage.RPCEndpoint, _ = schemeAndHost(mirage.RPCEndpoint)
		c.MirageConfig = &mirage
	}
	return c
}

func schemeAndHost(endpoint string) (string, bool) {
	parsed, err := url.Parse(endpoint)
	if err != nil || parsed.Scheme == "" || parsed.Host == "" {
		return "", false
	}
	return parsed.Scheme + "://" + parsed.Host, true
}

// marketOverrides lists the keys under market that depart from the tape's preset.
func (c Config) marketOverrides() []schema.Difference {
	plain := c
	plain.Market = nil
	return schema.Differences(plain.Resolved(), c.Resolved())
}

// YAML writes the resolved configuration with every key explained, as a file
// that ParseConfig reads. Values that follow from other keys are commented out,
// so that they go on following when the file is edited or a flag overrides it.
func (c Config) YAML() string {
	overridden := map[string]bool{}
	for _, difference := range c.marketOverrides() {
		overridden[difference.Path] = true
	}
	return schema.YAML(c.Resolved(), func(path string) bool {
		if strings.HasPrefix(path, "market.") {
			return c.Synthetic() && !overridden[path]
		}
		return path == "budgetPerGroupUsdc" && c.BudgetPerGroupUsdc == nil
	})
}

package report

import (
	"slices"
	"strings"
	"unicode"

	"github.com/bardo-sim/bardo/internal/view/document"
)

// term is a word that a page defines. Its cues are the beginnings of words, in small letters and
// parted by |, that show it to be in use. A cue that ends in a space is a whole word.
type term struct{ cues, word, meaning string }

func (d *draft) terms() []term {
	return []term{
		{"golem", "Golem", "A simulated trading agent. It learns rules from the market, and pays for its own thinking."},
		{"mortal|immortal", "Mortal", "A mortal Golem can die, and a successor then takes over its money. An immortal one cannot."},
		{"arm |arms ", "Arm", "One kind of population. A run is one arm on one market."},
		{"full bardo", "Full Bardo", "Golems that are mortal, have moods and share memory."},
		{"daimon + memory|twin ", "Daimon + Memory", "Full Bardo's immortal twin, which lacks nothing but death."},
		{"baseline", "Baseline", "Immortal Golems with no moods and no shared memory."},
		{"daimon", "Daimon", "What gives a Golem moods."},
		{"seat", "Seat", "A place in the population, with its own share of the budget. One Golem holds it at a time."},
		{"usdc", "USDC", "A token worth one US dollar."},
		{"trading profit", "Trading profit", "Profit after the costs of trading, and before running costs such as thinking and upkeep."},
		{"yardstick", "Yardstick", "A simple trader on the same market and budget. It pays to trade, and has no running costs."},
		{"passive liquidity", "Passive liquidity", "Lends to the pool as much as a Golem may, and follows the price."},
		{"momentum", "Momentum", "Holds as much as a Golem may while the last 24 hours rose."},
		{"reference learner", "Reference learner", "A plain regression on what a Golem can see, within a Golem's limits."},
		{"informed", "Informed trader", "Is told the planted edge, and so shows how much there was to earn."},
		{"edge ", "Edge", "A drift in the price, planted in a market for a Golem to find."},
		{"sharpe", "Sharpe ratio", "Mean daily return over its standard deviation, scaled to a year. Between two losers it favours the more erratic."},
		{"d_z", "d_z", "A paired difference's mean over its standard deviation."},
		{"cell |cells ", "Cell", "One combination of the values of the swept settings, or keys."},
		{"ablat", "Ablation", "An experiment that switches one mechanism off."},
		{"tick |ticks ", "Tick", "40 seconds of market time."},
		{"fitness|forecast skill", "Forecast skill, or fitness", "How well a Golem's forecasts of the next ten minutes came true, from 0 to 1."},
		{"persistence", "Persistence", "The forecast that nothing will change."},
		{"playbook", "Playbook", "The rules that a Golem has come to trust, and acts on."},
		{"novel insight", "Novel insight", "A rule that was new to its seat, and that held up."},
		{"stale rule", "Stale rule", "A trusted rule that no longer predicts."},
		{"regime", "Regime", "The market's state, such as trending up or highly volatile."},
		{"lineage", "Lineage", "The Golems that hold one seat in turn."},
		{"stake|economic death", "Stake", d.stake()},
		{"economic|epistemic|stochastic", "Causes of death", "Economic is a lost stake, epistemic is lost skill or old age, and stochastic is chance."},
		{"vitality|thriving|conservation", "Vitality", "How far a mortal is from death. Its phases are thriving, stable, conservation, declining and terminal, and from conservation on it opens no position."},
		{"dream", "Dream", "A sleep in which a Golem replays its past and proposes hypotheses, which are rules yet to be proven."},
		{"spot ", "Spot", "Holding " + d.asset() + " outright, and not lending it to the pool as liquidity."},
		{"sandwich", "Sandwich", "Another trader's orders, placed around a swap to profit from it."},
		{"phage", "Phage", "An audit of one trusted rule."},
		{"replicant", "Replicant", "A copy of a Golem that tries another style of trading on paper."},
		{"clade", "Clade", "A group of seats whose Golems can share rules directly."},
		{"grimoire", "Grimoire", "All of a Golem's rules, trusted or not."},
		{"demurrage", "Demurrage", "The decay of rules that nothing has lately confirmed."},
		{"thanatopsis|testament", "Thanatopsis", "The stages of dying, which leave the heir a testament of rules."},
		{"bloodstain", "Bloodstain", "A dead Golem's warnings against what went worst for it."},
		{"crypt", "Crypt", "A backup of a Golem's rules, against a sudden death."},
		{"lethe|oracle", "Oracle, Lethe", "The sharing of rules within a clade, and between clades."},
		{"drawdown", "Drawdown", "A fall in equity from its highest point so far."},
		{"sortino", "Sortino ratio", "The Sharpe ratio, with only losses counted as risk."},
		{"pbo", "PBO", "The probability of backtest overfitting: that the best of many tries was best by luck."},
		{"baldwin", "Baldwin effect", "That heirs learn faster than founders did."},
		{"snd ", "SND", "How differently a clade's Golems act, from 0 to 1."},
		{"gate |gates ", "Gate", "A bar that Bardo's designers want met. It changes no verdict."},
		{"tape", "Tape", "One market's history, recorded or generated."},
		{"digest", "Digest", "A checksum of all that happened, by which a repeat is known to be exact."},
	}
}

// stake says how little a Golem has lost when it dies for want of money.
func (d *draft) stake() string {
	const meaning = "The most that one life may lose, costs included. A mortal weakens as that runs down, and often dies before it is gone. "
	const rest = "The seat keeps the rest for the next Golem."
	config := d.Manifest.Config.Resolved()
	if d.Manifest.Sweep != nil || d.Manifest.Variants != nil {
		return meaning + rest
	}
	share, seat := config.Model.Clocks.StakeShare, *config.BudgetPerGroupUsdc/float64(config.Clades*config.GolemsPerClade)
	return english.Sprintf("%sIt is %.3g%% of its seat's money at birth: at first, %s of %s USDC. %s", meaning, 100*share, whole(new(share*seat)), whole(&seat), rest)
}

// define explains each word after the figure or table at which it is first met, or else at
// the end of that section. Warnings come before definitions.
func (d *draft) define() {
	unmet := d.terms()
	for _, s := range d.Sections {
		var blocks []document.Block
		words := plainWords(s.Title)
		for i, b := range s.Blocks {
			blocks, words = append(blocks, b), words+plainWords(b.Texts()...)
			if i < len(s.Blocks)-1 && (b.Figure == nil && b.Table == nil && b.Warnings == nil || s.Blocks[i+1].Warnings != nil) {
				continue
			}
			var met []document.Term
			if met, unmet = usedIn(words, unmet); met != nil {
				blocks = append(blocks, document.Block{Terms: met})
			}
			words = ""
		}
		s.Blocks = blocks
	}
}

// usedIn picks the terms that some words use, and those that their meanings use in turn.
func usedIn(words string, terms []term) (used []document.Term, rest []term) {
	picked := make([]bool, len(terms))
	for words != "" {
		var meanings string
		for i, t := range terms {
			if !picked[i] && slices.ContainsFunc(strings.Split(t.cues, "|"), func(cue string) bool { return strings.Contains(words, " "+cue) }) {
				picked[i], meanings = true, meanings+plainWords(t.meaning)
			}
		}
		words = meanings
	}
	for i, t := range terms {
		if picked[i] {
			used = append(used, document.Term{Word: t.word, Meaning: t.meaning})
		} else {
			rest = append(rest, t)
		}
	}
	return used, rest
}

// plainWords drops capitals and punctuation, and has a space on both sides of each word.
func plainWords(texts ...string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPunct(r) && r != '_' {
			return ' '
		}
		return unicode.ToLower(r)
	}, " "+strings.Join(texts, " ")+" ")
}

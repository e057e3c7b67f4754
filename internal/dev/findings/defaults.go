package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/study/gauntlet"
	"github.com/bardo-sim/bardo/record"
)

// The three channels by which a mortal holds less, each at its neutral value.
const (
	noThanatos = " --set model.phases.thanatosShare=0"
	noFear     = " --set model.daimon.riskTilt=0"
	noRetreat  = " --set model.phases.conservation.opens=true --set model.phases.declining.opens=true --set model.phases.declining.unwinds=false"
	noCaution  = noThanatos + noFear + noRetreat
)

// knowledgePays on these markets.
var knowledgePays = []string{"edge", "shifting"}

func (l *lab) run(name string, arm record.Arm, flags string) side {
	return armOf(l.simulate(name, fmt.Sprintf("run --arm %s --repetitions 34 %s", arm, flags)), arm)
}

func (l *lab) thesis(market string) *results.Result {
	return l.simulate("thesis-"+market, "thesis --controls --tape synthetic:"+market)
}

func knownAnswers(l *lab) string {
	t := table{{"Market", "Never forgetting makes", "Weekly death adds", "Forgetting adds", "Death less forgetting"}}
	for _, market := range knowledgePays {
		// Seats would all trade alike, so one is enough.
		learner := "--golems 1 --set mind.name=learner --set mind.clocks=false --set mortalConfig.memoryServices=false --tape synthetic:" + market
		never := l.run("known-never-"+market, twin, learner+" --set mind.params.halfLifeDays=0")
		dying := l.run("known-dying-"+market, fullBardo, learner+" --set mind.params.halfLifeDays=0 --set mind.params.lifeDays=7")
		forgetting := l.run("known-forgetting-"+market, twin, learner)
		t.row("`"+market+"`", whole(never.mean(netProfit)), usdc(dying.against(never).Net), usdc(forgetting.against(never).Net), usdc(dying.against(forgetting).Net))
	}
	return t.markdown()
}

func defaultThesis(l *lab) string {
	t := table{{"Market", "Baseline makes", "Full Bardo's lead", "Money verdict", "Tally"}}
	for _, market := range slices.Concat([]string{"base"}, knowledgePays) {
		found := reportOf[results.ThesisReport](l.thesis(market))
		c := found.Money.Thesis
		t.row("`"+market+"`", whole(*c.Rival.Net.Mean), usdc(c.Net), string(c.Verdict), fmt.Sprintf("%d–%d", found.Thesis.Wins, found.Thesis.Losses))
	}
	return t.markdown()
}

// controls has each variant's lead over Baseline, which none of the keys touches.
func controls(l *lab) string {
	t := table{{"Trading profit less Baseline's", "`edge`", "`shifting`"}}
	for _, v := range []struct {
		label       string
		arm         record.Arm
		name, flags string
	}{
		{"Full Bardo", fullBardo, "", ""},
		{"… without shrinking", fullBardo, "no-thanatos", noThanatos},
		{"… without retreat", fullBardo, "no-retreat", noRetreat},
		{"… without fear", fullBardo, "no-fear", noFear},
		{"… without all three", fullBardo, "no-caution", noCaution},
		{"The twin", twin, "", ""},
		{"… without fear", twin, "twin-no-fear", noFear},
		{"… held back like Full Bardo", thesis.ThrottledControl, "", ""},
		{"… replaced at random", thesis.ResetControl, "", ""},
		{"… with demurrage", thesis.DemurrageControl, "", ""},
		{"… with tuned forgetting", thesis.TunedControl, "", ""},
	} {
		cells := []string{v.label}
		for _, market := range knowledgePays {
			own := armOf(l.thesis(market), v.arm)
			if v.name != "" {
				own = l.run(v.name+"-"+market, v.arm, "--tape synthetic:"+market+v.flags)
			}
			cells = append(cells, usdc(own.against(armOf(l.thesis(market), baseline)).Trading))
		}
		t.row(cells...)
	}
	return t.markdown()
}

// sweeps counts the money verdicts on mortality alone.
func sweeps(l *lab) string {
	t := table{{"Sweep", "Cells", "Mortals better", "Mortals worse", "Neither, or untestable"}}
	for _, s := range [][2]string{{"assumptions", " --tape synthetic:shifting"}, {"mortality", ""}} {
		name, verdicts := "sweep-"+s[0], map[thesis.MoneyVerdict]int{}
		cells := reportOf[results.SweepReport](l.simulate(name, "sweep experiments/"+name+".yaml"+s[1])).Cells
		for _, c := range cells {
			verdicts[c.Money.Mortality.Verdict]++
		}
		better, worse := verdicts[thesis.MoneyBetter]+verdicts[thesis.MoneyCheaper], verdicts[thesis.MoneyWorse]
		t.row("`"+name+".yaml`", strconv.Itoa(len(cells)), strconv.Itoa(better), strconv.Itoa(worse), strconv.Itoa(len(cells)-better-worse))
	}
	return t.markdown()
}

func lifeCycle(l *lab) string {
	t := table{{"Full Bardo"}, {"Generations a seat"}, {"Deaths: economic, epistemic, stochastic"}, {"Time without paid thought"},
		{"Running costs a day, USDC"}, {"Trades a day"}, {"Dreams a day"}, {"Dreamt rules confirmed"}}
	for _, market := range []string{"base", "shifting"} {
		found, s := livesOf(l.thesis(market)), armOf(l.thesis(market), fullBardo)
		confirmed := s.mean(func(r record.Run) float64 { return float64(r.Counts.HypothesesPromoted) }) /
			s.mean(func(r record.Run) float64 { return float64(r.Counts.Hypotheses) })
		for row, cell := range []string{
			"`" + market + "`", number("%.1f", found["generationsPerSeat"]),
			fmt.Sprintf("%.0f, %.0f, %.0f", found["economicDeaths"], found["epistemicDeaths"], found["stochasticDeaths"]),
			whole(found["tier0Percent"]) + "%", number("%.2f", found["runningCostPerGolemDay"]), number("%.2f", found["tradesPerGolemDay"]),
			number("%.1f", found["dreamsPerGolemDay"]), number("%.2f%%", 100*confirmed),
		} {
			t[row] = append(t[row], cell)
		}
	}
	return t.markdown()
}

// livesOf has the figures of Full Bardo's life cycle in a thesis, by name.
func livesOf(r *results.Result) map[string]float64 {
	found := map[string]float64{}
	for _, figure := range reportOf[results.ThesisReport](r).LifeCycle {
		found[figure.Name] = *figure.Value
	}
	return found
}

func capture(l *lab) string {
	t := table{{"Market", "Informed trader makes", "Baseline captures", "Reference learner captures"}}
	add := func(label string, s side) {
		most := s.mean(informedProfit)
		t.row(label, whole(most), percent(s.mean(func(r record.Run) float64 { return r.Metrics.TradingPnl })/most),
			percent(s.mean(func(r record.Run) float64 { return r.Yardsticks.Learner })/most))
	}
	for _, market := range knowledgePays {
		add("`"+market+"`", armOf(l.thesis(market), baseline))
	}
	add("`edge`, half as strong", l.run("capture-weak", baseline, "--tape synthetic:edge --set market.edge=0.25"))
	add("`edge`, on two probes", l.run("capture-pair", baseline, "--tape synthetic:edge --set market.edgeProbe=gas+liquidity"))
	return t.markdown()
}

func mechanisms(l *lab) string {
	r := l.simulate("ablation", "ablation --config experiments/ablation.yaml --mechanism all")
	t := table{{"Mechanism", "Adds", "Of which by trading"}}
	for _, a := range reportOf[results.AblationReport](r).Results {
		c := armOf(r, thesis.AblationArm()).against(armOf(r, thesis.AblationArm(a.Mechanism)))
		t.row("`"+a.Mechanism+"`", usdc(c.Net), usdc(c.Trading))
	}
	return t.markdown()
}

func failedScenarios(l *lab) string {
	// A scenario that fails is an error too. Any other leaves no report.
	const folder, file = "gauntlet", "gauntlet.json"
	dir := filepath.Join(l.out, folder)
	check(os.RemoveAll(filepath.Join(dir, file)))
	_ = l.execute(l.bardo, "gauntlet --suite nightly --out "+folder)
	all := must(results.ReadBeside[gauntlet.Report](dir, file)).Scenarios
	text := fmt.Sprintf("The default Golems pass %d of the Gauntlet's %d scenarios.", len(all.With(gauntlet.Pass)), len(all))
	if !all.Passed() {
		text += " They fail `" + strings.Join(all.With(gauntlet.Fail), "` and `") + "`."
	}
	return text
}

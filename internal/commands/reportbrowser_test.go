//go:build integration

package commands_test

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/commands"
)

// shortScreen is what a small phone's browser leaves for a page.
const shortScreen = 600

const hostileName = `</title></h1><img src="seen.png"><script>console.error(1)</script>`

// pages are made in order, since some read the folders of others.
var pages = []struct {
	command, file string
	figures       []string
	// The number at a path of the command's JSON must be in a table.
	table, path string
}{
	{
		"thesis --tape synthetic:null --repetitions 5 --duration 30 --out thesis", "thesis/report.html",
		[]string{"equity", "persistence", "equity-in-pairs", "fitness", "gaps", "forest", "interactions", "factors", "survival", "timeline", "funnel", "sources", "lead", "regimes", "pbo"},
		"thesis", "thesis.comparisons.0.meanA",
	},
	{
		"ablation --mechanism dreams,daimon --pairs 5 --duration 30 --out ablation", "ablation/report.html",
		[]string{"ablations", "forest", "ablated-interaction", "equity", "persistence", "equity-in-pairs", "fitness", "sources", "timeline", "funnel"},
		"paired-daimon", "ablations.0.marginalContribution.sharpeRatio.ablatedMean",
	},
	{
		"compare usual.yaml a-rather-long-name-for-an-arm-of-lps.yaml --repetitions 5 --duration 30 --out compare", "compare/report.html",
		[]string{"comparison", "forest", "equity", "persistence", "equity-in-pairs", "fitness", "sources", "timeline", "funnel"},
		"arms", "comparisons.0.metrics.sharpeRatio.armMean",
	},
	{
		"sweep --vary market.edge=0,0.5 --vary model.grimoire.falsePromotionRate=0.01,0.2 --arm 6,7 --repetitions 2 --duration 30 --out grid", "grid/report.html",
		[]string{"heatmap-mortality", "levels", "swings-mortality", "profiles-mortality"}, "keys-mortality", "rankings.1.keys.0.swing",
	},
	{
		"sweep --vary market.volatility=0.1..2:log --vary strategyTemplate=adaptive,lp --samples 12 --repetitions 2 --duration 3 --out sample", "sample/report.html",
		[]string{"swings-arm7", "profiles-arm7"}, "keys-arm7", "rankings.1.keys.0.swing",
	},
	{
		"run --tape synthetic:edge --duration 20 --repetitions 2 --out run", "run/report.html",
		[]string{"equity", "timeline", "capture", "persistence", "fitness", "funnel", "sources"}, "runs", "runs.0.metrics.sharpeRatio",
	},
	{"montecarlo --results run --iterations 100", "run/montecarlo.html", []string{"montecarlo"}, "montecarlo", "pnl.median"},
	{
		"diagnose --results thesis --ablations ablation --report html", "thesis/diagnosis.html",
		[]string{"forest", "interactions", "factors", "lead", "regimes", "ablations", "ablated-interaction", "pbo"}, "interactions", "interactions.0.combinedSharpe",
	},
}

// seen is what lookScript finds on a page.
type seen struct {
	Title   string            `json:"title"`
	Figures []string          `json:"figures"`
	Tables  map[string]string `json:"tables"`
	Faults  []string          `json:"faults"`
	// FirstScreen has the sentences of the opening that can be read whole without scrolling.
	FirstScreen string `json:"firstScreen"`
}

const lookScript = `(() => {
	const faults = [], page = document.documentElement
	if (page.scrollWidth > page.clientWidth) faults.push("the page scrolls sideways")
	if (document.querySelector("script, img")) faults.push("text became markup")
	if (/NaN|Inf\b|%!/.test(page.innerHTML)) faults.push("a number is undefined")
	for (const figure of document.querySelectorAll("figure")) {
		const shown = [...figure.querySelectorAll("svg")].filter(svg => svg.checkVisibility())
		if (shown.length != 1) { faults.push(figure.id + " is shown " + shown.length + " times"); continue }
		const frame = shown[0].getBoundingClientRect()
		if (shown[0].querySelectorAll("text").length < 3 || shown[0].querySelectorAll("path").length < 5) faults.push(figure.id + " is empty")
		if (11 * frame.width / shown[0].viewBox.baseVal.width < 10) faults.push(figure.id + " has text under 10 pixels")
		// The second stands for a reader whose font is wider than the one asked for.
		for (const font of ["", "monospace"]) {
			shown[0].style.fontFamily = font
			const texts = [...shown[0].querySelectorAll("text")].map(text => ({says: text.textContent, box: text.getBoundingClientRect()}))
			texts.forEach(({says, box}, i) => {
				if (box.left < frame.left - 1 || box.right > frame.right + 1 || box.top < frame.top - 1 || box.bottom > frame.bottom + 1)
					faults.push(figure.id + " cuts off " + says)
				for (const other of texts.slice(0, i))
					if (Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left) > 1 && Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top) > 4)
						faults.push(figure.id + " has " + says + " over " + other.says)
			})
		}
	}
	for (const table of [...document.querySelectorAll("table")].filter(table => table.checkVisibility())) {
		const name = table.closest(".table").id, frame = table.parentNode
		if (frame.scrollWidth > frame.clientWidth + 1) faults.push(name + " is cut off")
		// Whatever could scroll is scrolled, to see whether a column then covers another.
		frame.scrollLeft = frame.scrollWidth
		for (const row of [...table.rows].filter(row => row.checkVisibility())) {
			const cells = [...row.cells].map(cell => cell.getBoundingClientRect())
			for (const [i, cell] of [...row.cells].entries()) {
				const text = document.createRange()
				text.selectNodeContents(cell)
				const box = text.getBoundingClientRect()
				if (cells.some((other, j) => j != i && Math.min(box.right, other.right) - Math.max(box.left, other.left) > 1 && Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top) > 4))
					faults.push(name + " covers " + cell.innerText)
			}
		}
	}
	return {
		firstScreen: [...document.querySelectorAll(".lead")].filter(p => p.getBoundingClientRect().bottom <= innerHeight).map(p => p.innerText).join(" "),
		title: document.querySelector("h1").innerText, faults,
		figures: [...document.querySelectorAll("figure")].map(figure => figure.id.replace("figure-", "")),
		tables: Object.fromEntries([...document.querySelectorAll(".table")].map(table => [table.id.replace("table-", ""), table.innerText])),
	}
})()`

func TestEveryKindOfReportOpensInABrowser(t *testing.T) {
	browser := newBrowser(t)
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("usual.yaml", []byte("{}"), 0o666))
	require.NoError(t, os.WriteFile("a-rather-long-name-for-an-arm-of-lps.yaml", []byte("strategyTemplate: lp"), 0o666))

	for _, page := range pages {
		t.Run(page.file, func(t *testing.T) {
			args := append(strings.Fields(page.command), "--json")
			if !strings.Contains(page.command, "--results") {
				args = append(args, "--set", "clades=1", "--set", "golemsPerClade=2", "--set", "name="+hostileName)
			}
			var stdout bytes.Buffer
			require.Zero(t, commands.Execute(t.Context(), args, &stdout, io.Discard))
			path, err := filepath.Abs(page.file)
			require.NoError(t, err)

			for _, width := range []int64{1280, 390, 360} {
				found, traffic := browser.open(t, "file://"+path, width)
				assert.Equal(t, []string{"request for file://" + path}, traffic)
				assert.Empty(t, found.Faults, "at %d pixels", width)
				assert.Equal(t, page.figures, found.Figures)
				assert.NotEmpty(t, found.FirstScreen, "at %d pixels", width)
				if strings.Contains(page.command, "synthetic:null") {
					assert.Contains(t, found.FirstScreen, "Nobody beat cash", "at %d pixels", width)
				}
				assert.Contains(t, strings.Fields(found.Tables[page.table]), threeDigits(*numberAt(t, stdout.Bytes(), page.path)))
				assert.Regexp(t, "[0-9a-f]{64}", found.Tables["provenance"])
				if !strings.HasPrefix(page.command, "montecarlo") {
					assert.Equal(t, hostileName, found.Title)
				}
			}
		})
	}

	t.Run("the watch on tables", func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "pinned.html")
		require.NoError(t, os.WriteFile(path, []byte(`<h1></h1><div class="table" id="t"><div style="overflow:auto"><table style="white-space:nowrap"><tr>`+
			`<th style="position:sticky;left:0">A name that is pinned`+strings.Repeat("<td>-0.0822", 12)), 0o666))
		found, _ := browser.open(t, "file://"+path, 360)
		assert.Subset(t, found.Faults, []string{"t is cut off", "t covers -0.0822"})
	})

	t.Run("the watch on requests and errors", func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "noisy.html")
		require.NoError(t, os.WriteFile(path, []byte(`<h1></h1><img src="absent.png"><script>console.error(1)</script>`), 0o666))
		found, traffic := browser.open(t, "file://"+path, 360)
		assert.Subset(t, traffic, []string{"request for file://" + filepath.Join(filepath.Dir(path), "absent.png"), "console error"})
		assert.Contains(t, found.Faults, "text became markup")
	})
}

func threeDigits(x float64) string {
	return strconv.FormatFloat(x, 'f', min(4, max(0, 2-int(math.Floor(math.Log10(math.Abs(x)))))), 64)
}

// numberAt follows a path such as runs.0.digest.
func numberAt(t *testing.T, value json.RawMessage, path string) (number *float64) {
	for step := range strings.SplitSeq(path, ".") {
		var object map[string]json.RawMessage
		var list []json.RawMessage
		if index, err := strconv.Atoi(step); err == nil {
			require.NoError(t, json.Unmarshal(value, &list))
			value = list[index]
		} else {
			require.NoError(t, json.Unmarshal(value, &object))
			value = object[step]
		}
	}
	require.NoError(t, json.Unmarshal(value, &number))
	require.NotNil(t, number, path)
	return number
}

type browser struct{ context.Context }

func newBrowser(t *testing.T) browser {
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("chromium is not installed")
	}
	require.NoError(t, err)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stop := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	require.NoError(t, chromedp.Do(ctx))
	return browser{ctx}
}

// open looks at a page in a tab of its own, and lists its requests and all that it says on the console.
func (b browser) open(t *testing.T, url string, width int64) (found seen, traffic []string) {
	tab, closeTab := chromedp.NewContext(b)
	defer closeTab()
	require.NoError(t, chromedp.Do(tab, chromedp.EmulateViewport(width, shortScreen)))
	var mutex sync.Mutex
	var heard []string
	require.NoError(t, chromedp.Listen(tab, func(event any) {
		mutex.Lock()
		defer mutex.Unlock()
		switch e := event.(type) {
		case *network.EventRequestWillBeSent:
			heard = append(heard, "request for "+e.Request.URL)
		case *runtime.EventConsoleAPICalled:
			heard = append(heard, "console "+string(e.Type))
		case *runtime.EventExceptionThrown:
			heard = append(heard, e.ExceptionDetails.Text)
		case *log.EventEntryAdded:
			heard = append(heard, e.Entry.Text)
		}
	}))
	require.NoError(t, chromedp.Do(tab, chromedp.Navigate(url)))
	found, err := chromedp.Run(tab, chromedp.Evaluate[seen](lookScript))
	require.NoError(t, err)
	mutex.Lock()
	defer mutex.Unlock()
	return found, append(traffic, heard...)
}

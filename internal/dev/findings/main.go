// Findings runs the experiments behind docs/findings.md with the bardo command line, and
// rewrites that page's tables and figures. It is what make findings runs, and it resumes.
package main

import (
	"flag"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"time"
)

// A part is a table of the page, which stands between <!--name--> and <!--end-->, or else a figure's file.
type part struct {
	name       string
	make       func(*lab) string
	needsTapes bool
}

// The cheap parts come first.
var parts = []part{
	{name: "known", make: knownAnswers},
	{name: "thesis", make: defaultThesis},
	{name: "controls", make: controls},
	{name: "life", make: lifeCycle},
	{name: "capture", make: capture},
	{name: "mechanisms", make: mechanisms},
	{name: "gauntlet", make: failedScenarios},
	{name: "crowd", make: crowd},
	{name: "capacity.svg", make: capacityCurves},
	{name: "sweeps", make: sweeps},
	{name: "tapes", make: realTapes, needsTapes: true},
	{name: "map.svg", make: tunedMap},
	{name: "forgetting", make: dyingAgainstForgetting},
	{name: "causes", make: mapCauses},
	{name: "death", make: deathAlone},
	{name: "disinherited", make: disinherited},
}

func main() {
	l := &lab{adapt: func(args []string) []string { return args }}
	flag.StringVar(&l.bardo, "bardo", "bin/bardo", "the `program`")
	flag.StringVar(&l.learner, "learner", "bin/learner", "the `program` built from examples/learner")
	flag.StringVar(&l.experiments, "experiments", "experiments", "the `folder` of the designs")
	flag.StringVar(&l.out, "out", "eval-results/findings", "the `folder` for the results")
	flag.StringVar(&l.data, "data", "", "a `folder` with "+binanceFiles+" and "+poolFiles+"; without it the table of real tapes is left as it is")
	flag.Parse()
	for _, path := range []*string{&l.bardo, &l.learner, &l.experiments, &l.out} {
		*path = must(filepath.Abs(*path))
	}
	log.SetFlags(0)
	start := time.Now()
	l.rewrite("docs")
	log.Printf("This took %v, and %v of CPU time. The results are in %s.", time.Since(start).Round(time.Second), l.cpu.Round(time.Second), l.out)
}

// rewrite saves each part as soon as it is made.
func (l *lab) rewrite(docs string) {
	check(os.MkdirAll(l.out, 0o777))
	for _, p := range parts {
		if p.needsTapes && l.data == "" {
			log.Printf("There is no DATA, so the table %q is left as it is.", p.name)
			continue
		}
		file, text := filepath.Join(docs, p.name), p.make(l)
		if filepath.Ext(file) == "" {
			file = filepath.Join(docs, "findings.md")
			page, place := string(must(os.ReadFile(file))), regexp.MustCompile(`(?s)<!--`+p.name+`-->.*?<!--end-->`)
			if !place.MatchString(page) {
				log.Fatalf("%s has no place for the table %q", file, p.name)
			}
			text = place.ReplaceAllLiteralString(page, "<!--"+p.name+"-->\n"+text+"\n<!--end-->")
		}
		check(os.WriteFile(file, []byte(text), 0o666))
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

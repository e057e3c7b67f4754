// Calibrate checks verdicts against whole simulated experiments, and exits 1 if a count is
// out of its band. It counts the money verdict's false alarms, also after tuning. With -sharpe it counts those
// of the Sharpe test instead, and checks that the test finds a planted handicap as often as
// the power calculation says.
//
// # The money verdict
//
// Experiment s, from 1 to 400, has the seed s, and its second arm the agentSeed s + 1,000,000. A false alarm is
// a verdict of better, cheaper or worse. Most experiments must be testable.
//
// # Searches
//
// These tune arm 6, and -tuning runs them alone. The first two have one seat, runs of 10 days, 6 trials,
// 3 training markets and 10 held out.
//
//   - On 50 seeds, two searches with an edge of 1 differ only in agentSeed. Their winners must not be told apart too often.
//   - On 20 seeds of synthetic:null, a search chooses among Golems that trade at random about equally often. The winner's
//     lead must be significant at 0.01 in training, and not when held out. The usual space would not
//     do here, since a Golem that thinks less really pays less.
//   - One search of the usual space on synthetic:shifting has two seats, 30 days, 16 trials, 4 markets and 12 held
//     out. Its winner must make at least what the usual settings do, held out.
//
// # The Sharpe test
//
// This study uses model version 1, whose Golems trade even without an edge, and takes about six minutes of CPU time. An
// experiment is ten pairs of 30-day runs on synthetic:base, judged as bardo compare judges them. False alarms
// must lie in the central 99% of a binomial count with a chance of 5%.
//
// For power, one arm pays more upkeep and shares the control's luck. Its true d_z is estimated on other seeds, and
// the band allows for the error of that estimate. The handicap is the one whose power was nearest to a half in a pilot,
// which -pilot repeats, since a wrong calculation shows most there. The seeds, the handicap and the bands were fixed beforehand.
//
// The two counts share their control runs, so they are not independent. A false-alarm rate of 10%, or a power that
// is off by 15 points, would leave its band about nine times in ten. An error of half that size would usually pass.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
)

// The three sets share no seed, so neither the choice of the handicap nor its
// estimate is fitted to the experiments that are counted.
var (
	counted   = seeds{1, 400}
	reference = seeds{1001, 200}
	pilot     = seeds{2001, 15}
)

var (
	twin        = rival{reseeded: true}
	falseAlarms = band{10, 32}
	// handicapped is the candidate whose power in the pilot was nearest to a half.
	handicapped = rival{extraUpkeep: 1}
	candidates  = []rival{{extraUpkeep: 0.25}, {extraUpkeep: 0.5}, {extraUpkeep: 1}, {extraUpkeep: 2}}
)

func main() {
	log.SetFlags(0)
	sharpe := flag.Bool("sharpe", false, "calibrate the Sharpe test and its power instead, on model version 1")
	piloting := flag.Bool("pilot", false, "measure the candidates for that test's handicap instead")
	tuning := flag.Bool("tuning", false, "check only the searches")
	flag.Parse()
	run := func(ctx context.Context, w io.Writer) error {
		return errors.Join(calibrateMoney(ctx, w, counted), calibrateTuning(ctx, w))
	}
	switch {
	case *piloting:
		run = tryCandidates
	case *sharpe:
		run = calibrate
	case *tuning:
		run = calibrateTuning
	}
	if err := run(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func tryCandidates(ctx context.Context, w io.Writer) error {
	studies, err := pilot.run(ctx, candidates...)
	if err != nil {
		return err
	}
	for i, s := range studies {
		if _, err := describe(w, candidates[i], pilot, s); err != nil {
			return err
		}
	}
	return nil
}

// describe prints a handicap's effect, and the power that follows from it.
func describe(w io.Writer, r rival, from seeds, s study) (effect, error) {
	e, err := estimate(s.differences())
	if err != nil {
		return e, err
	}
	p, err := power(e.d)
	fmt.Fprintf(w, "Upkeep +%g USDC a day, %v: %v; power %.3f\n", r.extraUpkeep, from, e, p)
	return e, err
}

func calibrate(ctx context.Context, w io.Writer) error {
	studies, err := reference.run(ctx, handicapped)
	if err != nil {
		return err
	}
	e, err := describe(w, handicapped, reference, studies[0])
	if err != nil {
		return err
	}
	predicted, err := e.predict(counted.count)
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "On %v, false alarms must number %v, and detections %v.\n", counted, falseAlarms, predicted)
	if studies, err = counted.run(ctx, twin, handicapped); err != nil {
		return err
	}
	return errors.Join(judge(w, "False alarms", studies[0], falseAlarms), judge(w, "Detections", studies[1], predicted))
}

// judge prints a study's rejections, and fails unless they are within the band.
func judge(w io.Writer, name string, s study, b band) error {
	e, err := estimate(s.differences())
	if err != nil {
		return err
	}
	n, forRival := s.rejections()
	fmt.Fprintf(w, "%s: %d of %d, of which %d found the control worse; %v\n", name, n, len(s), forRival, e)
	if !b.holds(n) {
		return fmt.Errorf("%s: %d is outside the band of %v", name, n, b)
	}
	return nil
}

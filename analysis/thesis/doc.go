// Package thesis draws conclusions from the runs of the 2×2×2 experiment: do
// mortal trading agents, called Golems, beat immortal ones?
//
// The experiment switches three factors on and off: mortality; the Daimon, which
// gives a Golem moods; and memory services, which pass knowledge between Golems.
// Each of the eight combinations is an arm. Arm 0, Baseline, has none of them and
// arm 7, Full Bardo, has all three. Arms are compared on money first, and then on six
// dimensions, pairing the runs that met the same market.
//
// JudgeMoney, Ablate and Compare pair named arms with one control in the same way.
//
// A figure that the runs leave undefined is nil, and null in JSON. Differences that vary only by
// floating-point rounding count as equal. Returns are daily, simple and net of all costs, and
// a Sharpe or Sortino ratio is shown times √365 unless its field says otherwise.
//
// # Families of tests
//
// Benjamini–Hochberg adjusts each of these by itself:
//
//   - A money verdict's two leads; its two arms' profits of one kind; the eight arms' earnings of one kind.
//   - A tally's six dimensions; the same against one control, on noise, or for the interaction of two mechanisms.
//   - The seven factorial effects on one dimension.
//   - One figure over the mechanisms of an ablation, or the arms of a comparison.
//   - The four parts of a lead in profit; the two tests against one yardstick; the two Baldwin speedups.
//   - The 168 pairwise comparisons. The twelve behind the tallies count among them, but show their tally's adjustment.
//
// # Departures from the designers' methods
//
// Bardo's designers specified this experiment. Their field names are kept, but some of their methods would mislead.
//
// On verdicts:
//
//   - Their verdict is the tally of arm 7 against arm 0. Here money leads, since mortals could win the tally
//     while every arm lost money, and arm 6 is a second rival, since arm 0 differs in three factors.
//   - Three wins are weak support only with at most one loss: three of each favour neither side.
//   - The winner is the better arm, and not the larger. Otherwise winning all six would score 4–2.
//   - An ablation's verdicts overlap in their design. Here the first that fits stands, harmful first, on adjusted p.
//   - An interaction is AB − A − B + neither. Measured against the better mechanism alone, two effects that simply add would seem to interact.
//
// On tests:
//
//   - Tests are paired, and factorial effects are contrasts within each unit, or the shared market would count as noise.
//   - Repetitions use fresh markets or separate windows where they can, and otherwise narrow the Scope.
//   - Each arm has 34 runs. They took 34 pairs to mean 17 runs an arm, and gave the factorial 10, which has too little power.
//   - They have one family of 48 tests, which counts arms × metrics and not comparisons.
//   - Robustness needs an interval above 0 in three of six cells. Their nine tags overlap, so with a
//     ratio above 0 in any three, no skill at all would pass three times in four.
//
// On overfitting:
//
//   - DSR is a probability, as published, with z beside it. Its kurtosis is raw, since excess kurtosis understates
//     the variance. It counts days and not ticks, or 60 days would prove almost any Sharpe ratio.
//   - The expected best Sharpe ratio scales with the trials' spread. From their number alone it has the wrong units, and is undefined for one trial.
//   - PBO compares arms and not runs, or lucky markets would win and PBO would look low. A winner at the median
//     counts as overfit, or identical columns would have a PBO of 0.
//   - A Sharpe ratio of 0 or less is itself the GT-Score, or two negative factors would let a loser outscore a winner.
//
// On descriptions:
//
//   - ADF tests for a unit root, and not for a decline. Granger shows prediction and not cause, since a third
//     series can lead both. PELT only describes, since one steady decline also comes out as several segments.
//   - Diversity is a distance between agents, and not the entropy of actions: identical agents that toss coins have the most entropy.
//
// On kill switches:
//
//   - Three immortal wins in a row also need a significant loss overall, since 34 tosses of a coin nearly always have such a streak.
//   - Bloodstains are judged against Golems without them, and not against a bar of 30%, since most successors outlive their parent unwarned.
//   - A mechanism goes when its interval of d_z ends below 0.3. An estimate under 0.1 would, with ten pairs, discard a true 0.3 one time in four.
//   - Sharpe ratios are compared by a test, and not by a margin of 5%, which means nothing near 0 or below it.
//   - The bar for DSR is 0.5 and not 0, since it is a probability.
//   - The Daimon is tried on the experiment's own runs, which are paired, and longer than their 14 days.
package thesis

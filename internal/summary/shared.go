package summary

// A report words its figures as the terminal does.
var (
	Number, Signed, Score, WholeOrNumber = number, signed, score, wholeOrNumber
	Percent, FinePercent, Probability    = percent, finePercent, probability
	Interval, Count, Length              = interval, count[int], length
	Labels, Dimensions                   = labels, dimensions
	Units, Scope, Result, Labelled       = units, scope, result, labelled
	Limits, Status, Passed               = limits, status, passed
	VerdictCell, PairedNote              = verdictCell, pairedNote
	SweepChoice                          = sweepChoice
	Spaced                               = spaced[string]
)

// The labels and note of a paired table.
const GainLabel, ScoreLabel, CostLabel, FiguresNote = gainLabel, scoreLabel, costLabel, figuresNote

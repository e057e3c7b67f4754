package calculator

import "github.com/bardo-sim/bardo/analysis"

type powerInput struct {
	Design analysis.Sampling `json:"design" oneof:"paired two_sample"`
	D      float64           `json:"d"`
	Alpha  float64           `json:"alpha"`
	N      int               `json:"n" max:"16000000"`
}

type powerOutput struct {
	Power float64 `json:"power"`
}

func power(in powerInput) (powerOutput, error) {
	p, err := analysis.Power(in.Design, in.D, in.Alpha, in.N)
	return powerOutput{p}, err
}

type sampleSizeInput struct {
	Design analysis.Sampling `json:"design" oneof:"paired two_sample"`
	D      float64           `json:"d"`
	Alpha  float64           `json:"alpha"`
	Target float64           `json:"target_power"`
}

type sampleSizeOutput struct {
	N     int     `json:"n"`
	Power float64 `json:"achieved_power"`
}

func sampleSize(in sampleSizeInput) (sampleSizeOutput, error) {
	n, err := analysis.SampleSize(in.Design, in.D, in.Alpha, in.Target)
	if err != nil {
		return sampleSizeOutput{}, err
	}
	p, err := analysis.Power(in.Design, in.D, in.Alpha, n)
	return sampleSizeOutput{n, p}, err
}

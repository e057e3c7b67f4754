package imagination

// Params switch each way of imagining on or off, and tune them.
type Params struct {
	Counterfactuals  bool `json:"counterfactuals" source:"spec" doc:"Replay its own trades with one thing changed"`
	Hindsight        bool `json:"hindsight" source:"spec" doc:"Find the target that a failed trade would have met"`
	Regret           bool `json:"regret" source:"spec" doc:"Price the portfolio under four attacks"`
	Combinational    bool `json:"combinational" source:"spec" doc:"Cross parts of two rules"`
	Exploratory      bool `json:"exploratory" source:"spec" doc:"Move a condition until its rule stops paying"`
	Transformational bool `json:"transformational" source:"spec" doc:"Invert a rule, or bring in an unused probe"`
	Bisociation      bool `json:"bisociation" source:"spec" doc:"Cross rules of opposite conditions"`
	Blending         bool `json:"blending" source:"spec" doc:"Carry a rule between spot trading and liquidity"`
	Scenarios        bool `json:"scenarios" source:"spec" doc:"Run the playbook on markets that have not happened"`
	Threats          bool `json:"threats" source:"spec" doc:"Rehearse known disasters"`
	Trajectories     bool `json:"trajectories" source:"spec" doc:"Learn a causal graph, and follow it forward"`
	Random           bool `json:"random" source:"assumed" doc:"A control: replace each hypothesis with a random one, at the same cost"`

	Effort              int     `json:"effort" min:"0" max:"24" source:"assumed" doc:"Acts of imagination in a Thriving Golem's dream; later phases have fewer"`
	CreativeFloor       float64 `json:"creativeFloor" min:"0" max:"1" source:"spec" doc:"Least share of the effort that is creative, in any mood"`
	CreativeTemperature float64 `json:"creativeTemperature" min:"0" max:"1" source:"spec" doc:"Chance that creation starts from any rule, and not the better of two"`
	AnalyticTemperature float64 `json:"analyticTemperature" min:"0" max:"1" source:"spec" doc:"The same for choosing a trade to replay"`

	Plausibility   float64 `json:"plausibility" min:"0" max:"1" source:"spec" doc:"How far a scenario's plausibility weighs the confidence of what it proposes"`
	HindsightExits bool    `json:"hindsightExits" source:"assumed" doc:"Hindsight always proposes an exit, even where the target came within minutes"`
}

// DefaultParams switches everything on but the control.
func DefaultParams() Params {
	return Params{
		Counterfactuals: true, Hindsight: true, Regret: true,
		Combinational: true, Exploratory: true, Transformational: true, Bisociation: true, Blending: true,
		Scenarios: true, Threats: true, Trajectories: true,
		Effort: 14, CreativeFloor: 0.2, CreativeTemperature: 0.9, AnalyticTemperature: 0.4,
	}
}

package thesis

// Factorial is the whole 2×2×2 analysis.
type Factorial struct {
	ExperimentID string `json:"experimentId"`
	// Configurations are the eight arms, in order of index.
	Configurations []Configuration `json:"configurations"`
	// PairwiseComparisons are 28 pairs of arms on six dimensions.
	PairwiseComparisons []Comparison `json:"pairwiseComparisons"`
	// MainEffects and Interactions are those on the Sharpe ratio.
	MainEffects  MainEffects  `json:"mainEffects"`
	Interactions Interactions `json:"interactions"`
	// ByMetric has one entry for each dimension.
	ByMetric      []Decomposition `json:"byMetric"`
	ThesisVerdict Verdict         `json:"thesisVerdict"`
}

// Configuration is one arm and its results.
type Configuration struct {
	ConfigIndex    int                    `json:"configIndex"`
	Name           string                 `json:"name"`
	Mortality      bool                   `json:"mortality"`
	Daimon         bool                   `json:"daimon"`
	MemoryServices bool                   `json:"memoryServices"`
	Runs           int                    `json:"runs"`
	Metrics        map[Dimension]Estimate `json:"metrics"`
}

// MainEffects are the effects of switching each factor on.
type MainEffects struct {
	Mortality      Contrast `json:"mortality"`
	Daimon         Contrast `json:"daimon"`
	MemoryServices Contrast `json:"memoryServices"`
}

// Interactions say how far each factor's effect depends on the others.
type Interactions struct {
	MortalityXDaimon Contrast `json:"mortalityXDaimon"`
	MortalityXMemory Contrast `json:"mortalityXMemory"`
	DaimonXMemory    Contrast `json:"daimonXMemory"`
	ThreeWay         Contrast `json:"threeWay"`
}

func (e *experiment) factorial(design Design, verdict Verdict) Factorial {
	f := Factorial{ExperimentID: design.ExperimentID, PairwiseComparisons: e.compareAll(design), ThesisVerdict: verdict}
	for _, a := range e {
		f.Configurations = append(f.Configurations, a.configuration())
	}
	for _, dimension := range dimensions {
		d := e.decompose(dimension.name, dimension.read, design.Alpha)
		f.ByMetric = append(f.ByMetric, d)
		if c := d.Contrasts; d.Metric == SharpeRatio {
			f.MainEffects = MainEffects{c[0], c[1], c[2]}
			f.Interactions = Interactions{c[3], c[4], c[5], c[6]}
		}
	}
	return f
}

func (a arm) configuration() Configuration {
	c := Configuration{
		ConfigIndex: a.index, Name: a.name,
		Mortality: a.mortality, Daimon: a.daimon, MemoryServices: a.memory,
		Runs: len(a.runs), Metrics: map[Dimension]Estimate{},
	}
	for _, dimension := range dimensions {
		c.Metrics[dimension.name] = a.observe(dimension.read).estimate()
	}
	return c
}

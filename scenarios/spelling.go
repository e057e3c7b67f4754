package scenarios

import "github.com/bardo-sim/bardo/internal/base/schema"

// spellings are the names that Bardo's specifications have for some keys.
var spellings = [...]struct{ theirs, ours string }{
	{"phage.enabled", "mortalConfig.phages"},
	{"demurrage.enabled", "mortalConfig.knowledgeDemurrage"},
	{"stochastic.enabled", "mortalConfig.stochasticMortality"},
	{"allowReplication", "mortalConfig.replicants"},
	{"dreamUrgency.emotionalLoadWeight", "model.dreams.emotionalWeight"},
}

// mortalKeys are what the specifications' "immortal: true" switches off.
var mortalKeys = [...]string{"economicMortality", "epistemicMortality", "stochasticMortality", "knowledgeDemurrage"}

// respell returns the key that a name stands for.
func respell(name string) string {
	for _, s := range spellings {
		if name == s.theirs || name == "mortalConfig."+s.theirs {
			return s.ours
		}
	}
	return name
}

// appendRespelt appends a layer, and then as settings whatever it had under those names, at its top or under mortalConfig.
func appendRespelt(layers []schema.Layer, layer schema.Layer) ([]schema.Layer, error) {
	var respelt []schema.Layer
	for _, block := range [...]string{"", "mortalConfig."} {
		for _, s := range spellings {
			if value, origin, found := layer.Take(block + s.theirs); found {
				respelt = append(respelt, schema.Setting(origin, s.ours, value))
			}
		}
		value, origin, found := layer.Take(block + "immortal")
		if !found {
			continue
		}
		var flag struct {
			Immortal bool `json:"immortal"`
		}
		if _, err := schema.Apply(&flag, schema.Setting(origin, "immortal", value)); err != nil {
			return nil, err
		}
		for _, key := range mortalKeys {
			if flag.Immortal {
				respelt = append(respelt, schema.Setting(origin, "mortalConfig."+key, "false"))
			} else {
				// This undoes an earlier layer's "true", and leaves the layer free to switch a clock off.
				layers = append(layers, schema.Setting(origin, "mortalConfig."+key, "true"))
			}
		}
	}
	return append(append(layers, layer), respelt...), nil
}

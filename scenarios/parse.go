package scenarios

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/market"
)

const (
	maxConfigBytes = 256 << 10
	// fileRepetitions is the default of the experiment file format.
	fileRepetitions = 10
)

// Setting overrides one key of a configuration.
type Setting struct {
	// Key joins nested names with dots, as in market.volatility.
	Key string
	// Value is taken as it stands for a key that holds text, and otherwise read as YAML.
	Value string
	// Origin is what an error calls the setting, such as the name of a flag.
	Origin string
	// Default puts it under the files, and not over them.
	Default bool
}

// ParseConfig reads a YAML or JSON file, which errors call by the given name,
// lays the settings over it, and validates the result. The file may be nil.
// Absent keys are as in DefaultConfig, except that a file's repetitions are 10.
func ParseConfig(name string, file io.Reader, settings ...Setting) (Config, error) {
	if file == nil {
		return ParseFiles(nil, settings...)
	}
	return ParseFiles([]File{{name, file}}, settings...)
}

// File is a configuration file, and the name that errors call it by.
type File struct {
	Name string
	Text io.Reader
}

// ParseFiles is ParseConfig for any number of files, each laid over those before it.
func ParseFiles(files []File, settings ...Setting) (Config, error) {
	defaults := DefaultConfig()
	var layers []schema.Layer
	for _, file := range files {
		layer, err := readLayer(file.Name, file.Text)
		if err != nil {
			return Config{}, err
		}
		if block, ok := layer.Cut("sweep"); ok {
			if defaults.request, err = readSweepRequest(block); err != nil {
				return Config{}, err
			}
		}
		if block, ok := layer.Cut("tune"); ok {
			if defaults.search, err = readSearchRequest(block); err != nil {
				return Config{}, err
			}
		}
		defaults.Repetitions = fileRepetitions
		if layers, err = appendRespelt(layers, layer); err != nil {
			return Config{}, err
		}
	}
	for _, s := range settings {
		var err error
		if layer := schema.Setting(cmp.Or(s.Origin, "setting"), s.Key, s.Value); s.Default {
			layers = slices.Insert(layers, 0, layer)
		} else if layers, err = appendRespelt(layers, layer); err != nil {
			return Config{}, err
		}
	}

	// The defaults under market depend on the tape, and those under model on its version. Any layer may name either.
	first := defaults
	if _, err := schema.Apply(&first, layers...); err != nil {
		return Config{}, err
	}
	preset, ok := market.Preset(first.presetName())
	if !ok || !first.Synthetic() {
		preset, _ = market.Preset(defaults.presetName())
	}
	config := defaults
	config.Market, config.Model = new(preset), agents.ParamsOf(first.ModelVersion)
	origins, err := schema.Apply(&config, layers...)
	if err != nil {
		return Config{}, err
	}
	if *config.Market == preset {
		config.Market = nil
	}
	config.origins, config.Mind = origins, config.Mind.resolved()
	return config, config.validateKeys()
}

func readLayer(name string, file io.Reader) (schema.Layer, error) {
	data, err := io.ReadAll(io.LimitReader(file, maxConfigBytes+1))
	if err != nil {
		return schema.Layer{}, fmt.Errorf("cannot read the configuration: %w", err)
	}
	if len(data) > maxConfigBytes {
		return schema.Layer{}, fmt.Errorf("%s is larger than %d KiB, the limit for a configuration file", name, maxConfigBytes>>10)
	}
	return schema.File(name, data)
}

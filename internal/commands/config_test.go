package commands

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/scenarios"
)

// printed runs a command that must succeed, and returns its standard output.
func printed(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	require.Zero(t, Execute(t.Context(), args, &stdout, &stderr), stderr.String())
	return stdout.String()
}

// schemaValidator checks YAML or JSON against what bardo config --schema prints, which
// compiling has checked against its draft.
func schemaValidator(t *testing.T) func(text string) error {
	t.Helper()
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(printed(t, "config", "--schema")))
	require.NoError(t, err)
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("bardo.schema.json", document))
	compiled, err := compiler.Compile("bardo.schema.json")
	require.NoError(t, err)
	return func(text string) error {
		// The YAML reader would take JSON's 1e-8 for text.
		asJSON := []byte(text)
		if !json.Valid(asJSON) {
			asJSON, err = yaml.YAMLToJSON(asJSON)
			require.NoError(t, err)
		}
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(asJSON))
		require.NoError(t, err)
		return compiled.Validate(value)
	}
}

func TestEveryExperimentLoadsAndFitsTheSchema(t *testing.T) {
	validate := schemaValidator(t)
	paths, err := filepath.Glob("../../experiments/*.yaml")
	require.NoError(t, err)
	require.Contains(t, paths, filepath.FromSlash("../../experiments/thesis-factorial.yaml"))
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.NoError(t, validate(string(text)), path)
		assert.NoError(t, validate(printed(t, "config", "--config", path)), path)
		assert.NoError(t, validate(printed(t, "config", "--config", path, "--json")), path)
	}
}

func TestTheSweepOfAssumptionsHasEveryAssumedNumberOfTheModel(t *testing.T) {
	var assumed []string
	var collect func(path string, key *schema.JSONSchema)
	collect = func(path string, key *schema.JSONSchema) {
		number, _ := strconv.ParseFloat(string(key.Default), 64)
		if number != 0 && strings.HasSuffix(key.Description, "assumed)") && !strings.HasPrefix(key.Description, "Version 1 only") {
			assumed = append(assumed, path)
		}
		for name, inner := range key.Properties {
			collect(path+"."+name, inner)
		}
	}
	collect("model", schema.Describe("", scenarios.DefaultConfig().Resolved()).Properties["model"])
	file, err := os.ReadFile("../../experiments/sweep-assumptions.yaml")
	require.NoError(t, err)
	assert.ElementsMatch(t, assumed, regexp.MustCompile(`\bmodel\.[\w.]+`).FindAllString(string(file), -1))
}

func TestTheThesisFileIsTheDefaultThesisAndCanTakeANode(t *testing.T) {
	file, err := os.ReadFile("../../experiments/thesis-factorial.yaml")
	require.NoError(t, err)
	config, err := scenarios.ParseConfig("", bytes.NewReader(file), scenarios.Setting{Key: "mirageConfig.rpcEndpoint", Value: "ws://node.invalid"})
	require.NoError(t, err)
	assert.True(t, config.Fetches())
	config.ExperimentID, config.Name, config.Description, config.MirageConfig = "", "", "", nil
	assert.Empty(t, schema.Differences(scenarios.DefaultConfig().Resolved(), config.Resolved()))
}

func TestTheSchemaAndTheProgramAgree(t *testing.T) {
	validate := schemaValidator(t)
	for text, valid := range map[string]bool{
		"{}": true, "market:": true, "name:": true, "agentSeed: null": true, "seed: 18446744073709551615": true,
		"alpha: 0.5": true, "repetitions: 1": true, "regimeFilter: [high_gas]": true, "tape: eth.parquet": true,
		"mirageConfig: {anvilPort: 9000}": true, "model: {phages: {penalty: 0.1}}": true, "strategyTemplate: lp": true,

		"repetitons: 3": false, "model: {phages: {penality: 0.1}}": false, "repetitions: 0": false, "repetitions: 2.5": false,
		"alpha: 0.6": false, "alpha: null": false, "seed: -1": false, "chain: solana": false, "chain:": false, "model: 3": false,
		"strategyTemplate: yolo": false, "regimeFilter: [stormy]": false, "playbook: buy": false, "allowCoarse: maybe": false,
		"market: {edgeProbe: moon}": false,
	} {
		_, err := scenarios.ParseConfig("", strings.NewReader(text))
		assert.Equal(t, valid, err == nil, "the program, on %s", text)
		assert.Equal(t, valid, validate(text) == nil, "the schema, on %s", text)
	}
}

func TestTheSchemaExplainsAKeyAndGivesAFilesDefault(t *testing.T) {
	keys := configSchema().Properties
	assert.Equal(t, "10", string(keys["repetitions"].Default))
	assert.Equal(t, "Runs of each arm (1 to 100000)", keys["repetitions"].Description)
	assert.Nil(t, keys["market"].Properties["volatility"].Default, "it depends on the tape")
}

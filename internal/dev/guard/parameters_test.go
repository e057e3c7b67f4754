package guard

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/market"
)

// The manual lists no parameters, and sends its reader to bardo config, which prints these tags.
func TestEveryParameterHasAMeaningAndASource(t *testing.T) {
	var check func(path string, block reflect.Type)
	check = func(path string, block reflect.Type) {
		for field := range block.Fields() {
			key := path + "." + field.Tag.Get("json")
			if field.Type.Kind() == reflect.Struct {
				check(key, field.Type)
				continue
			}
			assert.NotEmpty(t, field.Tag.Get("doc"), "%s must say what it means", key)
			assert.Contains(t, []string{"spec", "assumed"}, field.Tag.Get("source"), "%s must say where it comes from", key)
		}
	}
	check("mortalConfig", reflect.TypeFor[agents.Mechanisms]())
	check("model", reflect.TypeFor[agents.Params]())
	check("market", reflect.TypeFor[market.Generator]())
}

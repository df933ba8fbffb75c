// Package exampleconfig is the docket.yaml of a small support desk, on which
// the demo and the tests run.
package exampleconfig

import (
	_ "embed"

	"github.com/docket/docket/pkg/config"
)

// YAML is the file as written.
//
//go:embed docket.yaml
var YAML []byte

// Load returns a fresh copy of the config, which the caller may change.
func Load() *config.Config {
	c, err := config.Parse("docket.yaml", YAML)
	if err != nil {
		panic(err)
	}
	return c
}

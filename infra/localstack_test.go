package infra_test

import (
	"os"
	"testing"

	"github.com/goccy/go-yaml"
)

func TestLocalStackIsToldToPassOverResourcesThatItLacks(t *testing.T) {
	var compose struct {
		Services map[string]struct{ Environment map[string]string }
	}
	text, err := os.ReadFile("../localstack/compose.yaml")
	if err == nil {
		err = yaml.Unmarshal(text, &compose)
	}
	if err != nil {
		t.Fatal(err)
	}
	if got := compose.Services["localstack"].Environment["CFN_IGNORE_UNSUPPORTED_RESOURCE_TYPES"]; got != "1" {
		t.Errorf("CFN_IGNORE_UNSUPPORTED_RESOURCE_TYPES is %q, so the dashboard could stop a deployment", got)
	}
}

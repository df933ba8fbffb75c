package client_test

import (
	"encoding/json"
	"errors"
	"os"
	"slices"
	"testing"

	"github.com/docket/docket/pkg/client"
)

// The Python and TypeScript packages are held to the same texts.
func TestAnErrorsTextCanShowThatAWriteWasCutShort(t *testing.T) {
	var texts struct{ CutShort, Refused []string }
	wantCode(t, json.Unmarshal(must(os.ReadFile("../../sdk/testdata/errors.json")), &texts), nil)
	for _, text := range slices.Concat(texts.CutShort, texts.Refused) {
		if got := client.WasCutShort(errors.New(text)); got != slices.Contains(texts.CutShort, text) {
			t.Errorf("WasCutShort(%q) = %t", text, got)
		}
	}
}

package harness_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/docket/docket/internal/test/testenv"
	"github.com/docket/docket/pkg/harness"
)

func TestDocketsOwnErrorCodesAreTheDocumentedOnes(t *testing.T) {
	inSource := testenv.StringConstants(t, "api")["api.Code"]
	page, err := os.ReadFile("../../docs/api.md")
	if err != nil || inSource == nil {
		t.Fatalf("found the codes %q, and reading the page gave %v", inSource, err)
	}
	_, section, _ := strings.Cut(string(page), "\n## Errors\n")
	section, _, _ = strings.Cut(section, "\n## ")
	var documented []string
	// A code has a cell of the table to itself, or else is a hyphenated word in the prose.
	for _, code := range regexp.MustCompile("\\| `([a-z-]+)` \\||`([a-z]+(?:-[a-z]+)+)`").FindAllStringSubmatch(section, -1) {
		documented = append(documented, code[1]+code[2])
	}
	if err := harness.ErrorCodeParity(documented, inSource).Err(); err != nil {
		t.Error(err)
	}
}

package harness_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/docket/docket/internal/testenv"
	"github.com/docket/docket/pkg/harness"
)

// matchesIn returns the first group of each match in the checkout's files that fit the glob.
func matchesIn(t *testing.T, glob, pattern string) (found []string) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(testenv.Root(), glob))
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(text, -1) {
			found = append(found, string(match[1]))
		}
	}
	if found == nil {
		t.Fatalf("nothing in %s matches %s", glob, pattern)
	}
	return found
}

func TestDocketsOwnErrorCodesAreTheDocumentedOnes(t *testing.T) {
	const constant = `\bErr\w+ +(?:docket\.)?Code = "([^"]+)"`
	inSource := append(matchesIn(t, "pkg/docket/*.go", constant), matchesIn(t, "pkg/api/*.go", constant)...)

	section := matchesIn(t, "docs/api.md", `(?s)\n## Errors\n(.*?)(?:\n## |$)`)[0]
	var documented []string
	// A code has a cell of the table to itself, or else is a hyphenated word in the prose.
	for _, code := range regexp.MustCompile("\\| `([a-z-]+)` \\||`([a-z]+(?:-[a-z]+)+)`").FindAllStringSubmatch(section, -1) {
		documented = append(documented, code[1]+code[2])
	}
	if err := harness.ErrorCodeParity(documented, inSource).Err(); err != nil {
		t.Error(err)
	}
}

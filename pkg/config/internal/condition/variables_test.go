package condition

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"cel.dev/cel-go/common/types"

	"github.com/docket/docket/internal/test/testenv"
	"github.com/docket/docket/pkg/harness"
)

func TestAConditionSeesExactlyTheDocumentedKeys(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", "config.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(page), "| Variable |")
	table, _, _ = strings.Cut(table, "\n\n")
	var documented, seen []string
	for _, row := range regexp.MustCompile("(?m)^\\| `(\\w+)`").FindAllStringSubmatch(table, -1) {
		documented = append(documented, row[1])
	}

	var compiler Compiler
	if err := compiler.Expression("true", Boolean).Check([]Tool{{Name: "t"}}, nil); err != nil {
		t.Fatal(err)
	}
	for _, variable := range compiler.byTool["t"].Variables() {
		if variable.Type().Kind() != types.TypeKind {
			seen = append(seen, variable.Name())
		}
	}
	if err := harness.ContextKeyParity(documented, seen).Err(); err != nil {
		t.Error(err)
	}
}

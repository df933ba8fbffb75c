package release_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/docket/docket/internal/test/testenv"
)

// upgrade applies the steps of CHANGELOG.md that the release's examples need.
var upgrade = strings.NewReplacer(".WithdrawOnCancel()", "")

// The release's examples are programs that follow its docs. They are built against today's packages, and their tests are run.
func TestTheProgramsOfTheReleaseWorkAfterTheUpgradeSteps(t *testing.T) {
	examples := filepath.Join(filepath.Dir(testenv.Tool(t, "release/docket")), "source", "examples")
	for _, program := range []string{"go-agent", "accounts-payable", "leave-request"} {
		folder := t.TempDir()
		check(t, os.CopyFS(folder, os.DirFS(filepath.Join(examples, program))))
		files, err := filepath.Glob(filepath.Join(folder, "*.go"))
		if check(t, err); len(files) == 0 {
			t.Fatalf("the release has no %s", program)
		}
		for _, name := range files {
			source, err := os.ReadFile(name)
			check(t, err)
			check(t, os.WriteFile(name, []byte(upgrade.Replace(string(source))), 0o600))
		}
		// Files that are named on the command line take their imports from the module of the working directory.
		if printed, err := exec.CommandContext(t.Context(), "go", append([]string{"test"}, files...)...).CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", program, err, printed)
		}
	}
}

package release_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/docket/docket/internal/test/testenv"
)

// The release's examples are programs that follow its docs. They are built against today's packages.
func TestTheProgramsOfTheReleaseStillBuild(t *testing.T) {
	source := filepath.Join(filepath.Dir(testenv.Tool(t, "release/docket")), "source")
	for _, program := range []string{"go-agent", "accounts-payable", "leave-request"} {
		files, err := filepath.Glob(filepath.Join(source, "examples", program, "*.go"))
		if check(t, err); len(files) == 0 {
			t.Fatalf("the release has no %s", program)
		}
		files = slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") })
		// Files that are named on the command line take their imports from the module of the working directory.
		build := exec.CommandContext(t.Context(), "go", append([]string{"build", "-o", os.DevNull}, files...)...)
		if printed, err := build.CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", program, err, printed)
		}
	}
}

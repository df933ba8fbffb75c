// Package testenv gives tests the real parts that they run against, all on
// loopback. `make test` installs them; plain `go test` skips what needs one.
package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// toolsEnv names the folder that scripts/tools installs into. Setting it asks
// for every test, so a missing tool is then a failure.
const toolsEnv = "DOCKET_TEST_TOOLS"

// Tool returns the path of something under the tools folder. It skips the test
// outside `make test`, and fails it if the tool was not installed.
func Tool(t testing.TB, path string) string {
	t.Helper()
	dir := os.Getenv(toolsEnv)
	if dir == "" {
		Skip(t, "it needs "+path+", which `make test` installs")
	}
	full := filepath.Join(dir, path)
	if _, err := os.Stat(full); err != nil {
		t.Fatalf("run `make tools`: %v", err)
	}
	return full
}

// Skip says that a test did not run, and why. In CI that is a failure.
func Skip(t testing.TB, why string) {
	t.Helper()
	if os.Getenv("CI") != "" && os.Getenv(toolsEnv) != "" {
		t.Fatal("CI may skip nothing, and this test DID NOT RUN: " + why)
	}
	t.Skip("DID NOT RUN: " + why)
}

// Root returns the root of the checkout.
func Root() string { return root }

// root is found as the test binary starts in its package's folder, since a test may then change folders.
var root = func() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.work")); err == nil {
			break
		}
	}
	return dir
}()

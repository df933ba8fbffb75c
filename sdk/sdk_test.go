// Package sdk_test runs the Python and TypeScript packages against a real `docket dev`.
package sdk_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/docket/docket/internal/test/testenv"
)

func TestPackages(t *testing.T) {
	python, openAI := testenv.Tool(t, "sdk-python/bin/python"), testenv.Tool(t, "sdk-openai/bin/python")
	binary, here := testenv.InstallDocket(t), filepath.Join(testenv.Root(), "sdk")
	// This is all that a test gets, so that no proxy or tracing setting takes it off loopback.
	env := []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "npm_config_update_notifier=false",
		"PYTHONPATH=" + filepath.Join(here, "python", "src"), "PYTHONDONTWRITEBYTECODE=1", "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1",
		"OPENAI_AGENTS_DISABLE_TRACING=1", "AWS_EC2_METADATA_DISABLED=true",
		"DOCKET_BINARY=" + binary, "DOCKET_TEST_CONFIG=" + filepath.Join(here, "testdata", "docket.yaml"),
	}
	typescript := buildTypeScript(t, env)

	for name, command := range map[string][]string{
		"python":     {python, "-m", "pytest", "-q", "-p", "no:cacheprovider", filepath.Join(here, "python", "tests")},
		"typescript": {"sh", "-c", "node --test --test-timeout=120000 test/*.test.js"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			run(t, typescript, env, command...)
		})
	}

	dev, agents := startDev(t, binary), filepath.Join(here, "python", "tests", "agents_under_test")
	t.Run("python openai agents with a redacting handoff", func(t *testing.T) {
		t.Parallel()
		run(t, agents, slices.Concat(env, dev.env), openAI, "redacted_handoff.py")
	})
	for name, command := range map[string][]string{
		"python langchain":       {python, filepath.Join(agents, "on_langchain.py")},
		"python langchain async": {python, filepath.Join(agents, "on_langchain.py"), "async"},
		"python openai agents":   {openAI, filepath.Join(agents, "on_openai.py")},
		"typescript langchain":   {"node", filepath.Join(typescript, "test", "agents", "on-langchain.js")},
		"typescript ai 6":        {"node", "--import", filepath.Join(typescript, "test", "agents", "with-ai-6.js"), filepath.Join(typescript, "test", "agents", "on-ai.js")},
		"typescript ai":          {"node", filepath.Join(typescript, "test", "agents", "on-ai.js")},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			testAdapter(t, newAgent(t, dev, env, command))
		})
	}
}

// buildTypeScript builds a copy of the package, beside its installed dependencies. The linter checks its types.
func buildTypeScript(t *testing.T, env []string) string {
	root := t.TempDir()
	dir := filepath.Join(root, "sdk", "typescript")
	check(t, os.MkdirAll(dir, 0o700))
	check(t, os.Symlink(filepath.Join(testenv.Root(), "docs"), filepath.Join(root, "docs")))
	check(t, os.Symlink(testenv.Tool(t, "sdk-typescript/node_modules"), filepath.Join(dir, "node_modules")))
	run(t, "typescript", env, "cp", "-R", "src", "test", "package.json", "tsconfig.json", dir)
	run(t, dir, env, "npm", "run", "--silent", "build", "--", "--noCheck", "--declaration", "false")
	return dir
}

func run(t *testing.T, dir string, env []string, command ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir, cmd.Env = dir, env
	return testenv.Output(t, cmd)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

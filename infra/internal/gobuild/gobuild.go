// Package gobuild compiles Docket's functions with the Go on PATH.
package gobuild

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/docket/docket/internal/buildinfo"
)

// A Target is what to build for. The zero value is this machine.
type Target struct{ env, flags []string }

// Lambda is arm64 on provided.al2023. The same source gives the same bytes, so
// a deployment replaces only what has changed.
var Lambda = Target{
	env:   []string{"GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0"},
	flags: []string{"-trimpath", "-tags=lambda.norpc"},
}

// Functions writes one binary for each function into dir, an absolute path.
//
// It builds inside Docket's own module, wherever the current module has it,
// because an importer's go.sum need not cover what only the functions use.
func Functions(dir string, target Target) error {
	source, err := run("", nil, "list", "-m", "-f", "{{.Dir}}", buildinfo.Module)
	if err == nil && source == "" {
		err = errors.New("it is vendored or not downloaded")
	}
	if err != nil {
		return fmt.Errorf("finding Docket's source, which is needed unless Props.Binaries is set: %w", err)
	}
	args := append([]string{"build", "-mod=readonly", "-buildvcs=false", "-ldflags=-s -w", "-o", dir + string(filepath.Separator)}, target.flags...)
	if _, err := run(source, append([]string{"GOWORK=off"}, target.env...), append(args, "./functions/...")...); err != nil {
		return fmt.Errorf("building the functions: %w", err)
	}
	return nil
}

func run(dir string, env []string, args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	out, err := cmd.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("go %s: %s", args[0], bytes.TrimSpace(failed.Stderr))
	}
	return strings.TrimSpace(string(out)), err
}

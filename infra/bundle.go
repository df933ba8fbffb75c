package infra

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/docket/docket/infra/internal/gobuild"
)

const configFile = "docket.yaml"

// bundle makes a folder in dir for each function, with its bootstrap and the config.
func bundle(dir string, functions []function, binaries string, yaml []byte) error {
	if binaries == "" {
		binaries = filepath.Join(dir, "bin")
		if err := gobuild.Functions(binaries, gobuild.Lambda); err != nil {
			return err
		}
	}
	for _, fn := range functions {
		binary, err := os.ReadFile(filepath.Join(binaries, fn.name))
		if err != nil {
			return fmt.Errorf("reading the binary of the %s function: %w", fn.name, err)
		}
		folder := filepath.Join(dir, fn.name)
		if err := os.Mkdir(folder, 0o755); err != nil {
			return err
		}
		if err := writeForAll(filepath.Join(folder, "bootstrap"), binary, 0o755); err != nil {
			return err
		}
		if err := writeForAll(filepath.Join(folder, configFile), yaml, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// writeForAll overrides the umask, because Lambda runs as another user than the files' owner.
func writeForAll(path string, data []byte, mode os.FileMode) error {
	if err := os.WriteFile(path, data, mode); err != nil {
		return err
	}
	return os.Chmod(path, mode)
}

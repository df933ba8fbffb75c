package harness

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/docket/docket/internal/value/yamlfile"
)

// LoadFixtures reads each .yaml and .yml file under dir, in the order of their
// names, except hidden ones and docket.yaml. Its error has a line for each
// mistake, as "file:line: cause".
func LoadFixtures(dir string) (fixtures []Fixture, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var errs []error
	for _, entry := range entries {
		found, err := loadEntry(filepath.Join(dir, entry.Name()), entry)
		fixtures, errs = append(fixtures, found...), append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return fixtures, nil
}

func loadEntry(path string, entry fs.DirEntry) ([]Fixture, error) {
	name := strings.ToLower(entry.Name())
	switch extension := filepath.Ext(name); {
	case strings.HasPrefix(name, "."):
		return nil, nil
	case entry.IsDir():
		return LoadFixtures(path)
	case extension != ".yaml" && extension != ".yml", name == "docket"+extension:
		return nil, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	fixture := Fixture{File: path}
	err = yamlfile.Read(path, data, func(root *yamlfile.Node) {
		root.Keys("tool", "cases")
		fixture.Tool = root.Need("tool").Text()
		fixture.Cases = yamlfile.Each(root.Get("cases"), readCase)
	})
	return []Fixture{fixture}, err
}

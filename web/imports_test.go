package web_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// layers lists the page's folders and top-level files. Each may import only from itself and from those before it.
var layers = []string{"wire", "json", "text", "route", "screen", "net", "reading", "editing", "state", "views", "main"}

func TestThePagesImportsRunOneWay(t *testing.T) {
	source, imported := os.DirFS("src"), regexp.MustCompile(`(?m)^(?:import|export) (type )?[^;]*?from '(\.[^']*)\.js'`)
	layerOf := func(module string) int { return slices.Index(layers, strings.Split(module, "/")[0]) }
	imports := map[string][]string{}
	err := fs.WalkDir(source, ".", func(name string, _ fs.DirEntry, err error) error {
		if module := strings.TrimSuffix(name, path.Ext(name)); err == nil && strings.HasPrefix(path.Ext(name), ".ts") {
			text, err := fs.ReadFile(source, name)
			for _, match := range imported.FindAllStringSubmatch(string(text), -1) {
				target := path.Join(path.Dir(name), match[2])
				if layerOf(target) < 0 || layerOf(target) > layerOf(module) {
					t.Errorf("%s imports %s", module, target)
				}
				if match[1] == "" {
					imports[module] = append(imports[module], target)
				}
			}
			return err
		}
		return err
	})
	if err != nil || len(imports) == 0 {
		t.Fatalf("found %d modules: %v", len(imports), err)
	}
	done := map[string]bool{}
	var visit func(trail ...string)
	visit = func(trail ...string) {
		module := trail[len(trail)-1]
		if slices.Index(trail, module) < len(trail)-1 {
			t.Fatalf("a circle of imports: %v", trail)
		}
		if !done[module] {
			for _, target := range imports[module] {
				visit(append(slices.Clip(trail), target)...)
			}
			done[module] = true
		}
	}
	for module := range imports {
		visit(module)
	}
}

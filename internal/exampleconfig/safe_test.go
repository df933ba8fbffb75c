package exampleconfig_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/docket/docket/internal/test/testenv"
	"github.com/docket/docket/internal/value/yamlfile"
	"github.com/docket/docket/pkg/config"
)

var (
	yamlBlock = regexp.MustCompile("(?s)```yaml\n(.*?)```")
	ceiling   = regexp.MustCompile(`(value\.[\w.]+) <=? [0-9]`)
)

// examples returns the YAML that a user might copy, by file.
func examples(t *testing.T) map[string][]string {
	t.Helper()
	project, found := os.DirFS(testenv.Root()), map[string][]string{}
	err := fs.WalkDir(project, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if base := entry.Name(); entry.IsDir() && name != "." && (base[0] == '.' || base == "node_modules" || base == "testdata" || name == "internal/test") {
			return fs.SkipDir
		}
		if path.Ext(name) != ".md" && entry.Name() != "docket.yaml" {
			return nil
		}
		text, err := fs.ReadFile(project, name)
		if entry.Name() == "docket.yaml" {
			found[name] = []string{string(text)}
		}
		for _, block := range yamlBlock.FindAllStringSubmatch(string(text), -1) {
			found[name] = append(found[name], block[1])
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestEveryExampleOfAStandingOrderIsSafeToCopy(t *testing.T) {
	orders := 0
	check := func(policy *yamlfile.Node) {
		if policy.Get("require").Text() != "StandingOrder" {
			return
		}
		orders++
		when := policy.Get("when").Text()
		if when == "" {
			policy.Failf("a Standing Order needs a condition, or it approves any value")
		}
		for _, bounded := range ceiling.FindAllStringSubmatch(when, -1) {
			if !regexp.MustCompile(regexp.QuoteMeta(bounded[1]) + ` >=? [0-9]`).MatchString(when) {
				policy.Failf("%s has a ceiling but no floor, so any negative amount is approved", bounded[1])
			}
		}
	}
	for name, texts := range examples(t) {
		for _, text := range texts {
			if !strings.Contains(text, "require: StandingOrder") {
				continue
			}
			if err := yamlfile.Read(name, []byte(text), func(root *yamlfile.Node) {
				if root.IsMapping() {
					root = root.Get("policies")
				}
				for _, policy := range root.Items() {
					check(policy)
				}
			}); err != nil {
				t.Error(err)
			}
		}
	}
	if orders < 3 {
		t.Errorf("found only %d Standing Orders", orders)
	}
}

func TestTheManualsConfigsLoad(t *testing.T) {
	all, loaded := examples(t), 0
	for _, name := range []string{"docs/config.md", "docs/tools.md", "docs/policies.md"} {
		if name == "docs/policies.md" {
			// The guide's later blocks add policies to its first.
			all[name] = []string{strings.ReplaceAll(strings.Join(all[name], ""), "]\npolicies:\n", "]\n")}
		}
		for _, text := range all[name] {
			if !strings.Contains(text, "\ntools:") {
				text += "tools: []"
			}
			if _, err := config.Parse(name, []byte(text)); err != nil {
				t.Error(err)
			}
			loaded++
		}
	}
	if loaded < 4 {
		t.Errorf("found only %d configs", loaded)
	}
}

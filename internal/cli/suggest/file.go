package suggest

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/docket/docket/internal/value/yamlfile"
	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/docket"
)

// A file is the config that is added to. Its own lines, comments included, are kept as they are.
type file struct {
	name   string
	config *config.Config
	lines  []string
	// tools and policies say where new items go.
	tools, policies slot
}

// A slot is the place in a top-level list where new items go.
type slot struct {
	// before is an index in the file's lines, or -1 if the file lacks the list.
	before int
	indent string
}

// documentEnd is a closing "..." or "---", with any comments after it. Nothing could be added below one.
var documentEnd = regexp.MustCompile(`(\n(\.\.\.|---)(\s|#.*)*)+$`)

func readFile(name string, data []byte) (*file, error) {
	f := &file{name: name, config: new(config.Config), tools: slot{-1, "  "}, policies: slot{-1, "  "}}
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // Bytes that are not text are refused next.
	if len(data) == 0 {
		return f, nil
	}
	var err error
	if f.config, err = config.Parse(name, data); err != nil {
		return nil, err
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	f.lines = strings.Split(strings.TrimRight(documentEnd.ReplaceAllString(text, ""), "\n"), "\n")
	var inBlocks []string
	err = yamlfile.Read(name, data, func(root *yamlfile.Node) {
		var toolsFit, policiesFit bool
		f.tools, toolsFit = f.slotIn(root, "tools", func(*yamlfile.Node) bool { return true })
		// An order goes after every policy but a plain confirmation, so that it takes nothing from them.
		f.policies, policiesFit = f.slotIn(root, "policies", func(policy *yamlfile.Node) bool {
			return policy.Get("require").Text() != string(docket.ReviewerConfirmation) || policy.Get("budgets").Given()
		})
		if !toolsFit || !policiesFit {
			inBlocks = asBlocks(root)
		}
	})
	if inBlocks != nil && err == nil {
		return readFile(name, []byte(strings.Join(inBlocks, "\n")))
	}
	return f, err
}

// slotIn returns the slot after the last item of a list that must stay ahead. fits is false for a list that is written in brackets.
func (f *file) slotIn(root *yamlfile.Node, name string, staysAhead func(*yamlfile.Node) bool) (_ slot, fits bool) {
	s, end := slot{-1, "  "}, len(f.lines)
	for key := range root.Members() {
		if !strings.HasPrefix(strings.Trim(f.lines[key.Line()-1], `"'`), key.Text()) {
			return s, false
		}
		if key.Text() == name {
			s.before = key.Line()
		} else if s.before >= 0 {
			end = min(end, key.Line()-1)
		}
	}
	if s.before < 0 {
		return s, true
	}
	if _, value, _ := strings.Cut(f.lines[s.before-1], ":"); strings.HasPrefix(strings.TrimSpace(value), "[") {
		return s, false
	}
	items := root.Get(name).Items()
	starts := append(make([]int, len(items)), end)
	for i, item := range items {
		// An item's first key may stand on the line after its dash.
		for starts[i] = item.Line() - 1; !strings.HasPrefix(strings.TrimSpace(f.lines[starts[i]]), "-"); starts[i]-- {
			if starts[i] <= s.before {
				return s, false
			}
		}
		s.indent, _, _ = strings.Cut(f.lines[starts[i]], "-")
	}
	first := s.before
	for i, item := range items {
		if staysAhead(item) {
			s.before = starts[i+1]
		}
	}
	// The comments above the next item stay with it.
	for s.before > first && cmp.Or(strings.TrimSpace(f.lines[s.before-1]), "#")[0] == '#' {
		s.before--
	}
	return s, true
}

// asBlocks spells a config anew, with a line for each key and for each item of its lists.
func asBlocks(root *yamlfile.Node) (lines []string) {
	for key, value := range root.Members() {
		if !value.IsList() {
			lines = append(lines, key.Text()+": "+flow(value.Value()))
			continue
		}
		lines = append(lines, key.Text()+":")
		for _, item := range value.Items() {
			lines = append(lines, "  - "+flow(item.Value()))
		}
	}
	return lines
}

// with returns the file with more tools and policies, and some closing comments.
func (f *file) with(tools, policies, closing []string) string {
	var out, appended []string
	add := func(to *[]string, s slot, items []string) {
		for _, line := range items {
			*to = append(*to, s.indent+line)
		}
	}
	lists := []struct {
		key   string
		slot  slot
		items []string
	}{{"tools", f.tools, tools}, {"policies", f.policies, policies}}
	for i := 0; i <= len(f.lines); i++ {
		for _, l := range lists {
			if l.slot.before == i {
				add(&out, l.slot, l.items)
			} else if i == 0 && l.slot.before < 0 && (l.items != nil || len(f.lines) == 0) {
				appended = append(appended, l.key+":")
				add(&appended, l.slot, l.items)
			}
		}
		out = append(out, f.lines[i:min(i+1, len(f.lines))]...)
	}
	return strings.Join(slices.Concat(out, appended, closing), "\n") + "\n"
}

package config

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/docket/docket/internal/text/glob"
	"github.com/docket/docket/internal/value/yamlfile"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/config/internal/condition"
	"github.com/docket/docket/pkg/trace"
)

// Load reads and checks the docket.yaml at path.
func Load(path string) (*Config, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// Parse checks the contents of a docket.yaml. Its error has a line for each
// mistake, as "name:line: cause". It reads no environment variable, and no file
// but the schema files that the config names, from the folder of name.
func Parse(name string, data []byte) (*Config, error) { return parse(name, data, false) }

// LoadChecked reads a docket.yaml that Load has already accepted, as the one in a Lambda's layer is.
// It starts sooner, since it compiles no schema and no condition until a request needs it.
func LoadChecked(path string) (*Config, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return parse(path, data, true)
}

func parse(name string, data []byte, checked bool) (*Config, error) {
	r := &reader{Config: new(Config), folder: filepath.Dir(name), checked: checked}
	if err := yamlfile.Read(name, data, r.read); err != nil {
		return nil, err
	}
	return r.Config, nil
}

// A reader fills in a Config.
type reader struct {
	*Config
	folder   string
	compiler condition.Compiler
	// checked skips the checks that need a schema or a condition to be compiled.
	checked bool
}

func (r *reader) read(root *yamlfile.Node) {
	root.Keys("ttl", "defaultReviewerGroup", "executeWithin", "trustedTools", "trustSystemPrompt", "records", "tools", "agents",
		"people", "slack", "policies", "auth", "webhooks")
	r.TTL = root.Get("ttl").Duration()
	r.DefaultReviewerGroup = identifier(root.Get("defaultReviewerGroup"))
	r.ExecuteWithin = root.Get("executeWithin").Duration()
	r.Trust.Tools = distinct(root.Get("trustedTools").Items(), "trusted tool", namePattern)
	r.Trust.SystemPrompt = root.Get("trustSystemPrompt").Bool()
	r.Trust.Records = r.readRecords(someOf(root, "records"))
	r.Tools = r.readTools(root.Get("tools"))
	r.People = readPeople(someOf(root, "people"))
	r.Slack = readSlack(root.Get("slack"))
	r.Agents = r.readAgents(someOf(root, "agents"))
	r.Policies = r.readPolicies(root.Get("policies"))
	r.Auth = readIssuers(root.Get("auth"))
	r.Webhooks = readWebhooks(root.Get("webhooks"))
}

func (r *reader) readRecords(items []*yamlfile.Node) (sources []trace.RecordSource) {
	seen := firstLines{}
	for _, n := range items {
		n.Keys("tool", "omit")
		source := trace.RecordSource{Tool: namePattern(n.Need("tool")), Omit: distinct(someOf(n, "omit"), "member", identifier)}
		seen.declare(n.Get("tool"), "record tool", source.Tool)
		overlaps := func(trusted string) bool { return glob.Match(trusted, source.Tool) || glob.Match(source.Tool, trusted) }
		if source.Tool != "" && !slices.ContainsFunc(r.Trust.Tools, overlaps) {
			n.Get("tool").Failf("records are kept only from trusted tools, and %.60q is not among the trustedTools", source.Tool)
		}
		sources = append(sources, source)
	}
	return sources
}

// identifier reads a name that requests and stored entries will carry.
func identifier(n *yamlfile.Node) string {
	name := n.Filled().Text()
	if len(name) > api.MaxIdentifierBytes {
		n.Failf("%.20q… is longer than %d bytes", name, api.MaxIdentifierBytes)
	}
	return name
}

// firstLines remembers where each name of one sort was declared.
type firstLines map[string]int

func (lines firstLines) declare(n *yamlfile.Node, noun, name string) {
	if line, repeated := lines[name]; repeated {
		n.Failf("duplicate %s %.60q; the first is on line %d", noun, name, line)
		return
	}
	lines[name] = n.Line()
}

// exactlyOne checks that a mapping has one of two keys, and not both.
func exactlyOne(n *yamlfile.Node, noun, a, b string) {
	switch hasA, hasB := n.Get(a).Given(), n.Get(b).Given(); {
	case hasA && hasB:
		n.Get(b).Failf("%s takes %s or %s, not both", noun, a, b)
	case !hasA && !hasB:
		n.Get(a).Failf("%s needs %s or %s", noun, a, b)
	}
}

// someOf reads a list that may be left out. Empty, it could mean all or none, so that is a mistake.
func someOf(n *yamlfile.Node, key string) []*yamlfile.Node {
	list := n.Get(key).Filled()
	if list.Given() && len(list.Items()) == 0 {
		list.Failf("%s is an empty list", key)
	}
	return list.Items()
}

// distinct reads a list of names, none of which may come twice.
func distinct(items []*yamlfile.Node, noun string, read func(*yamlfile.Node) string) (names []string) {
	seen := firstLines{}
	for _, item := range items {
		name := read(item)
		seen.declare(item, noun, name)
		names = append(names, name)
	}
	return names
}

package config

import (
	"slices"
	"strings"

	"github.com/docket/docket/internal/text/glob"
	"github.com/docket/docket/internal/value/yamlfile"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/config/internal/condition"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/tool"
	"github.com/docket/docket/pkg/trace"
)

func (r *reader) readPolicies(list *yamlfile.Node) []docket.Policy {
	ids, tools := firstLines{}, &catalog{tools: r.Tools}
	policies := yamlfile.Each(list, func(n *yamlfile.Node) docket.Policy {
		p := r.readPolicy(n, tools)
		ids.declare(n.Get("id"), "policy", p.info.ID)
		if budgets := r.readBudgets(n, p); budgets != nil {
			return budgetedPolicy{p, budgets}
		}
		return p
	})
	for i, n := range list.Items() {
		r.checkOverflow(n, policies[i], policies[i+1:])
	}
	return policies
}

func (r *reader) readPolicy(n *yamlfile.Node, tools *catalog) *policy {
	n.Keys("id", "version", "tools", "when", "accept", "require", "reviewerUserId", "reviewerGroup", "approvers", "required", "ttl", "reason",
		"requireReason", "escalate", "budgets", "decideIn")
	p := &policy{
		info: docket.PolicyInfo{
			ID:      identifier(n.Need("id")),
			Version: identifier(n.Need("version")),
			Inputs:  []affidavit.Source{affidavit.UserStated, affidavit.External, affidavit.Computed},
			TTL:     n.Get("ttl").Duration(),
		},
		verdict: readVerdict(n),
		tools:   distinct(someOf(n, "tools"), "tool", r.toolName),
		catalog: tools,
	}
	p.info.Lists = func(who *docket.Principal) bool {
		named := p.verdict.Reviewer
		return slices.Contains(p.verdict.Requirement.Approvers, who.ActingID()) || named.UserID == who.ActingID() || slices.Contains(who.Groups, named.Group)
	}
	p.when = r.compile(p, n.Get("when"), "the condition", condition.Boolean)
	p.accept = distinct(someOf(n, "accept"), "field", func(field *yamlfile.Node) string { return r.acceptedField(p, field) })
	if decideIn := n.Get("decideIn"); decideIn.Given() && r.Slack == nil {
		decideIn.Failf("decideIn needs the slack section of the config")
	}
	return p
}

// acceptedField is strict, since a misspelt name would send every call to a person in silence.
func (r *reader) acceptedField(p *policy, n *yamlfile.Node) string {
	name := identifier(n)
	switch covered := r.covered(p); {
	case p.verdict.Requirement.Kind != docket.StandingOrder:
		n.Failf("only a StandingOrder takes accept")
	case name == "*" || name == trace.EntityID || name == "" || r.checked:
	case !slices.ContainsFunc(covered, func(t *tool.Tool) bool { return knowledgeOf(t).Shape.MayBeGiven(name) }):
		n.Failf("accept names %.60q, which no tool of policy %q takes; it lists top-level fields, entityId or \"*\"", name, p.info.ID)
	}
	return name
}

// covered returns the tools whose calls a policy could match.
func (r *reader) covered(p *policy) (tools []*tool.Tool) {
	for i := range r.Tools {
		if t := &r.Tools[i]; p.tools == nil || slices.ContainsFunc(p.tools, func(name string) bool { return r.reaches(name, t) }) {
			tools = append(tools, t)
		}
	}
	return tools
}

// compile returns nil for an expression that is left out.
func (r *reader) compile(p *policy, n *yamlfile.Node, noun string, want condition.Result) *condition.Expression {
	if n.Filled().Text() == "" {
		return nil
	}
	expression := r.compiler.Expression(n.Text(), want)
	if r.checked {
		return expression
	}
	var known []condition.Tool
	for _, t := range r.covered(p) {
		known = append(known, knowledgeOf(t))
	}
	if err := expression.Check(known, &r.Trust); err != nil {
		n.Failf("%s of policy %q: %v", noun, p.info.ID, err)
	}
	return expression
}

func (c *Config) toolName(n *yamlfile.Node) string {
	name := n.Text()
	if !slices.ContainsFunc(c.Tools, func(t tool.Tool) bool { return c.reaches(name, &t) }) {
		n.Failf("unknown tool %.60q", namePattern(n))
	}
	return name
}

// reaches reports whether a call that a name or a prefix matches could be one of t.
func (c *Config) reaches(pattern string, t *tool.Tool) bool {
	prefix, isPrefix := strings.CutSuffix(pattern, "*")
	if !isPrefix {
		found := c.Tool(pattern)
		return found != nil && found.Name == t.Name
	}
	if glob.Match(pattern, t.Name) {
		return true
	}
	// Whatever follows the prefix, it may lead to no tool's own name.
	found := c.Tool(prefix + "*")
	return found != nil && found.Name == t.Name
}

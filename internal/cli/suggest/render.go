package suggest

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/docket/docket/internal/card"
	"github.com/docket/docket/internal/text/plaintext"
	"github.com/docket/docket/internal/toolschema"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
)

// render returns the config. Until it is final, every order is in force and none has a budget.
func (s *study) render(final bool) string {
	var tools, policies, none []string
	for _, h := range s.histories() {
		if s.file.config.Tool(h.name) == nil {
			tools = append(tools, h.declaration()...)
		}
		switch o := h.order; {
		case o == nil:
			none = append(none, comment("No safe order for %s: %s.", h.name, h.whyNone))
		case final && o.approvals < leastSupport:
			policies = append(policies, comment("Too little support for an order on %s: it would have passed %s. It needs %d approvals by people.", h.name, o.support(), leastSupport))
			for _, line := range s.policy(h, final) {
				policies = append(policies, "# "+line)
			}
		default:
			policies = append(policies, comment("Of %s of %s, this would have passed %s, and none of the %d that were turned down.", card.Counted(h.calls, "call"), h.name, o.support(), h.refused))
			policies = append(policies, s.policy(h, final)...)
		}
	}
	if len(s.tools) == 0 {
		none = append(none, comment("The export has no entries, so there is nothing to suggest."))
	}
	return s.file.with(tools, append(policies, none...), s.candidates())
}

func (o *order) support() string {
	if o.observations > 0 {
		return fmt.Sprintf("%d that people approved and %d that were only observed", o.approvals, o.observations)
	}
	return fmt.Sprintf("%d that people approved", o.approvals)
}

// comment keeps a name that an agent chose from starting a line of its own.
func comment(format string, args ...any) string {
	return "# " + plaintext.Line(fmt.Sprintf(format, args...))
}

var bareWord = regexp.MustCompile(`^[A-Za-z_/][A-Za-z0-9_./-]*$`)

// scalar spells text so that YAML reads it back as it is.
func scalar(text string) string {
	if bareWord.MatchString(text) && !slices.Contains([]string{"true", "false", "null"}, strings.ToLower(text)) {
		return text
	}
	return strconv.Quote(text)
}

func list(texts []string) string {
	spelled := make([]string, len(texts))
	for i, text := range texts {
		spelled[i] = scalar(text)
	}
	return "[" + strings.Join(spelled, ", ") + "]"
}

// flow spells a value as YAML on one line.
func flow(v affidavit.Value) string {
	if text, isText := v.Text(); isText {
		return scalar(text)
	}
	var parts []string
	for token, child := range pointer.Children(v) {
		if v.Type() == affidavit.TypeObject {
			parts = append(parts, scalar(token)+": "+flow(child))
		} else {
			parts = append(parts, flow(child))
		}
	}
	if brackets := v.String(); parts != nil {
		return brackets[:1] + strings.Join(parts, ", ") + brackets[len(brackets)-1:]
	}
	return v.String()
}

// bestSchema returns the schema that a tool's agent sent, or else one that takes its calls.
func (h *history) bestSchema() (schema affidavit.Value, source string) {
	if _, err := toolschema.Cached(h.schema); err == nil {
		return h.schema, "the schema that the agent sent"
	}
	seen := h.all.root.schema(h.sensitive, "")
	seen["type"] = affidavit.TypeObject
	schema, _ = affidavit.ValueOf(seen)
	return schema, "the arguments that were seen"
}

// declaration returns the lines of a tool that the config lacks.
func (h *history) declaration() []string {
	schema, source := h.bestSchema()
	lines := []string{comment("From %s, with %s.", card.Counted(h.calls, "call"), source), "- name: " + scalar(h.name)}
	if h.hasEntity {
		lines = append(lines, "  operation: update")
	}
	compiled, _ := toolschema.Cached(schema)
	hidden := slices.DeleteFunc(slices.Sorted(maps.Keys(h.sensitive)), func(at string) bool { return compiled == nil || !compiled.Root().MayHave(at) })
	if len(hidden) > 0 {
		lines = append(lines, "  sensitive: "+list(hidden))
	}
	lines = append(lines, "  schema:")
	for keyword, value := range schema.Members() {
		if keyword != "properties" || value.String() == "{}" {
			lines = append(lines, "    "+scalar(keyword)+": "+flow(value))
			continue
		}
		lines = append(lines, "    properties:")
		for name, property := range value.Members() {
			lines = append(lines, "      "+scalar(name)+": "+flow(property))
		}
	}
	return lines
}

func (s *study) policy(h *history, withBudget bool) []string {
	o := h.order
	lines := []string{"- id: " + scalar(s.idOf(h)), `  version: "1"`, "  tools: " + list([]string{h.name}), "  when: >-"}
	for i, part := range o.conditions(h) {
		if i > 0 {
			part = "&& " + part
		}
		lines = append(lines, "    "+part)
	}
	if o.accept != nil {
		lines = append(lines, "  accept: "+list(o.accept))
	}
	if lines = append(lines, "  require: StandingOrder"); !withBudget {
		return lines
	}
	// A window of 24 hours can span two days that were each the busiest.
	budget := fmt.Sprintf("max: %.0f, window: 24h", roundUp(2*o.busiest))
	if o.amount != nil {
		budget = "sum: " + scalar(guarded("value", o.amount.at, &o.basis.root, 0, o.amount.asNumber)) + ", " + budget
	}
	return append(lines, "  budgets: [{"+budget+"}] # twice the busiest day")
}

// candidates returns comments on the tools that it would help to trust.
func (s *study) candidates() (lines []string) {
	for _, name := range slices.Sorted(maps.Keys(s.sources)) {
		if c := s.sources[name]; c.prose*2 <= c.calls && c.ends+c.shares > 0 {
			lines = append(lines, comment("  %s would end %d holds, and %d more with other candidates. Trust it only if it is a system of record.", name, c.ends, c.shares))
		}
	}
	if lines == nil {
		return nil
	}
	return append([]string{comment("Candidates for trustedTools. Never trust a tool whose results an outsider can write, such as an email or a page.")}, lines...)
}

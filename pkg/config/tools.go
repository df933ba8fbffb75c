package config

import (
	"slices"
	"strings"

	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/internal/value/template"
	"github.com/docket/docket/internal/value/yamlfile"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/config/internal/condition"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/tool"
)

func (r *reader) readTools(list *yamlfile.Node) []tool.Tool {
	names := firstLines{}
	return yamlfile.Each(list, func(n *yamlfile.Node) tool.Tool {
		t := r.readTool(n)
		names.declare(n.Get("name"), "tool", t.Name)
		return t
	})
}

func (r *reader) readTool(n *yamlfile.Node) tool.Tool {
	n.Keys("name", "description", "entityType", "operation", "drafts", "fields", "schema", "schemaFile",
		"entityIdField", "summary", "sensitive", "omitBlank", "receipt")
	t := tool.Tool{
		Name:        identifier(n.Need("name")),
		Description: n.Get("description").Text(),
		Drafts:      n.Get("drafts").Bool(),
		Fields:      []docket.FieldSpec{},
		OmitBlank:   n.Get("omitBlank").Bool(),
		Receipt:     n.Get("receipt").Bool(),
	}
	ways := slices.DeleteFunc([]string{"fields", "schema", "schemaFile"}, func(key string) bool { return !n.Get(key).Written() })
	if len(ways) > 1 {
		n.Get(ways[1]).Failf("a tool takes %s or %s, not both", ways[0], ways[1])
	}
	if n.Get("fields").Written() || len(ways) == 0 && !strings.HasSuffix(t.Name, "*") {
		r.readWithFields(n, &t)
	} else {
		r.readWithSchema(n, &t)
	}
	t.Sensitive = distinct(someOf(n, "sensitive"), "sensitive value", func(item *yamlfile.Node) string { return item.Filled().Text() })
	t.EntityIDField, t.Summary = identifier(n.Get("entityIdField")), readSummary(n.Get("summary"))
	if !r.checked {
		known := knowledgeOf(&t)
		for _, item := range n.Get("sensitive").Items() {
			checkSensitive(item, known)
		}
		checkEntityIDField(n.Get("entityIdField"), &t, known)
		checkSummary(n.Get("summary"), t.Summary, known)
		if t.Operation == tool.Delete && len(t.Fields) == 0 && known.Shape.Declares(api.DeletedField) {
			n.Get("operation").Failf(declaresDeleted, api.DeletedField)
		}
	}
	return t
}

// checkSensitive is strict, since a misspelt pointer would leave the value in plain sight.
func checkSensitive(n *yamlfile.Node, known condition.Tool) {
	if at := n.Text(); !pointer.Valid(at) {
		n.Failf("a sensitive value is named by a JSON Pointer, such as /apiKey or /cards/*/number, not %.60q", at)
	} else if !known.Has(at) {
		n.Failf("%.60q is not among the arguments of tool %q", at, known.Name)
	}
}

func checkEntityIDField(n *yamlfile.Node, t *tool.Tool, known condition.Tool) {
	switch name, at := t.EntityIDField, pointer.To("", t.EntityIDField); {
	case name == "":
	case t.Operation == tool.Create:
		n.Failf("entityIdField goes with the operation update or delete; a create names no entity")
	case !known.Has(at):
		n.Failf("%.60q is not among the arguments of tool %q", name, known.Name)
	case known.Hides(at):
		n.Failf("%.60q names the entity, so it cannot be sensitive", name)
	}
}

func readSummary(n *yamlfile.Node) string {
	if n.IsMapping() {
		n.Failf("put quotes around a summary that starts with {")
	}
	summary := n.Filled().Text()
	if len(summary) > api.MaxIdentifierBytes {
		n.Failf("the summary is longer than %d bytes", api.MaxIdentifierBytes)
	}
	return summary
}

func checkSummary(n *yamlfile.Node, summary string, known condition.Tool) {
	rest := template.Fill(summary, func(at string) string {
		if !known.Has(at) {
			n.Failf("the summary names %.60q, which is not among the arguments of tool %q; a nested value is named like {/payee/name}", at[1:], known.Name)
		} else if known.Hides(at) {
			n.Failf("the summary names %.60q, which is sensitive", at[1:])
		}
		return ""
	})
	if strings.ContainsAny(rest, "{}") {
		n.Failf("the summary has a brace that is not around the name of an argument")
	}
}

func readOperation(n *yamlfile.Node) tool.Operation {
	return yamlfile.OneOf(n, "operation", tool.Create, tool.Update, tool.Delete)
}

// namePattern reads the name of a tool, or a prefix of names.
func namePattern(n *yamlfile.Node) string {
	name := identifier(n)
	if strings.Contains(strings.TrimSuffix(name, "*"), "*") {
		n.Failf("%.60q has a * before its end; only a prefix can be matched, as in crm.*", name)
	}
	return name
}

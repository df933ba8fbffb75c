package config

import (
	"strings"

	"github.com/docket/docket/internal/text/pattern"
	"github.com/docket/docket/internal/toolschema"
	"github.com/docket/docket/internal/value/yamlfile"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/tool"
)

const declaresDeleted = "a delete tool cannot declare the field %q: Docket adds it"

func (r *reader) readWithFields(n *yamlfile.Node, t *tool.Tool) {
	names, fields := firstLines{}, n.Get("fields")
	if !fields.Written() && !n.Get("operation").Written() {
		n.Failf("tool %q needs a schema, a schemaFile or fields, unless its name ends in *", t.Name)
	}
	t.EntityType, t.Operation = identifier(n.Need("entityType")), readOperation(n.Need("operation"))
	for i, field := range fields.Items() {
		spec := r.readField(field)
		names.declare(field.Get("name"), "field", spec.Name)
		if spec.Name == api.DeletedField && t.Operation == tool.Delete {
			field.Get("name").Failf(declaresDeleted, spec.Name)
		}
		if i == tool.MaxFields {
			field.Failf("tool %q has more than %d fields", t.Name, tool.MaxFields)
		}
		t.Fields = append(t.Fields, spec)
	}
	if len(t.Fields) == 0 && t.Operation != tool.Delete {
		n.Get("fields").Failf("tool %q has no fields, so it could propose nothing; a tool without arguments takes schema: {type: object}", t.Name)
	}
	t.Schema = tool.SchemaOf(t.Fields)
}

func (r *reader) readField(n *yamlfile.Node) docket.FieldSpec {
	n.Keys("name", "kind", "description", "required", "list", "allowedValues", "pattern", "sensitive")
	spec := docket.FieldSpec{
		Name: identifier(n.Need("name")),
		Kind: yamlfile.OneOf(n.Need("kind"), "kind",
			docket.KindText, docket.KindNumber, docket.KindDate, docket.KindEnum, docket.KindBoolean, docket.KindMoney, docket.KindJSON),
		Description: n.Get("description").Text(),
		Required:    n.Get("required").Bool(),
		Pattern:     n.Get("pattern").Text(),
		Sensitive:   n.Get("sensitive").Bool(),
	}
	if _, err := pattern.Compile(spec.Pattern); err != nil {
		n.Get("pattern").Failf("the pattern of field %q: %v", spec.Name, err)
		spec.Pattern = ""
	}
	spec.AllowedValues = r.readAllowedValues(n, spec)
	spec.List = n.Get("list").Bool()
	return spec
}

// readAllowedValues checks each choice against the rest of its field.
func (r *reader) readAllowedValues(field *yamlfile.Node, spec docket.FieldSpec) (allowed []affidavit.Value) {
	if list := field.Get("allowedValues"); spec.Kind == docket.KindEnum && !list.Given() {
		list.Failf("field %q is an enum, so it needs allowedValues", spec.Name)
	}
	seen := firstLines{}
	for _, n := range someOf(field, "allowedValues") {
		value := n.Filled().Value()
		if misfit := r.misfit(spec, value); misfit != "" {
			n.Failf("the allowed value %.60s could never be filed: %s", value, misfit)
		}
		seen.declare(n, "allowed value", strings.Trim(string(value.Canonical()), `"`))
		allowed = append(allowed, value)
	}
	return allowed
}

func (r *reader) misfit(spec docket.FieldSpec, value affidavit.Value) string {
	if r.checked {
		return ""
	}
	schema, err := toolschema.Cached(tool.SchemaOf([]docket.FieldSpec{spec}))
	if err != nil {
		return err.Error()
	}
	return schema.CheckMembers(map[string]affidavit.Value{spec.Name: value}).Describe("it")
}

package tool

import (
	"slices"
	"strings"

	"github.com/docket/docket/internal/toolschema"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// SchemaOf returns the JSON Schema that a list of fields stands for.
func SchemaOf(fields []docket.FieldSpec) affidavit.Value {
	// The properties are spelled out, since a map would lose their order.
	var properties []string
	for i, spec := range fields {
		// A name that comes twice is a mistake that the config and the gate each report.
		if !slices.ContainsFunc(fields[:i], func(earlier docket.FieldSpec) bool { return earlier.Name == spec.Name }) {
			properties = append(properties, affidavit.Text(spec.Name).String()+":"+schemaOfField(spec).String())
		}
	}
	return affidavit.MustParseValue(`{"type":"object","properties":{` + strings.Join(properties, ",") +
		`},"additionalProperties":false,"` + toolschema.FieldsKeyword + `":true}`)
}

func schemaOfField(spec docket.FieldSpec) affidavit.Value {
	type keywords = map[string]any
	schema := keywords{}
	switch spec.Kind {
	case docket.KindText:
		schema["type"] = "string"
	case docket.KindNumber, docket.KindBoolean:
		schema["type"] = spec.Kind
	case docket.KindDate:
		schema = keywords{"type": "string", toolschema.KindKeyword: toolschema.KindDate}
	case docket.KindMoney:
		text := keywords{"type": "string"}
		schema = keywords{"type": "object", "properties": keywords{"amount": text, "currency": text}, toolschema.KindKeyword: toolschema.KindMoney}
	case docket.KindJSON:
		schema[toolschema.KindKeyword] = toolschema.KindJSON
	case docket.KindEnum:
	}
	if spec.AllowedValues != nil {
		schema["enum"] = spec.AllowedValues
	}
	if spec.Pattern != "" {
		schema[toolschema.PatternKeyword] = spec.Pattern
	}
	if spec.List {
		schema = keywords{"type": "array", "items": schema}
	}
	if spec.Description != "" {
		schema["description"] = spec.Description
	}
	encoded, _ := affidavit.ValueOf(schema) // It holds only text and JSON values.
	return encoded
}

// describe makes a field of each argument, in the schema's order. A create also
// gets the required fields that it left out, which the gate then finds Empty.
func (t *Tool) describe(schema *toolschema.Schema, values map[string]affidavit.Value) (fields []docket.FieldSpec) {
	undeclared := slices.DeleteFunc(sortedKeys(values), schema.Root().Declares)
	fields = slices.Grow(fields, len(values))
	for _, name := range append(schema.Names(), undeclared...) {
		value, given := values[name]
		var spec docket.FieldSpec
		switch listed := slices.IndexFunc(t.Fields, func(f docket.FieldSpec) bool { return f.Name == name }); {
		case listed >= 0 && (given || t.Fields[listed].Required && t.Operation == Create):
			spec = t.Fields[listed]
		case given:
			spec = specOf(schema.Root(), name, value)
		default:
			continue
		}
		spec.NamesEntity = name == t.EntityIDField
		spec.Sensitive = spec.Sensitive || slices.Contains(pointer.Below(t.Sensitive, name), "")
		fields = append(fields, spec)
	}
	// The values of a tool with fields include "deleted".
	marker := docket.FieldSpec{Kind: docket.KindBoolean, Required: true, Fixed: true, Marker: !schema.Root().FromFields()}
	if t.Operation == Delete {
		marker.Name = api.DeletedField
	} else if len(fields) == 0 && marker.Marker {
		marker.Name = noArgumentsField
	}
	if marker.Name != "" {
		fields = append(fields, marker)
	}
	return fields
}

const (
	// maxChoices is the longest enum that a card offers as a list.
	maxChoices = 300
	// maxDescription is in characters.
	maxDescription = 1000
)

var kindsOfTypes = map[affidavit.Type]docket.FieldKind{
	affidavit.TypeString: docket.KindText, affidavit.TypeNumber: docket.KindNumber, affidavit.TypeBoolean: docket.KindBoolean,
}

// specOf describes an argument to the card. Amendments are held to the field as
// well as to the schema, so where the schema takes several types the kind is JSON.
func specOf(root toolschema.Shape, name string, value affidavit.Value) docket.FieldSpec {
	shape := root.Member(name)
	types := shape.Types()
	// A required argument that may be null is how a strict schema says "optional".
	spec := docket.FieldSpec{Name: name, Kind: docket.KindJSON, Required: root.Requires(name) && !slices.Contains(types, affidavit.TypeNull)}
	if root.Declares(name) {
		spec.Description = shorten(shape.Description(), maxDescription)
	}
	if types == nil {
		types = toolschema.Types{value.Type()}
	}
	if types.Sole() == affidavit.TypeArray && !shape.Item().Types().Allow(affidavit.TypeNull) {
		shape, spec.List = shape.Item(), true
		types = shape.Types()
	}
	kind, isScalar := kindsOfTypes[types.Sole()]
	if !isScalar {
		spec.List = false
		return spec
	}
	spec.Kind = kind
	if choices := shape.Choices(); kind != docket.KindBoolean && choices != nil && len(choices) <= maxChoices && root.Declares(name) {
		spec.Kind, spec.AllowedValues = docket.KindEnum, slices.DeleteFunc(choices, affidavit.Value.IsNull)
	} else if text, _ := value.Text(); strings.HasPrefix(shape.Format(), "date") && kind == docket.KindText && toolschema.IsDate(text) {
		spec.Kind = docket.KindDate
	}
	return spec
}

func shorten(text string, length int) string {
	count := 0
	for i := range text {
		if count++; count > length {
			return text[:i] + "…"
		}
	}
	return text
}

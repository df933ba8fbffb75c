package openapi

import (
	"encoding/json"
	"fmt"
	"path"
	"reflect"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/trace"
)

// components gives each named Go type one named schema.
type components struct {
	schemas   map[string]*jsonschema.Schema
	types     map[string]reflect.Type
	reflector *jsonschema.Reflector
}

func newComponents() *components {
	c := &components{schemas: map[string]*jsonschema.Schema{}, types: map[string]reflect.Type{}}
	// Answers may gain keys, so they are open.
	c.reflector = &jsonschema.Reflector{Anonymous: true, DoNotReference: true, AllowAdditionalProperties: true, Lookup: c.lookup, Mapper: ownEncoding}
	return c
}

func (c *components) ref(t reflect.Type) *jsonschema.Schema {
	return &jsonschema.Schema{Ref: c.lookup(t).String()}
}

// request is ref for a body, in which the service refuses an unknown key.
func (c *components) request(t reflect.Type) *jsonschema.Schema {
	ref := c.ref(t)
	if schema := c.schemas[nameOf(t)]; schema.Properties != nil {
		schema.AdditionalProperties = jsonschema.FalseSchema
	}
	return ref
}

// lookup returns where the schema of a named type is, and defines it when first asked.
func (c *components) lookup(t reflect.Type) jsonschema.ID {
	if t.PkgPath() == "" {
		return jsonschema.EmptyID
	}
	name := nameOf(t)
	switch known := c.types[name]; known {
	case nil:
		c.types[name] = t
		c.schemas[name] = c.define(t)
	case t:
	default:
		panic(fmt.Sprintf("openapi: %v and %v would share a name; add one to renamed", known, t))
	}
	return jsonschema.ID("#/components/schemas/" + name)
}

func (c *components) define(t reflect.Type) *jsonschema.Schema {
	schema := c.reflector.ReflectFromType(t)
	schema.ID, schema.Version, schema.Enum = jsonschema.EmptyID, "", enums[t]
	if schema.Properties == nil {
		return schema
	}
	for _, field := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if property, ok := schema.Properties.Get(name); ok && options != "omitzero" && canBeNull(field.Type) {
			schema.Properties.Set(name, &jsonschema.Schema{AnyOf: []*jsonschema.Schema{property, {Type: "null"}}})
		}
	}
	return schema
}

// canBeNull holds for no list but an entry's approvals: the service sends the others empty.
func canBeNull(t reflect.Type) bool {
	return t.Kind() == reflect.Pointer || t.Kind() == reflect.Map || t == reflect.TypeFor[[]api.Approval]()
}

// renamed has the types whose Go name would be unclear, or shadow one of a generated client's own.
var renamed = map[reflect.Type]string{
	reflect.TypeFor[api.Concern](): "ViewConcern", reflect.TypeFor[api.Source](): "ViewSource", reflect.TypeFor[api.Event](): "ViewEvent",
	reflect.TypeFor[api.Part](): "ViewPart", reflect.TypeFor[api.Section](): "ViewSection", reflect.TypeFor[api.Warning](): "ViewWarning",
	reflect.TypeFor[api.Record]():      "EntryRecord",
	reflect.TypeFor[affidavit.Kind]():  "WireKind",
	reflect.TypeFor[trace.Role]():      "MessageRole",
	reflect.TypeFor[json.RawMessage](): "AnyJSON",
}

func nameOf(t reflect.Type) string {
	if name, ok := renamed[t]; ok {
		return name
	}
	// Page[…/api.Record] becomes RecordPage.
	generic, argument, _ := strings.Cut(t.Name(), "[")
	return strings.Trim(path.Ext(argument), ".]") + generic
}

// ownEncoding describes the types that encode themselves.
func ownEncoding(t reflect.Type) *jsonschema.Schema {
	switch t {
	case reflect.TypeFor[affidavit.Value](), reflect.TypeFor[json.RawMessage]():
		return &jsonschema.Schema{Description: "Any JSON value. A number may have more digits than a double holds."}
	case reflect.TypeFor[affidavit.Instant]():
		return &jsonschema.Schema{Type: "string", Format: "date-time"}
	default:
		return nil
	}
}

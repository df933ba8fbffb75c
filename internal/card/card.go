// Package card decides what an Evidence Card says: its heading, remarks, sections, changes, quotations and
// flags. The page, the terminal, Slack and the page's CSV file all draw the one view that it makes.
package card

import (
	"slices"

	"github.com/docket/docket/internal/toolschema"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/tool"
	"github.com/docket/docket/pkg/trace"
)

// A Call is the write of a card, as a reviewer may edit it.
type Call struct {
	*api.CardDetail
	// Values are the arguments, without the fields that only mark the operation. Shape describes them.
	Values map[string]affidavit.Value
	Shape  toolschema.Shape
	fields []affidavit.Field
	schema affidavit.Value
}

// CallOf reads the write of a card that the service sent.
func CallOf(detail *api.CardDetail) *Call {
	if detail.Schema.IsNull() && detail.View != nil {
		return callUnder(detail.View.Schema, detail)
	}
	return callUnder(detail.Schema, detail)
}

// callUnder reads the write of a card, whose arguments schema describes.
func callUnder(schema affidavit.Value, detail *api.CardDetail) *Call {
	c := &Call{CardDetail: detail, Values: map[string]affidavit.Value{}, schema: schema}
	if schema.IsNull() {
		// Earlier releases stored no schema for a tool with fields, and a program that uses the bare gate need give none.
		c.schema = tool.SchemaOf(detail.Fields)
	}
	c.Shape = ShapeOf(c.schema)
	for _, field := range detail.Card.Affidavit.Fields {
		spec := c.Spec(field.Name)
		if marks := spec.Fixed && !spec.NamesEntity && !spec.Sensitive; !marks && (!c.HasSchema() || field.Source() != affidavit.Empty) {
			c.Values[field.Name], c.fields = field.Value, append(c.fields, field)
		}
	}
	return c
}

// ShapeOf describes a tool's arguments. What cannot be compiled may be anything: its card is still drawn, and the service still checks it.
func ShapeOf(schema affidavit.Value) toolschema.Shape {
	compiled, err := toolschema.Cached(schema)
	if err != nil {
		return toolschema.Shape{}
	}
	return compiled.Root()
}

// Spec returns what the tool declares of a field.
func (c *Call) Spec(name string) docket.FieldSpec {
	if i := slices.IndexFunc(c.Fields, func(spec docket.FieldSpec) bool { return spec.Name == name }); i >= 0 {
		return c.Fields[i]
	}
	return docket.FieldSpec{}
}

// HasSchema reports whether the tool tells null from absent.
func (c *Call) HasSchema() bool { return !c.Schema.IsNull() }

func (c *Call) deletes() bool { return c.Card.HostOperation == "Delete" }

// Updates reports whether the write changes an entity that stays.
func (c *Call) Updates() bool {
	return c.Card.Affidavit.OperationType == affidavit.Update && !c.deletes()
}

// Waits reports whether an entry is pending.
func Waits(detail *api.CardDetail) bool {
	return detail.ReviewStatus == api.ReviewPending || detail.ReviewStatus == api.ReviewDeferred
}

func (c *Call) entityType() string {
	if name := c.Card.Affidavit.EntityType; name != c.ToolName {
		return InWords(name)
	}
	return "Record"
}

func (c *Call) hides(at string) bool {
	return slices.ContainsFunc(c.Sensitive, func(secret string) bool { return pointer.Within(at, secret) })
}

// A reading is one card on its way to a view.
type reading struct {
	*Call
	record   *docket.Record
	warnings []docket.Warning
	root     *part
	// heard is whether any of the person's words came with the call.
	heard bool
	// oldFrom is the record that gave the old values, if the agent filed none.
	oldFrom *trace.Record
}

// View returns what the card of r says. detail is the rest of its frame, and schema is that of r with no sensitive value in it.
func View(r *docket.Record, detail *api.CardDetail, schema affidavit.Value) *api.View {
	c := &reading{Call: callUnder(schema, detail), record: r, warnings: r.CardWarnings(), heard: detail.Utterance != nil}
	for _, leaf := range detail.Trace {
		c.heard = c.heard || leaf.Origin == trace.Person
	}
	c.readCall()
	v := &api.View{Operation: string(detail.Card.Affidavit.OperationType), Call: &c.root.Part, Concern: c.root.Concern, Review: c.review(), Story: c.story()}
	if c.deletes() {
		v.Operation = "delete"
	}
	if !c.HasSchema() {
		v.Schema = c.schema
	}
	v.Action, v.Phrases, v.For = c.action(), c.phrases(), r.UserID
	v.Remarks, v.Sections = c.remarks(), c.sections()
	c.flag(v)
	v.Phrases, v.Flags, v.Remarks, v.Sections, v.Story = listed(v.Phrases), listed(v.Flags), listed(v.Remarks), listed(v.Sections), listed(v.Story)
	return v
}

// listed makes an empty list encode as [], as the API promises, and not as null.
func listed[T any](items []T) []T { return append([]T{}, items...) }

// readCall builds the tree of the call, and weighs each value.
func (c *reading) readCall() {
	c.root = newRoot(c.Shape, api.ChangeWritten)
	c.root.value, c.root.Concern = affidavit.Object(c.Values), api.ConcernUnchanged
	entity, traced := c.Trace[trace.EntityID]
	named := slices.IndexFunc(c.Fields, func(spec docket.FieldSpec) bool { return spec.NamesEntity })
	if named >= 0 {
		entity = c.Trace[pointer.To("", c.Fields[named].Name)]
	} else if id := c.Card.Affidavit.EntityID; traced && id != nil {
		p := c.root.add(trace.EntityID, affidavit.Text(*id), affidavit.Value{}, api.ChangeWritten)
		p.Pointer, p.Title = trace.EntityID, c.entityType()
		c.weigh(p, nil)
	}
	for _, field := range c.fields {
		c.weigh(c.addField(field, entity.Record), &field)
	}
	c.root.tellTitlesApart()
	for _, p := range c.root.children {
		c.root.Concern = worse(c.root.Concern, p.Concern)
	}
}

func (c *reading) addField(field affidavit.Field, entity *trace.Record) *part {
	// The affidavit has null both for an old value that was null and for one that nobody filed.
	old, known := field.PreviousValue, !field.PreviousValue.IsNull() || slices.Contains(c.PreviouslyNull, field.Name)
	switch {
	case !c.Updates() || c.Spec(field.Name).NamesEntity:
		return c.root.add(field.Name, field.Value, affidavit.Value{}, api.ChangeWritten)
	case c.hides(pointer.To("", field.Name)):
		known = false
	case !known && entity != nil:
		if old, known = pointer.Get(entity.Values, pointer.To("", field.Name)); known {
			c.oldFrom = entity
		}
	}
	if !known {
		return c.root.add(field.Name, field.Value, affidavit.Value{}, api.ChangeOverwrites)
	}
	return c.root.add(field.Name, field.Value, old, changeOf(old, field.Value))
}

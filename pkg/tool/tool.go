// Package tool turns a model's tool call into a proposal for the gate. The
// service and the compliance harness both go through it, so what a fixture
// proves is what production does.
package tool

import (
	"strings"

	"github.com/docket/docket/internal/text/glob"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/trace"
)

const (
	// MaxFields is how many fields a tool may declare.
	MaxFields = 100
	// DeletedField is the field that marks an update-shaped affidavit as a delete.
	DeletedField = "deleted"
	// noArgumentsField stands in the affidavit of a call that has no arguments.
	noArgumentsField = "noArguments"
)

// An Operation is what a tool does to its entity.
type Operation string

// The operations of a write tool.
const (
	Create Operation = "create"
	Update Operation = "update"
	Delete Operation = "delete"
)

var labels = map[Operation]string{Create: "Create", Update: "Update", Delete: "Delete"}

// A Tool is a write that agents may propose.
type Tool struct {
	// Name may end in *, and then stands for every tool whose name starts with the rest.
	Name        string    `json:"name"`
	Description string    `json:"description,omitzero"`
	EntityType  string    `json:"entityType"`
	Operation   Operation `json:"operation"`
	// Drafts lets values said in earlier turns keep their grade.
	Drafts bool `json:"drafts"`
	// Schema is the JSON Schema of the arguments. Fields are a shorter way to write one: see SchemaOf.
	Fields []docket.FieldSpec `json:"fields"`
	Schema affidavit.Value    `json:"schema,omitzero"`
	// EntityIDField is the argument that names the entity of an update or a delete.
	EntityIDField string `json:"entityIdField,omitzero"`
	// Summary is a heading for the card, such as "{total} to {vendor}".
	Summary string `json:"summary,omitzero"`
	// Sensitive are JSON Pointers to the values that only the executor sees. A * stands for any item or member.
	Sensitive []string `json:"sensitive,omitzero"`
	// OmitBlank takes an argument that is null or "" for one that was not given.
	OmitBlank bool `json:"omitBlank,omitzero"`
	// Receipt makes a claim return a signed receipt.
	Receipt bool `json:"receipt,omitzero"`
}

// A Call is one use of a tool. The model writes Args, Confidence and Rationale, and the
// host's own code the rest.
type Call struct {
	Args map[string]affidavit.Value `json:"args,omitzero"`
	// EntityID and Previous are the entity of an update or a delete, and its values now.
	EntityID string                     `json:"entityId,omitzero"`
	Previous map[string]affidavit.Value `json:"previous,omitzero"`
	// Confidence is from 0 to 1, by field.
	Confidence map[string]float64         `json:"confidence,omitzero"`
	Evidence   map[string]docket.Evidence `json:"evidence,omitzero"`

	// Messages are the conversation that led to the call. Truncated means that the host left some out.
	Messages  []trace.Message `json:"messages,omitzero"`
	Truncated bool            `json:"truncated,omitzero"`
	// Rationale is the model's own reason for the call.
	Rationale string `json:"rationale,omitzero"`
	// Concerns are what the host's own guardrail or second model found. Any concern holds back every Standing Order.
	Concerns []trace.Concern `json:"concerns,omitzero"`
	// Schema and Description describe the tool, if it is an open one. For any other they count
	// for nothing, so an adapter can always send them, and cannot loosen what the config declares.
	Schema      affidavit.Value `json:"schema,omitzero"`
	Description string          `json:"description,omitzero"`
}

// IsOpen reports whether t declares nothing of its arguments, so that each call may bring a schema.
func (t *Tool) IsOpen() bool {
	return strings.HasSuffix(t.Name, "*") && t.Schema.IsNull() && len(t.Fields) == 0
}

var anyObject = affidavit.MustParseValue(`{"type": "object"}`)

// Arguments returns the schema that t declares. An open tool takes any object.
func (t *Tool) Arguments() affidavit.Value {
	switch {
	case t.IsOpen():
		return anyObject
	case t.Schema.IsNull():
		return SchemaOf(t.Fields)
	default:
		return t.Schema
	}
}

// Find returns the tool that takes calls of a name, or nil: the one of that very
// name, or else the one with the longest prefix of it.
func Find(tools []Tool, name string) (found *Tool) {
	for i := range tools {
		switch t := &tools[i]; {
		case t.Name == name:
			return t
		case glob.Match(t.Name, name) && (found == nil || len(t.Name) > len(found.Name)):
			found = t
		}
	}
	return found
}

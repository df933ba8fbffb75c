package docket

import (
	"slices"
	"unicode/utf8"

	"github.com/docket/docket/pkg/affidavit"
)

// A Proposal is a write that an agent wants to make.
type Proposal struct {
	ToolName   string
	EntityType string
	// EntityID names the entity of an update, and is empty for a create.
	EntityID string
	// Fields are exactly the fields that the write proposes, in order.
	Fields []FieldSpec
	// Label is the host's verb for the card, such as Delete.
	Label string

	// Args is the model's tool call as given. It is part of the derived id.
	Args affidavit.Value
	// Confidence, Evidence and Previous are whatever else came with the call.
	// The gate does not read them, but passes them on to its ports.
	Confidence map[string]float64
	Evidence   map[string]Evidence
	Previous   map[string]affidavit.Value

	// Prepared, if not nil, are fields that the host has tagged itself, and
	// inference does not run. A field with a zero Provenance is Empty.
	Prepared []affidavit.Field
	// UseDraft lets values said in earlier turns keep their grade, at the cost
	// of a read before filing.
	UseDraft bool

	// EntryID is a UUID, and IdempotencyKey any text unique in the conversation.
	// With neither, the id is derived from the call.
	EntryID, IdempotencyKey string
	// UserID is the person on whose behalf the write is proposed.
	UserID string
	// ReviewerUserID delegates the review, unless a policy says otherwise.
	ReviewerUserID string
	Metadata       affidavit.Value
}

// A FieldKind says what values a field takes.
type FieldKind string

// The kinds of field.
const (
	KindText    FieldKind = "text"
	KindNumber  FieldKind = "number"
	KindDate    FieldKind = "date"
	KindEnum    FieldKind = "enum"
	KindBoolean FieldKind = "boolean"
	KindMoney   FieldKind = "money"
	KindJSON    FieldKind = "json"
)

// onWire maps k to one of the four kinds that the protocol has.
func (k FieldKind) onWire() affidavit.Kind {
	switch k {
	case KindNumber, KindMoney:
		return affidavit.KindNumber
	case KindEnum, KindBoolean:
		return affidavit.KindEnum
	case KindDate:
		return affidavit.KindDate
	default:
		return affidavit.KindText
	}
}

// A FieldSpec declares a field. The gate carries it to the card, and leaves
// checking values against it to the host.
type FieldSpec struct {
	Name          string            `json:"name"`
	Kind          FieldKind         `json:"kind"`
	Description   string            `json:"description,omitzero"`
	Required      bool              `json:"required,omitzero"`
	List          bool              `json:"list,omitzero"`
	AllowedValues []affidavit.Value `json:"allowedValues,omitzero"`
	Pattern       string            `json:"pattern,omitzero"`
	// Fixed marks a field that is part of the operation, and cannot be amended.
	Fixed bool `json:"fixed,omitzero"`
}

func indexOfField(specs []FieldSpec, name string) int {
	return slices.IndexFunc(specs, func(spec FieldSpec) bool { return spec.Name == name })
}

func (p *Proposal) validate(turn Turn) error {
	for _, required := range [...]struct{ name, value string }{
		{"tenant", turn.TenantID}, {"conversation", turn.ConversationID}, {"channel", turn.Channel},
		{"tool", p.ToolName}, {"entity type", p.EntityType},
	} {
		if required.value == "" {
			return Refuse(ErrInvalidRequest, "the proposal names no %s", required.name)
		}
		// JSON would mend such a name, and the stored entry would then belong somewhere else.
		if !utf8.ValidString(required.value) {
			return Refuse(ErrInvalidRequest, "the proposal's %s is not valid UTF-8", required.name)
		}
	}
	for i, spec := range p.Fields {
		if spec.Name == "" || indexOfField(p.Fields, spec.Name) != i {
			return Refuse(ErrInvalidField, "field %q is proposed twice, or has no name", spec.Name)
		}
	}
	return nil
}

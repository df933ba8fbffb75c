package docket

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace"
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
	// Description says what the tool does, and Summary is a template for the card's heading.
	Description, Summary string
	// Schema is the tool's JSON Schema, if it has one.
	Schema affidavit.Value
	// BlankIsEmpty means that an argument which is null or "" proposes nothing, and leaves its field Empty.
	BlankIsEmpty bool
	// Hint, if set, tells the tracer what the tool declares about a value.
	Hint func(pointer string) trace.Hint

	// Args is the model's tool call, with trace.Hidden in place of each of the
	// Secrets. It is part of the derived id.
	Args    affidavit.Value
	Secrets trace.Secrets
	// Sensitive are the JSON Pointers at which the tool takes secrets. A * stands for any item or member.
	Sensitive []string
	// AlsoScrub are values to keep out of every stored text beside the Secrets, such as a key that the write replaces.
	AlsoScrub []affidavit.Value
	// Confidence, Evidence and Previous are whatever else came with the call.
	// The gate does not read them, but passes them on to its ports.
	Confidence map[string]float64
	Evidence   map[string]Evidence
	Previous   map[string]affidavit.Value

	// Messages are the conversation that led to the call. Truncated means that the host left some out.
	Messages  []trace.Message
	Truncated bool
	// Concerns are what the host's own checks found. Any of them holds back every Standing Order.
	Concerns []trace.Concern
	// Rationale is the model's own reason for the call.
	Rationale string
	// Revises is the id of a rejected entry that this one answers. Repeats is that
	// of an entry for the same call that has already run.
	Revises, Repeats string

	// Prepared is for a host that grades its fields itself. If it is not nil, the
	// model is not asked, and a field whose Provenance is zero counts as Empty.
	Prepared []affidavit.Field
	// UseDraft makes the gate read the conversation's draft before it files, so
	// that values said in earlier turns keep their grade.
	UseDraft bool

	// EntryID is a UUID. IdempotencyKey is any text that is unique in the
	// conversation. If neither is set, the id is derived from the call.
	EntryID, IdempotencyKey string
	// UserID is the person on whose behalf the write is proposed.
	UserID string
	// ReviewerUserID delegates the review, unless a policy says otherwise.
	ReviewerUserID string
	Metadata       affidavit.Value

	// ClaimToken claims the entry as it is filed, if a Standing Order approves it.
	ClaimToken string
	// Observe records a call that the agent makes anyway. Nobody is asked, nothing is spent, and nothing
	// can be claimed. Misfit says why an observed call does not fit its tool, if it does not.
	Observe bool
	Misfit  string
}

func (p *Proposal) validate(turn Turn) error {
	for _, required := range [...]struct{ name, value string }{
		{"tenant", turn.TenantID}, {"conversation", turn.ConversationID}, {"channel", turn.Channel},
		{"tool", p.ToolName}, {"entity type", p.EntityType},
	} {
		if required.value == "" {
			return Refuse(ErrInvalidRequest, "the proposal names no %s", required.name)
		}
		// Encoding would replace the invalid bytes, so the entry would be stored under another name.
		if !utf8.ValidString(required.value) {
			return Refuse(ErrInvalidRequest, "the proposal's %s is not valid UTF-8", required.name)
		}
	}
	for i, spec := range p.Fields {
		if spec.Name == "" || indexOfField(p.Fields, spec.Name) != i {
			return Refuse(ErrInvalidField, "field %q is proposed twice, or has no name", spec.Name)
		}
	}
	if err := cmp.Or(trace.Check(p.Messages), trace.CheckConcerns(p.Concerns)); err != nil {
		return Refuse(ErrInvalidRequest, "%v", err)
	}
	return nil
}

// kindOnWire maps k to one of the four kinds that the protocol has.
func kindOnWire(k FieldKind) affidavit.Kind {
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

func indexOfField(specs []FieldSpec, name string) int {
	return slices.IndexFunc(specs, func(spec FieldSpec) bool { return spec.Name == name })
}

// Package affidavit is the sworn record of a proposed write: each field, its
// value, and where that value came from. It follows the Affiant protocol and
// does no I/O. Its functions return new values and never change their inputs.
package affidavit

import (
	"errors"
	"fmt"
	"slices"
)

// ProtocolVersion is the version of the Affiant protocol that Docket speaks.
const ProtocolVersion = "0.5.0"

// An OperationType is the shape of a write.
type OperationType string

// The shapes of a write. A delete is update-shaped.
const (
	Create OperationType = "create"
	Update OperationType = "update"
)

// A Kind is the protocol's name for how a field is shown.
type Kind string

// The kinds on the wire.
const (
	KindText   Kind = "text"
	KindNumber Kind = "number"
	KindDate   Kind = "date"
	KindEnum   Kind = "enum"
)

// A Field is one proposed value with its provenance.
type Field struct {
	Name          string `json:"name"`
	Kind          Kind   `json:"kind"`
	Value         Value  `json:"value"`
	PreviousValue Value  `json:"previousValue"`
	Provenance    Chain  `json:"provenance"`
	IsMandatory   bool   `json:"isMandatory"`
}

// Source returns the source of the tag in force.
func (f *Field) Source() Source { return f.Provenance.Current.Source }

// IsHollow reports whether f has a value but swears nothing about its origin.
func (f *Field) IsHollow() bool { return f.Source() == Empty && !f.Value.IsBlank() }

// An Affidavit is the evidence for one proposed write.
type Affidavit struct {
	ProtocolVersion string        `json:"protocolVersion"`
	OperationType   OperationType `json:"operationType"`
	EntityType      string        `json:"entityType"`
	EntityID        *string       `json:"entityId"`
	Fields          []Field       `json:"fields"`
	// AggregateConfidence is the lowest confidence of any field, so 0 if one is Empty.
	AggregateConfidence float64 `json:"aggregateConfidence"`
	// PopulatedConfidence is the lowest among the fields that are not Empty.
	PopulatedConfidence *float64 `json:"populatedConfidence"`
	EmptyFieldCount     int      `json:"emptyFieldCount"`
	ConversationTurn    *int     `json:"conversationTurn"`
	CreatedAt           Instant  `json:"createdAt"`
}

// New returns the affidavit for a write of fields: an update of entityID, or a
// create if entityID is empty.
func New(entityType, entityID string, fields []Field, at Instant) *Affidavit {
	a := Affidavit{ProtocolVersion: ProtocolVersion, OperationType: Create, EntityType: entityType, CreatedAt: at}
	if entityID != "" {
		a.OperationType, a.EntityID = Update, &entityID
	}
	return a.withFields(fields)
}

// withFields returns a copy of a with other fields, and the three numbers worked out again.
func (a *Affidavit) withFields(fields []Field) *Affidavit {
	next := *a
	next.Fields, next.AggregateConfidence, next.PopulatedConfidence, next.EmptyFieldCount = fields, 0, nil, 0
	if fields == nil {
		next.Fields = []Field{}
	}
	lowest := 1.0
	for i := range fields {
		if fields[i].Source() == Empty {
			next.EmptyFieldCount++
			continue
		}
		lowest = min(lowest, fields[i].Provenance.Current.Confidence)
		next.PopulatedConfidence = &lowest
	}
	if len(fields) > 0 && next.EmptyFieldCount == 0 {
		next.AggregateConfidence = lowest
	}
	return &next
}

// Field returns the field with that name, or nil if the write does not propose it.
func (a *Affidavit) Field(name string) *Field {
	i := slices.IndexFunc(a.Fields, func(f Field) bool { return f.Name == name })
	if i < 0 {
		return nil
	}
	return &a.Fields[i]
}

// Values returns each field's value by name.
func (a *Affidavit) Values() map[string]Value {
	values := make(map[string]Value, len(a.Fields))
	for i := range a.Fields {
		values[a.Fields[i].Name] = a.Fields[i].Value
	}
	return values
}

// CheckSubstance says why a swears to nothing, or returns nil if it has substance.
func (a *Affidavit) CheckSubstance() error {
	sworn := false
	for i := range a.Fields {
		if a.Fields[i].IsHollow() {
			return fmt.Errorf("field %q has a value under Empty provenance", a.Fields[i].Name)
		}
		sworn = sworn || a.Fields[i].Source() != Empty
	}
	if !sworn {
		// The rulebook pins these words.
		return errors.New("no proposed field carries provenance other than Empty")
	}
	return nil
}

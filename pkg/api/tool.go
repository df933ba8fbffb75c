package api

import "github.com/docket/docket/pkg/affidavit"

// A Tool is a write that agents may propose.
type Tool struct {
	// Name may end in *, and then stands for every tool whose name starts with the rest.
	Name        string    `json:"name"`
	Description string    `json:"description,omitzero"`
	EntityType  string    `json:"entityType"`
	Operation   Operation `json:"operation"`
	// Drafts lets values said in earlier turns keep their grade.
	Drafts bool `json:"drafts"`
	// Schema is the JSON Schema of the arguments. Fields are a shorter way to write one: see tool.SchemaOf.
	Fields []FieldSpec     `json:"fields"`
	Schema affidavit.Value `json:"schema,omitzero"`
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

// DeletedField is the field that marks an update-shaped affidavit as a delete.
const DeletedField = "deleted"

// An Operation is what a tool does to its entity.
type Operation string

// The operations of a write tool.
const (
	Create Operation = "create"
	Update Operation = "update"
	Delete Operation = "delete"
)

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
	// Marker marks a fixed field that is no argument of the call, and is not among its values.
	Marker bool `json:"marker,omitzero"`
	// NamesEntity marks the argument that holds the entity's id. It cannot be amended either.
	NamesEntity bool `json:"namesEntity,omitzero"`
	// Sensitive marks a field whose value only the executor sees.
	Sensitive bool `json:"sensitive,omitzero"`
}

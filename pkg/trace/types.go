package trace

import "github.com/docket/docket/pkg/evidence"

// These types go into the tracer or come out of it, and also travel over the API.
// They are declared and documented in package evidence, so that a client need not link the tracer.
//
//nolint:revive // Each is documented where it is declared.
type (
	Message   = evidence.Message
	Role      = evidence.Role
	Concern   = evidence.Concern
	Trace     = evidence.Trace
	Leaf      = evidence.Leaf
	Origin    = evidence.Origin
	Record    = evidence.Record
	Place     = evidence.Place
	Doubt     = evidence.Doubt
	DoubtKind = evidence.DoubtKind
)

// The roles of messages, the origins, and the kinds of doubt.
const (
	RoleUser      = evidence.RoleUser
	RoleAssistant = evidence.RoleAssistant
	RoleTool      = evidence.RoleTool
	RoleSystem    = evidence.RoleSystem

	Reviewer  = evidence.Reviewer
	Person    = evidence.Person
	System    = evidence.System
	Untrusted = evidence.Untrusted
	Model     = evidence.Model

	Lookalike     = evidence.Lookalike
	Conflict      = evidence.Conflict
	Negated       = evidence.Negated
	Ambiguous     = evidence.Ambiguous
	UntrustedPart = evidence.UntrustedPart
	Changed       = evidence.Changed
	OtherRole     = evidence.OtherRole
	Mismatch      = evidence.Mismatch
	Unread        = evidence.Unread
	Raised        = evidence.Raised
)

// EntityID is the key of the entity's id in a Trace.
const EntityID = evidence.EntityID

// Text returns a message of plain text.
func Text(role Role, text string) Message { return evidence.Text(role, text) }

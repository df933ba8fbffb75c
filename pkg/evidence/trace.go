// Package evidence holds the plain types that go into the tracer and come out of it: the
// messages of a conversation, and the trace that says where each value of a call came from.
package evidence

import "github.com/docket/docket/pkg/affidavit"

// A Trace holds a Leaf for each value of a call, by JSON Pointer, and one under EntityID.
type Trace map[string]Leaf

// EntityID is the key of the entity's id in a Trace.
const EntityID = "entityId"

// Hidden stands in for a sensitive value.
const Hidden = "[sensitive]"

// An Origin says who is the source of a value.
type Origin string

// The origins. A value has the first that applies.
const (
	Reviewer  Origin = "reviewer"  // an amendment changed it
	Person    Origin = "person"    // the filing's user wrote it
	System    Origin = "system"    // a system of record held it
	Untrusted Origin = "untrusted" // it is in content that anyone could have written
	Model     Origin = "model"     // it is nowhere, or only in the model's own words
)

// A Leaf is what is known of one value.
type Leaf struct {
	Origin Origin `json:"origin"`
	// Tool names the result that held the value.
	Tool string `json:"tool,omitzero"`
	// Shown means that the assistant stated the value and the person wrote afterwards.
	Shown bool `json:"shown"`
	// Default means that the value equals its schema's default.
	Default bool `json:"default,omitzero"`
	// Choice means that the value is a boolean, or one of an enum.
	Choice bool    `json:"choice,omitzero"`
	Doubts []Doubt `json:"doubts"`
	// Place is where the value was found, or else where its Said part was.
	Place *Place `json:"place,omitzero"`
	// Said is the part of a model's text that the person wrote, such as "Boston" in "Boston, MA".
	Said string `json:"said,omitzero"`
	// Folded counts the leaves of a subtree that has this one entry, with their worst origin and all their doubts.
	Folded int `json:"folded,omitzero"`
	// Record is the object that the value identifies, if the value is an id and the config allows keeping it.
	// Leaves with the same record may share it, so do not change it.
	Record *Record `json:"record,omitzero"`
	// IfTrusted is the origin that an Untrusted value would have if Tool were trusted.
	// It is empty for other origins, and for a value that no tool returned.
	IfTrusted Origin `json:"ifTrusted,omitzero"`
	// Prose means that the result which held an Untrusted value was mostly running text, as an email is.
	Prose bool `json:"prose,omitzero"`
}

// A Record is the object that an id identifies, as a trusted tool returned it.
type Record struct {
	Tool string `json:"tool"`
	// Values is the object, without the members that were omitted, echoed or too large.
	Values affidavit.Value `json:"values"`
	// Parent holds the scalar members of the object around it, such as the product name of a variant.
	Parent affidavit.Value `json:"parent,omitzero"`
	// LeftOut names the members of Values that did not fit.
	LeftOut []string `json:"leftOut,omitzero"`
	// Others counts the other objects in the same list.
	Others int `json:"others,omitzero"`
	// Differs names the members of Values in which this object differs from the others, the most telling first.
	Differs []string `json:"differs,omitzero"`
}

// A Place is a mention with the words around it.
type Place struct {
	// Message is an index in the conversation.
	Message   int    `json:"message"`
	MessageID string `json:"messageId,omitzero"`
	Role      Role   `json:"role"`
	// Speaker is the user who wrote the message, or the tool that returned it.
	Speaker string `json:"speaker,omitzero"`
	// Quoted means that the mention is in text that the speaker quoted or forwarded.
	Quoted bool `json:"quoted,omitzero"`
	// Path is a JSON Pointer into a tool's result.
	Path string `json:"path,omitzero"`
	// NumericKeys means that a number in Path may be the key of an object, and not a position in a list.
	NumericKeys bool `json:"numericKeys,omitzero"`
	// Before, Mention and After are the excerpt. They are empty if it had to be left out.
	Before  string `json:"before,omitzero"`
	Mention string `json:"mention,omitzero"`
	After   string `json:"after,omitzero"`
}

// A DoubtKind is a reason for a person to look twice.
type DoubtKind string

// The kinds of doubt.
const (
	Lookalike     DoubtKind = "lookalike"      // Other is the identifier that it nearly is
	Conflict      DoubtKind = "conflict"       // Other is the value that lost
	Negated       DoubtKind = "negated"        // Place is the sentence that rules it out
	Ambiguous     DoubtKind = "ambiguous"      // Other is the other reading
	UntrustedPart DoubtKind = "untrusted-part" // Part is only in untrusted content
	Changed       DoubtKind = "changed"        // Other is the later value, and Place the later sentence. The leaf's Place is the earlier one
	OtherRole     DoubtKind = "role"           // the Mention of Place is the words that give the value another role, such as "from"
	Mismatch      DoubtKind = "mismatch"       // Other is what the right row holds, and Place is where
	Unread        DoubtKind = "unread"         // Place is a sentence in a language that the tracer does not read
	Raised        DoubtKind = "raised"         // Text and By are those of the filing's concern
)

// DoubtKinds returns every kind of doubt.
func DoubtKinds() []DoubtKind {
	return []DoubtKind{Lookalike, Conflict, Negated, Ambiguous, UntrustedPart, Changed, OtherRole, Mismatch, Unread, Raised}
}

// A Doubt is one thing about a value that needs checking.
type Doubt struct {
	Kind  DoubtKind       `json:"kind"`
	Other affidavit.Value `json:"other,omitzero"`
	// Part is a piece of the value's text, exactly as it stands there.
	Part  string `json:"part,omitzero"`
	Place *Place `json:"place,omitzero"`
	// Pointer names the value, when the doubt is on a folded subtree.
	Pointer string `json:"pointer,omitzero"`
	// Text and By are a concern, and who raised it.
	Text string `json:"text,omitzero"`
	By   string `json:"by,omitzero"`
}

package api

import (
	"slices"
	"strings"

	"github.com/docket/docket/pkg/affidavit"
)

// A View is all that a card says, in the order and the words in which it is shown. A client only draws it.
// Any of its texts may hold what others wrote, and must be drawn as plain text.
type View struct {
	// Action, For and Phrases make the heading: "Issue refund ORD-7" "for ana": "amount 40", "and 2 more".
	// The pieces of Action and of each phrase have a space between them, and each takes its own direction.
	Action  []string   `json:"action"`
	For     string     `json:"for,omitzero"`
	Phrases [][]string `json:"phrases"`
	// Operation is create, update or delete.
	Operation string `json:"operation"`
	// Concern is that of the worst value, and Flags count what needs checking, worst first.
	Concern Concern `json:"concern"`
	Flags   []Flag  `json:"flags"`
	// Alarm says why the card must be read by itself. It is empty if it may be approved together with others.
	Alarm   string   `json:"alarm,omitzero"`
	Remarks []Remark `json:"remarks"`
	// Call has a part for each argument, after one for the entity's id if that is not an argument.
	Call     *Part     `json:"call"`
	Sections []Section `json:"sections"`
	// Review says who decides, and Story what has happened so far.
	Review string  `json:"review"`
	Story  []Event `json:"story"`
	// Schema describes the arguments of a tool that has fields, for whoever edits them.
	Schema affidavit.Value `json:"schema,omitzero"`
}

// Heading returns the heading as one sentence.
func (v *View) Heading() string {
	heading := strings.Join(v.Action, " ")
	if v.For != "" {
		heading += " for " + v.For
	}
	for i, phrase := range v.Phrases {
		heading += [...]string{": ", ", "}[min(i, 1)] + strings.Join(phrase, " ")
	}
	return heading
}

// A Concern is how much of a reviewer's attention a value deserves.
type Concern string

// The concerns, from the least to the most.
const (
	ConcernUnchanged Concern = "unchanged"
	ConcernDefault   Concern = "default"
	ConcernTraced    Concern = "traced"
	ConcernUntraced  Concern = "untraced" // the model's, where none of the person's words were heard
	ConcernChoice    Concern = "choice"
	ConcernModel     Concern = "model" // from here on it needs checking
	ConcernClears    Concern = "clears"
	ConcernUntrusted Concern = "untrusted" // from here on it is never approved together with others
	ConcernMissing   Concern = "missing"
	ConcernDoubt     Concern = "doubt"
)

var concerns = []Concern{
	ConcernUnchanged, ConcernDefault, ConcernTraced, ConcernUntraced, ConcernChoice, ConcernModel, ConcernClears, ConcernUntrusted, ConcernMissing, ConcernDoubt,
}

// AtLeast reports whether c deserves as much attention as other.
func (c Concern) AtLeast(other Concern) bool {
	return slices.Index(concerns, c) >= slices.Index(concerns, other)
}

// A Flag counts the values with one concern, as in "2 untrusted", or names an alarm of the whole card.
type Flag struct {
	Concern Concern `json:"concern"`
	Words   string  `json:"words"`
	Count   int     `json:"count"`
}

// A Remark is something that a reviewer should know before reading the values.
type Remark struct {
	// Kind is such as "hold", "repeats" or "related". More may be added.
	Kind  string `json:"kind"`
	Alarm bool   `json:"alarm,omitzero"`
	Text  string `json:"text"`
	// EntryID is another entry that the remark is about, and At is when that happened.
	EntryID string             `json:"entryId,omitzero"`
	At      *affidavit.Instant `json:"at,omitzero"`
}

// An Event is one sentence of an entry's story.
type Event struct {
	Kind   ActivityKind       `json:"kind"`
	At     *affidavit.Instant `json:"at"`
	Text   string             `json:"text"`
	Reason string             `json:"reason,omitzero"`
}

// A Section is some rows or some quotations, under a title.
type Section struct {
	// Kind is such as "check", "rest" or "revised". More may be added.
	Kind  string `json:"kind"`
	Title string `json:"title"`
	// Folded means that only the title is shown until someone asks for more.
	Folded bool `json:"folded,omitzero"`
	// Rows are the ids of parts of Tree, or of the view's Call if there is no Tree.
	Rows []int `json:"rows,omitzero"`
	Tree *Part `json:"tree,omitzero"`
	// Old and New name the sides of a change, and LeftOut says what it means that only the old side has an argument.
	Old     string `json:"old,omitzero"`
	New     string `json:"new,omitzero"`
	LeftOut string `json:"leftOut,omitzero"`
	// Texts are whole messages or reasons.
	Texts []string `json:"texts,omitzero"`
}

// A Form is how a part is laid out.
type Form string

// The forms.
const (
	FormLeaf  Form = "leaf"
	FormGroup Form = "group"
	FormList  Form = "list"
)

// A Change is how a part differs from its old self.
type Change string

// The changes.
const (
	ChangeWritten    Change = "written"    // there is nothing to compare it with
	ChangeOverwrites Change = "overwrites" // the old value is not known
	ChangeSame       Change = "same"
	ChangeChanged    Change = "changed"
	ChangeAdded      Change = "added"
	ChangeRemoved    Change = "removed"
)

// A Part is a call, or a value in one, beside its old self.
type Part struct {
	// ID is unique in its tree. Pointer is empty for a removed part, which is not in the call.
	ID      int    `json:"id"`
	Pointer string `json:"pointer"`
	// Key is a member's exact name, or an item's index. Title is what to call it.
	Key    string `json:"key"`
	Title  string `json:"title"`
	Form   Form   `json:"form"`
	Change Change `json:"change"`
	// Was is the index that an item had in the old list.
	Was *int `json:"was,omitzero"`
	// Value and Old are those of a leaf. A removed leaf has its old value in Value, and only a changed one has Old.
	Value affidavit.Value `json:"value,omitzero"`
	Old   affidavit.Value `json:"old,omitzero"`
	// Marked and OldMarked are their texts in pieces, if some piece is marked.
	Marked    []Piece `json:"marked,omitzero"`
	OldMarked []Piece `json:"oldMarked,omitzero"`
	// Clears means that the write takes away something that may be stored.
	Clears bool `json:"clears,omitzero"`
	// Note says what the values alone would not show, such as a change of type or of order.
	Note  string  `json:"note,omitzero"`
	Parts []*Part `json:"parts,omitzero"`

	Concern Concern   `json:"concern,omitzero"`
	Sources []Source  `json:"sources,omitzero"`
	Doubts  []Warning `json:"doubts,omitzero"`
	Record  *Known    `json:"record,omitzero"`
	// Shared holds the sources that many cells of a list have in common. Each of those cells has InShared in place of its own.
	Shared   []Source `json:"shared,omitzero"`
	InShared bool     `json:"inShared,omitzero"`
	// Sensitive means that Value is only a placeholder. Locked means that the service would refuse any edit.
	Sensitive bool `json:"sensitive,omitzero"`
	Locked    bool `json:"locked,omitzero"`
	// CurrencyAt is the pointer of the currency that an amount is in. Currency is its code, which may be a default.
	Currency   string `json:"currency,omitzero"`
	CurrencyAt string `json:"currencyAt,omitzero"`
}

// A Piece is a stretch of a text.
type Piece struct {
	Text string `json:"text"`
	// Mark is empty, or "removed" or "added" for a difference, "planted" for untrusted content, or "guessed" for what the model added to the person's words.
	Mark string `json:"mark,omitzero"`
}

// A Source says where a value came from.
type Source struct {
	// Tone is person, system, reviewer, quiet, model or untrusted. Only person is drawn in green.
	Tone  string `json:"tone"`
	Words string `json:"words"`
	Quote *Quote `json:"quote,omitzero"`
	Aside string `json:"aside,omitzero"`
}

// A Quote is a mention with the words around it, or its path in a tool's result.
type Quote struct {
	Path    []string `json:"path,omitzero"`
	Before  string   `json:"before,omitzero"`
	Mention string   `json:"mention,omitzero"`
	After   string   `json:"after,omitzero"`
}

// A Warning is a doubt about a value, with what is needed to settle it.
type Warning struct {
	// Kind is a doubt's in the trace, or "characters", "hidden" or "missing".
	Kind  string `json:"kind"`
	Words string `json:"words"`
	Quote *Quote `json:"quote,omitzero"`
	// Sides are values to compare, each with its label.
	Sides []Side `json:"sides,omitzero"`
}

// A Side is one of the values that a warning compares.
type Side struct {
	Label  string  `json:"label"`
	Pieces []Piece `json:"pieces"`
}

// Known is the record behind an id.
type Known struct {
	// Summary fits on a line, and starts with what tells the record from its neighbours.
	Summary string `json:"summary"`
	// Note names the tool that returned it, and says how many others stood with it and what was left out.
	Note string `json:"note"`
	// Values has those members first that tell it from its neighbours.
	Values affidavit.Value `json:"values"`
	Parent affidavit.Value `json:"parent,omitzero"`
}

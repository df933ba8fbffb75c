package affidavit

import "slices"

// A Source says where a value came from.
type Source string

// The seven sources, from most to least deterministic.
const (
	UserStated   Source = "UserStated"   // a person's own act, such as an amendment
	External     Source = "External"     // read from another system
	Computed     Source = "Computed"     // worked out by a deterministic rule
	Conversation Source = "Conversation" // found in the person's words
	Inferred     Source = "Inferred"     // the model's word alone
	Default      Source = "Default"      // a fallback of the host
	Empty        Source = "Empty"        // unknown
)

var ladder = []Source{Empty, Default, Inferred, Conversation, Computed, External, UserStated}

// Outranks reports whether s is more deterministic than other.
func (s Source) Outranks(other Source) bool {
	return slices.Index(ladder, s) > slices.Index(ladder, other)
}

// Valid reports whether s is one of the seven sources.
func (s Source) Valid() bool { return slices.Contains(ladder, s) }

// A Tag is one claim about the origin of a value.
type Tag struct {
	Source           Source   `json:"source"`
	Confidence       float64  `json:"confidence"`
	Note             *string  `json:"note"`
	At               Instant  `json:"at"`
	ConversationTurn *int     `json:"conversationTurn"`
	Binding          *Binding `json:"binding"`
}

// NewTag returns a tag whose confidence is clamped to [0, 1], and is 0 for
// Empty. The note and the binding may be left out.
func NewTag(source Source, confidence float64, note string, at Instant, binding *Binding) Tag {
	tag := Tag{Source: source, At: at, Binding: binding}
	if source != Empty && confidence > 0 {
		tag.Confidence = min(confidence, 1)
	}
	if note != "" {
		tag.Note = &note
	}
	return tag
}

// A Chain is the tag in force for a field, and every tag it displaced, newest first.
type Chain struct {
	Current Tag   `json:"current"`
	Prior   []Tag `json:"prior"`
}

// NewChain returns a chain of one tag.
func NewChain(tag Tag) Chain { return Chain{Current: tag, Prior: []Tag{}} }

// Merge lets tag contest the one in force. The higher confidence wins, and on
// a tie the more deterministic source. The loser stays in the chain.
func (c Chain) Merge(tag Tag) (merged Chain, won bool) {
	if tag.Confidence > c.Current.Confidence ||
		tag.Confidence == c.Current.Confidence && tag.Source.Outranks(c.Current.Source) {
		return c.supersede(tag), true
	}
	return Chain{Current: c.Current, Prior: append([]Tag{tag}, c.Prior...)}, false
}

func (c Chain) supersede(tag Tag) Chain {
	return Chain{Current: tag, Prior: append([]Tag{c.Current}, c.Prior...)}
}

package trace

import (
	"github.com/docket/docket/pkg/trace/internal/mention"
	"github.com/docket/docket/pkg/trace/internal/phrase"
)

// A search looks for every value of one call in one pass over a conversation.
type search struct {
	Conversation
	trust Trust
	// longest is the length of the longest message. Nothing much longer can be in one. size is that of them all.
	longest, size int
	// strangers means that some content is neither the person's nor the model's.
	strangers bool

	// These hold what is sought. Leaves with the same value share a tally.
	kinds    mention.Kind
	byKey    map[mention.Key]*tally
	bySmall  map[smallNumber]*tally
	phrases  phrase.Set
	byPhrase map[phrase.State][]spelling
	// echoes are sought only in what the model passed.
	echoes map[mention.Key]*tally

	// These are the state of the pass.
	text        mention.Text
	context     mention.Context
	at          passage
	kept        *passage
	trail       []int32
	onValue     func(mention.Value)
	lastWritten int
	known       identifiers
	repeats     []repeat
	// situated means that a value in the passage depends on its key or its time.
	situated bool
	// topics holds those of each key of the results that has held a small number.
	topics map[string][]string
}

func newSearch(c Conversation, trust Trust) *search {
	s := &search{Conversation: c, trust: trust, lastWritten: -1}
	for _, m := range c.Messages {
		s.longest, s.size = max(s.longest, len(m.Content)), s.size+len(m.Content)
		s.strangers = s.strangers || m.Role != RoleAssistant && (!c.byPerson(m) || mayQuote(m))
	}
	return s
}

// A voice says whose words a passage is, and so what finding a value there proves.
type voice uint8

const (
	person    voice = iota
	assistant       // what the model wrote to the person
	passing         // what the model passed to a tool
	record          // a string or a number of a trusted result
	prompt          // a trusted system prompt
	stranger        // whatever anyone could have written
)

// A passage is a stretch of text in one voice.
type passage struct {
	text    string
	message int
	voice   voice
	quoted  bool
	// path is where it is in a result.
	path step
}

// A sighting is one place where a value was seen.
type sighting struct {
	*passage
	start, end int
	// other is the other reading of the words, if they have two.
	other mention.Key
}

// A tally keeps the sightings of one value that can matter.
type tally struct {
	// said, unclear and negated are in the person's latest message that has one. held and heard are the first.
	said, unclear, negated, held, heard *sighting
	// passed and stated count from one the first message in which the model passed it to a tool, and wrote it.
	passed, stated int
}

func tallyFor[K comparable](tallies *map[K]*tally, key K) *tally {
	if *tallies == nil {
		*tallies = map[K]*tally{}
	}
	t := (*tallies)[key]
	if t == nil {
		t = &tally{}
		(*tallies)[key] = t
	}
	return t
}

// sighting keeps the passage that is being read, which is otherwise overwritten by the next.
func (s *search) sighting(start, end int) sighting {
	if s.kept == nil {
		kept := s.at
		s.kept = &kept
	}
	return sighting{passage: s.kept, start: start, end: end}
}

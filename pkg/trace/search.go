package trace

import (
	"math"
	"slices"
	"sync"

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

	leaves []leaf

	// These hold what is sought. Leaves with the same value share a tally.
	kinds    mention.Kind
	byKey    map[mention.Key]*tally
	bySmall  map[smallNumber]*tally
	phrases  phrase.Set
	byPhrase map[phrase.State][]spelling
	sieve    sieve
	// echoes are looser spellings of the values, which are sought only in what the model passed to tools. See seekEchoes.
	echoes map[mention.Key]*tally
	// ids holds, for each id of the call, the objects of trusted results that have it as a key or a member.
	ids map[string]*holders
	// options holds the other values of the call's enums, which the person may have chosen later.
	options map[string]*sought
	// wantsNames means that the call has a name, which the person may have replaced with another.
	wantsNames bool
	// toolNouns are the words of the tool's name, which the person may have ruled out: "do not refund it".
	toolNouns []string
	// argumentsOnly means that only what the model passed to tools is read.
	argumentsOnly bool

	// These are the state of the pass.
	text        mention.Text
	context     mention.Context
	at          passage
	kept        *passage
	trail       []int32
	onValue     func(mention.Value)
	lastWritten int
	// wroteBefore means that the person wrote a message before that one.
	wroteBefore bool
	known       identifiers
	repeats     []repeat
	// rivals are the person's latest mentions of anything, whether or not the call has it.
	rivals []rival
	// question is what the assistant asked before the message that is being read.
	question mention.Gist
	// statedUpTo is where the last of the call's values ends in the assistant's latest message.
	statedUpTo int
	// askedAside means that the assistant spoke last, and did not ask about the call. A plain "no" then takes nothing back.
	askedAside bool
	// unread is the person's last clause in a language that is not read.
	unread *sighting
	// callOff is where the person last took their request back, unless they have gone on since.
	callOff *callOff
	// share is the person's last word such as "half", which makes another sum of one that they gave before.
	share *rival
	// situated means that what was found in the passage depends on its key, its row or its time, so that the same string must be read again elsewhere.
	situated bool

	// terms holds what has been worked out about names and descriptions. It is the only content that outlasts a search.
	terms map[termKey]*term
}

// idleSearches holds emptied searches. Allocating their maps and buffers anew would be a third of the cost of a short trace.
var idleSearches = sync.Pool{New: func() any { return new(search).emptied() }}

// newSearch returns an empty search of a conversation. Call release when it is done.
func newSearch(c Conversation, trust Trust) *search {
	s := idleSearches.Get().(*search)
	s.Conversation, s.trust = c, trust
	for _, m := range c.Messages {
		s.longest, s.size = max(s.longest, len(m.Content)), s.size+len(m.Content)
		s.strangers = s.strangers || m.Role != RoleAssistant && (!c.byPerson(m) || mayQuote(m))
	}
	return s
}

func (s *search) release() { idleSearches.Put(s.emptied()) }

// emptied makes s ready for another conversation. A field that is not named here starts again from zero.
func (s *search) emptied() *search {
	s.text.Reset()
	s.phrases.Reset()
	*s = search{
		text: s.text, phrases: s.phrases, terms: s.terms, lastWritten: -1,
		sieve: sieve{needles: empty(s.sieve.needles)}, known: identifiers{seen: empty(s.known.seen), shared: math.MaxUint64},
		byKey: empty(s.byKey), bySmall: empty(s.bySmall), byPhrase: empty(s.byPhrase), echoes: empty(s.echoes), ids: empty(s.ids), options: empty(s.options),
		leaves: emptyList(s.leaves), rivals: emptyList(s.rivals), repeats: emptyList(s.repeats),
	}
	return s
}

// mostKept is the size past which a map or a list is not worth keeping for the next search.
const mostKept = 512

func emptyList[T any](list []T) []T {
	if len(list) > mostKept {
		return nil
	}
	return slices.Delete(list, 0, len(list))
}

// empty returns m with nothing in it, or a new map if m is nil or too large to be worth keeping.
func empty[K comparable, V any](m map[K]V) map[K]V {
	if m == nil || len(m) > mostKept {
		return map[K]V{}
	}
	clear(m)
	return m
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
	text string
	// message is an index in the conversation, and offset where the text starts in a message that has several parts.
	message, offset int
	voice           voice
	quoted          bool
	// path is where it is in a result.
	path step
	// field means that it is a whole string or number of a result, which a trusted tool would vouch for.
	field bool
}

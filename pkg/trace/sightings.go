package trace

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/docket/docket/pkg/trace/internal/mention"
)

// A sighting is one place where a value was seen.
type sighting struct {
	*passage
	start, end int
	// other is the other reading of the words, if they have two.
	other mention.Key
}

// after reports whether a comes after the end of b in the conversation.
func (a *sighting) after(b *sighting) bool {
	return a.message > b.message || a.message == b.message && a.offset+a.start >= b.offset+b.end
}

func (a *sighting) overlaps(b *sighting) bool { return !a.after(b) && !b.after(a) }

// A saying is a sighting in the person's own words, with what the words around it say.
type saying struct {
	sighting
	cue     mention.Cue
	negated bool
}

// A rival is any mention of the person's. It matters if it came after a value of the call, and took its place.
type rival struct {
	saying
	// key has no Kind if the mention is a name.
	key  mention.Key
	form mention.Form
}

// These bound what is kept of a long conversation. The latest sayings and rivals are kept, since they decide.
const mostSayings, mostRivals, mostHolders = 8, 128, 16

// A tally keeps the sightings of one value that can matter.
type tally struct {
	said []saying
	// held is the first sighting as a whole value of a system of record, and heard the first in content that anyone could have written.
	held, heard *sighting
	// couldHold is the first sighting as a whole value of a tool that is not trusted. It shows what trusting that tool would change.
	couldHold *sighting
	// rows are the objects in which a system of record held the value.
	rows []*step
	// passed is the first message in which the model passed the value to a tool, and stated the first in which it wrote it. Both count from one.
	passed, stated int
}

func tallyFor[K comparable](tallies map[K]*tally, key K) *tally {
	if tallies[key] == nil {
		tallies[key] = &tally{}
	}
	return tallies[key]
}

// appendLatest adds an item to a list, and drops the older half of a list that has grown to twice the size that must be kept.
func appendLatest[T any](list []T, item T, keep int) []T {
	if len(list) == 2*keep {
		list = slices.Delete(list, 0, keep)
	}
	return append(list, item)
}

// note records that the passage being read mentions a value. whole means that the value is all of a field of a result.
func (s *search) note(t *tally, v mention.Value, whole bool) {
	if t == nil {
		return
	}
	keepFirst := func(kept **sighting) {
		if *kept == nil {
			*kept = new(s.sighting(v))
		}
	}
	switch s.at.voice {
	case passing:
		first(&t.passed, s.at.message+1)
	case assistant:
		first(&t.stated, s.at.message+1)
		_, end := s.bytes(v.Span)
		s.statedUpTo = max(s.statedUpTo, end)
	case person:
		if said := s.saying(v); (v.Form == mention.Money || !s.text.InName(v.Span)) && !s.contrasts(said, v, t) {
			t.said = appendLatest(t.said, said, mostSayings)
		}
	case prompt:
		if s.text.InName(v.Span) || s.text.RuledOut(v) {
			keepFirst(&t.heard)
		} else if t.held == nil || t.held.voice != prompt {
			// A prompt's word stands even if the model had passed the value before a result held it.
			t.held = new(s.sighting(v))
		}
	case record:
		if !whole {
			keepFirst(&t.heard)
		} else if keepFirst(&t.held); len(t.rows) < mostHolders {
			// A result that is one bare value stands in no object, and so gets an empty one.
			t.rows, s.situated = append(t.rows, cmp.Or(s.at.path.parent, &step{position: position{s.at.message, -1}})), s.situated || len(s.ids) > 0
		}
	case stranger:
		if keepFirst(&t.heard); whole {
			keepFirst(&t.couldHold)
		}
	}
}

// contrasts reports whether a negated mention is only part of a longer name that its sentence sets against the
// value itself, as in "Economy, not Basic Economy". In a later sentence, "not Acme Corp" may well rule out "Acme".
func (s *search) contrasts(said saying, v mention.Value, t *tally) bool {
	if !said.negated || said.cue.Corrected > 0 || len(t.said) == 0 || !s.text.Extended(v.Span) {
		return false
	}
	last := t.said[len(t.said)-1]
	return last.passage == said.passage && last.end <= said.start && said.start-last.end < mostAround && !strings.ContainsAny(said.text[last.end:said.start], ".!?。\n")
}

// sighting keeps the passage that is being read, which is otherwise overwritten by the next.
func (s *search) sighting(v mention.Value) sighting {
	if s.kept == nil {
		s.kept = new(s.at)
	}
	start, end := s.bytes(v.Span)
	return sighting{s.kept, start, end, v.Other}
}

// bytes returns where a span is in the passage. An empty span stands for the whole passage, since a JSON number is not cut into atoms.
func (s *search) bytes(span mention.Span) (start, end int) {
	if span.To == 0 {
		return 0, len(s.at.text)
	}
	return s.text.Bytes(span)
}

func (s *search) saying(v mention.Value) saying {
	return saying{s.sighting(v), answering(s.text.CueOf(v), v.Kind, s.question), s.text.RuledOut(v)}
}

// noteRival keeps a mention of the person's, once for both of its readings.
func (s *search) noteRival(v mention.Value) {
	isID := v.Form == mention.Identifier || v.Form == mention.Email || v.Form == mention.Account
	if v.Kind&(mention.Number|mention.Date|mention.Clock) == 0 && v.Kind != 0 && !isID {
		return
	}
	if start, _ := s.bytes(v.Span); len(s.rivals) > 0 {
		if last := &s.rivals[len(s.rivals)-1]; last.passage == s.kept && last.start == start && last.key.Kind == v.Kind {
			return
		}
	}
	s.rivals = appendLatest(s.rivals, rival{s.saying(v), v.Key, v.Form}, mostRivals)
}

// first sets earliest to message if that comes earlier. Both count messages from one, and zero means none.
func first(earliest *int, message int) {
	if *earliest == 0 || message != 0 && message < *earliest {
		*earliest = message
	}
}

// rows yields each object of a trusted result that held v, and how many did.
func (v *sought) rows() iter.Seq2[*step, int] {
	return func(yield func(*step, int) bool) {
		for i := 0; v != nil && i < len(v.tallies); i++ {
			for _, row := range v.tallies[i].rows {
				if !yield(row, len(v.tallies[i].rows)) {
					return
				}
			}
		}
	}
}

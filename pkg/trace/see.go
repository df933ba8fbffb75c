package trace

import "github.com/docket/docket/pkg/trace/internal/mention"

// see notes that the passage being read mentions a value. whole means that it is a whole value of a trusted result.
func (s *search) see(t *tally, v mention.Value, whole bool) {
	if t == nil {
		return
	}
	switch s.at.voice {
	case passing:
		first(&t.passed, s.at.message+1)
	case assistant:
		first(&t.stated, s.at.message+1)
	case person:
		s.hear(t, v)
	default:
		kept := &t.heard
		if whole || s.at.voice == prompt && !s.text.InName(v.Span) && !s.text.RuledOut(v) {
			kept = &t.held
		}
		// A prompt's word stands even if the model had passed the value before a result held it.
		if *kept == nil || kept == &t.held && s.at.voice == prompt && t.held.voice != prompt {
			s.keep(kept, v)
		}
	}
}

func (s *search) hear(t *tally, v mention.Value) {
	fresh := func(kept *sighting) bool { return kept == nil || kept.message < s.at.message }
	kept := &t.said
	if v.Other.Kind != 0 {
		kept = &t.unclear
	}
	if !fresh(*kept) || v.Form != mention.Money && s.text.InName(v.Span) {
		return
	}
	if s.text.RuledOut(v) {
		kept = &t.negated
	}
	if fresh(*kept) {
		s.keep(kept, v)
	}
}

func (s *search) keep(kept **sighting, v mention.Value) {
	if *kept == nil {
		*kept = &sighting{}
	}
	**kept = s.sighting(s.bytes(v.Span))
	(*kept).other = v.Other
}

// bytes takes the empty span for the whole passage, since a JSON number is not cut into atoms.
func (s *search) bytes(span mention.Span) (start, end int) {
	if span.To == 0 {
		return 0, len(s.at.text)
	}
	return s.text.Bytes(span)
}

// first sets a count of messages unless an earlier one has. Zero is none.
func first(earliest *int, message int) {
	if *earliest == 0 || message != 0 && message < *earliest {
		*earliest = message
	}
}

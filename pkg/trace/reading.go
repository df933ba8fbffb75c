package trace

// A Reading is a conversation that calls can be traced against. The zero Reading is an
// empty one. It is not safe for concurrent use.
type Reading struct {
	conversation Conversation
	trust        Trust
	// utterance is the text that Stands last read.
	utterance *utterance
	// kept belongs to the call that Trace last traced.
	kept Kept
}

// Read prepares a conversation for tracing. Nothing is read until a call needs it.
func Read(c Conversation, trust Trust) *Reading { return &Reading{conversation: c, trust: trust} }

// Trace says where each value of a call came from. It notes what each leaf may look like,
// goes through the conversation once, and then judges each leaf by where it was seen.
func (r *Reading) Trace(call Call) Trace {
	s := newSearch(r.conversation, r.trust)
	defer s.release()
	s.toolNouns = s.named(call.Tool).nouns
	s.seekCall(call)
	s.expectSlips()
	s.readConversation()
	s.bind(call.Tool)
	s.findHolders()
	s.checkRows()
	s.findLookalikes()
	cite := s.citer(call)
	s.keepRecords(cite)
	t := make(Trace, min(len(s.leaves), maxEntries))
	for i := range s.leaves {
		l := &s.leaves[i]
		entry := l.entry(cite)
		entry.Doubts = append(entry.Doubts, raisedAt(l.site, call.Concerns, cite)...)
		if l.merged {
			subtree := t[l.pointer]
			subtree.Absorb(l.pointer, entry)
			entry = subtree
		}
		t[l.pointer] = entry
	}
	// The number of members of a sensitive object is itself sensitive. Absorb needed it until now.
	for at := range call.Secrets {
		if entry, traced := t[at]; traced {
			entry.Folded = 0
			t[at] = entry
		}
	}
	r.kept = cite.keep(t)
	return folded(t, maxEntries)
}

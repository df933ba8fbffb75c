package docket

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace"
)

// maxExcerptBytes bounds an utterance that is taken from the conversation.
const maxExcerptBytes = 2 << 10

// Trace returns where each of Values came from. An entry that was filed with no
// trace is traced against its utterance now.
func (r *Record) Trace() trace.Trace {
	var filed trace.Trace
	if r.FiledTrace != nil {
		filed = r.FiledTrace.Unpack()
	} else {
		conversation := trace.Conversation{UserID: r.UserID, Now: r.FiledAt.Time(), Messages: []trace.Message{trace.Text(trace.RoleUser, r.Utterance)}}
		filed = trace.Read(conversation, trace.Trust{}).Trace(r.call(nil))
	}
	if r.AmendedAffidavit == nil {
		return filed
	}
	return trace.Amended(filed, r.valuesOf(r.Affidavit), r.Values())
}

// call returns r as it was filed, in the tracer's terms. offers are the values that contested each field.
func (r *Record) call(offers map[string][]offer) trace.Call {
	call := trace.Call{Tool: r.ToolName, Args: r.valuesOf(r.Affidavit), EntityID: orEmpty(r.Affidavit.EntityID), Secrets: r.Secrets, Concerns: r.Concerns}
	for _, field := range r.Affidavit.Fields {
		for _, o := range append(offers[field.Name], offer{field.Value, field.Provenance.Current}) {
			if !o.value.Equal(field.Value) {
				put(&call.Overruled, field.Name, o.value)
			} else if system, vouched := voucher(o.tag); vouched {
				put(&call.Vouched, field.Name, system)
			}
		}
	}
	return call
}

func put[V any](m *map[string]V, key string, value V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = value
}

// voucher names the system or the rule that a tag cites. A grade with nothing behind it vouches for nothing.
func voucher(tag affidavit.Tag) (name string, ok bool) {
	if tag.Binding == nil || tag.Source != affidavit.External && tag.Source != affidavit.Computed {
		return "", false
	}
	switch ref, _ := tag.Binding.Decode(); ref := ref.(type) {
	case affidavit.ExternalRef:
		return ref.System, true
	case affidavit.ComputationRef:
		return ref.Rule, true
	default:
		return "", false
	}
}

// traceCall traces a call against the drafted words, the messages and the utterance, which comes last unless the messages have it.
func (g *Gate) traceCall(call trace.Call, turn Turn, p *Proposal, s *sworn) (trace.Trace, trace.Kept) {
	conversation := trace.Conversation{Messages: messagesOf(p, s.draft), UserID: p.UserID, Now: s.at.Time()}
	read := func(more ...trace.Message) (trace.Trace, trace.Kept) {
		longer := conversation
		longer.Messages = append(slices.Clip(longer.Messages), more...)
		reading := trace.Read(longer, *g.cfg.Tracing)
		traced := reading.Trace(call)
		return traced, reading.Kept()
	}
	utterance := singleSpaced(turn.Utterance)
	if utterance == "" {
		return read()
	}
	said := trace.Text(trace.RoleUser, turn.Utterance)
	said.ID = turn.MessageID
	if !slices.ContainsFunc(p.Messages, func(m trace.Message) bool { return holds(m, utterance) }) {
		return read(said)
	}
	traced, kept := read()
	if singleSpaced(conversation.Utterance()) != utterance {
		// The utterance may repeat old words, or be a new turn that only looks like them, as "no" is in
		// "Pay it now". Each value takes the reading that doubts it more.
		asNewTurn, _ := read(said)
		for at, leaf := range asNewTurn {
			if len(leaf.Doubts) > len(traced[at].Doubts) {
				traced[at] = leaf
			}
		}
	}
	return traced, kept
}

// messagesOf adds the drafted words before the messages, unless the messages have them.
func messagesOf(p *Proposal, draft *storedDraft) []trace.Message {
	if draft == nil {
		return p.Messages
	}
	earlier := slices.DeleteFunc(slices.Clone(draft.Words), func(words trace.Message) bool {
		return slices.ContainsFunc(p.Messages, func(m trace.Message) bool { return m.Role == words.Role && bytes.Equal(m.Content, words.Content) })
	})
	return append(earlier, p.Messages...)
}

func holds(m trace.Message, utterance string) bool {
	var text string
	return m.Role == trace.RoleUser && wire.Unmarshal(m.Content, &text) == nil && strings.Contains(singleSpaced(text), utterance)
}

func singleSpaced(text string) string { return strings.Join(strings.Fields(text), " ") }

// utteranceOf returns the person's words in this turn, whole and as they are stored.
func utteranceOf(turn Turn, p *Proposal, scrubber *trace.Scrubber) (whole, stored string) {
	if turn.Utterance != "" {
		whole = scrubber.Scrub(turn.Utterance)
		return whole, whole
	}
	whole = scrubber.Scrub(trace.Conversation{Messages: p.Messages, UserID: p.UserID}.Utterance())
	if len(whole) <= maxExcerptBytes {
		return whole, whole
	}
	// The cut must leave no piece of a number or an identifier, which would read as a whole one.
	head := strings.TrimRightFunc(strings.ToValidUTF8(whole[:maxExcerptBytes], ""), func(r rune) bool {
		return r > ' ' && r < utf8.RuneSelf || unicode.IsDigit(r)
	})
	return whole, head + "…"
}

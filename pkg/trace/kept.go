package trace

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Kept is the person's messages from the earliest cited one onward, oldest first.
// They let a reviewer see a correction that the tracer missed.
type Kept struct {
	Messages []KeptMessage `json:"messages,omitzero"`
	// Dropped counts the older messages that did not fit.
	Dropped int `json:"dropped,omitzero"`
}

// A KeptMessage is one message of the person's, with secrets hidden.
type KeptMessage struct {
	// Message is an index in the conversation.
	Message int `json:"message"`
	// Text has "…" where a part that did not fit was cut.
	Text string `json:"text"`
}

// maxKeptBytes bounds the text of the kept messages together.
const maxKeptBytes = 4 << 10

// keptOverhead is what a kept message is charged beyond its text, so that thousands of "ok" cannot fill a store.
const keptOverhead = 24

// Kept returns the person's messages that go with the call that Trace last traced.
func (r *Reading) Kept() Kept { return r.kept }

// keep returns the person's messages from the earliest that t cites. The newest are kept first.
func (c *citer) keep(t Trace) (kept Kept) {
	room, earliest := maxKeptBytes, c.earliestCited(t)
	for i := len(c.Messages) - 1; i >= earliest; i-- {
		if !c.byPerson(c.Messages[i]) {
			continue
		}
		if kept.Dropped > 0 {
			kept.Dropped++
			continue
		}
		text := c.Scrub(strings.TrimSpace(messageText(c.Messages[i])))
		const shortestPiece = 200
		switch room -= keptOverhead; {
		case text == "":
			room += keptOverhead
		case len(text) > room && room < shortestPiece:
			kept.Dropped++
		default:
			text = shorten(text, room)
			kept.Messages, room = append(kept.Messages, KeptMessage{Message: i, Text: text}), room-len(text)
		}
	}
	slices.Reverse(kept.Messages)
	return kept
}

// earliestCited returns the index of the first message of the person's that t cites. If t cites only
// other messages, it is that of the person's message which led to the first of those.
func (c *citer) earliestCited(t Trace) int {
	own, other := len(c.Messages), len(c.Messages)
	note := func(p *Place) {
		if p != nil && c.byPerson(c.Messages[p.Message]) {
			own = min(own, p.Message)
		} else if p != nil {
			other = min(other, p.Message)
		}
	}
	for _, leaf := range t {
		note(leaf.Place)
		for _, doubt := range leaf.Doubts {
			note(doubt.Place)
		}
	}
	if own < len(c.Messages) || other == len(c.Messages) {
		return own
	}
	for other > 0 && !c.byPerson(c.Messages[other]) {
		other--
	}
	return other
}

// shorten cuts the middle out of a text that is longer than size, since a request tends to stand at
// the start of a message and a correction at its end. It leaves no piece of a number or an identifier.
func shorten(text string, size int) string {
	const cut = " … "
	if len(text) <= size {
		return text
	}
	inToken := func(r rune) bool { return r > ' ' && r < utf8.RuneSelf || unicode.IsDigit(r) }
	half := (size-len(cut))/2 - utf8.UTFMax
	head := strings.TrimRightFunc(text[:runeStart(text, half)], inToken)
	tail := strings.TrimLeftFunc(text[runeStart(text, len(text)-half):], inToken)
	return strings.TrimSpace(head) + cut + strings.TrimSpace(tail)
}

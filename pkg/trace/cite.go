package trace

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/sentences"

	"github.com/docket/docket/internal/text/plaintext"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace/internal/scrub"
)

// The limits of a place, in bytes.
const (
	mostAround  = 160 // on each side of a mention
	mostMention = 240
	mostPath    = 256
)

// A citer turns sightings into places, and keeps the call's secrets out of them.
type citer struct {
	*Scrubber
	Conversation
	// secretsIn is searched over the whole of a passage, so that an excerpt's edge cannot leave half a secret.
	secretsIn map[*passage][]scrub.Span
	// unread is the person's last clause in a language that is not read.
	unread *sighting
	// prose remembers, by message, whether a result is mostly running text.
	prose map[int]bool
}

func (s *search) citer(call Call) *citer {
	scrubber := call.Scrubber
	if scrubber == nil {
		visible := slices.AppendSeq(make([]affidavit.Value, 0, len(call.Args)), maps.Values(call.Args))
		scrubber = NewScrubber(slices.Collect(maps.Values(call.Secrets)), visible, s.Now)
	}
	return &citer{Scrubber: scrubber, Conversation: s.Conversation, secretsIn: map[*passage][]scrub.Span{}, unread: s.unread, prose: map[int]bool{}}
}

func (at *sighting) words() string { return at.text[at.start:at.end] }

func (c *citer) place(at *sighting) *Place {
	m := c.Messages[at.message]
	p := &Place{Message: at.message, MessageID: c.Scrub(m.ID), Role: m.Role, Speaker: m.Tool, Quoted: at.quoted, Path: c.Scrub(at.path.String())}
	for step := &at.path; step.parent != nil && p.Path != ""; step = step.parent {
		p.NumericKeys = p.NumericKeys || step.index == 0 && step.key != "" && strings.Trim(step.key, "+-0123456789") == ""
	}
	if m.Role == RoleUser {
		if p.Speaker = m.UserID; m.UserID == "" {
			p.Speaker = c.UserID
		}
	}
	hidden, searched := c.secretsIn[at.passage]
	if !searched {
		hidden = c.find(at.text)
		c.secretsIn[at.passage] = hidden
	}
	from, to, cutBefore, cutAfter := sentenceAround(at.text, at.start, at.end)
	end := at.end
	if end-at.start > mostMention {
		end = plaintext.Boundary(at.text, at.start+mostMention)
		to, cutAfter = end, true
	}
	p.Before = strings.TrimLeft(scrub.Cut(at.text, hidden, from, at.start), " \t\r\n\ufeff")
	p.Mention = scrub.Cut(at.text, hidden, at.start, end)
	p.After = strings.TrimRight(scrub.Cut(at.text, hidden, end, to), " \t\r\n")
	if cutBefore {
		p.Before = "…" + p.Before
	}
	if cutAfter {
		p.After += "…"
	}
	return p
}

// sentenceAround returns the sentence that some bytes are in, and whether either end had to be cut. A short text is taken whole.
func sentenceAround(text string, start, end int) (from, to int, cutBefore, cutAfter bool) {
	if len(text) <= mostAround {
		return 0, len(text), false, false
	}
	low, high := plaintext.Boundary(text, start-mostAround), plaintext.Boundary(text, min(end, start+mostMention)+mostAround)
	from, to = low, high
	// Finding sentences is slow, and data such as a list of ids has none.
	mayEndSentence := strings.ContainsFunc(text[low:high], func(r rune) bool { return r < ' ' || r > '~' || r == '.' || r == '!' || r == '?' })
	for each := sentences.FromString(text[low:high]); mayEndSentence && each.Next() && to == high; {
		if boundary := low + each.End(); boundary <= start {
			from = boundary
		} else if boundary >= end {
			to = boundary
		}
	}
	to = max(to, end)
	cutBefore, cutAfter = from == low && low > 0, to == high && high < len(text)
	if space := strings.IndexByte(text[from:start], ' '); cutBefore && space >= 0 {
		from += space + 1
	}
	if space := strings.LastIndexByte(text[end:to], ' '); cutAfter && space >= 0 {
		to = end + space
	}
	return from, to, cutBefore, cutAfter
}

func runeStart(text string, i int) int {
	for i > 0 && i < len(text) && !utf8.RuneStart(text[i]) {
		i--
	}
	return i
}

// String returns the path as a JSON Pointer, or "" if it is too long to cite.
func (s step) String() string {
	var tokens []string
	for at, length := s, 0; at.parent != nil; at = *at.parent {
		token := at.key
		if at.index > 0 {
			token = strconv.Itoa(at.index - 1)
		}
		if length += 1 + len(token); length > mostPath || len(tokens) == affidavit.MaxDepth {
			return ""
		}
		tokens = append(tokens, pointer.To("", token))
	}
	slices.Reverse(tokens)
	return strings.Join(tokens, "")
}

func (c *citer) isProse(message int) bool {
	if _, known := c.prose[message]; !known {
		c.prose[message] = isProse(c.Messages[message])
	}
	return c.prose[message]
}

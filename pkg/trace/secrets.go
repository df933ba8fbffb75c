package trace

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/evidence"
	"github.com/docket/docket/pkg/trace/internal/mention"
	"github.com/docket/docket/pkg/trace/internal/near"
	"github.com/docket/docket/pkg/trace/internal/scrub"
)

// Hidden stands in for a sensitive value.
const Hidden = evidence.Hidden

// Secrets are the real sensitive values of a call, by JSON Pointer.
type Secrets map[string]affidavit.Value

// longSecret is the length from which a secret is too long to turn up elsewhere by chance.
// A card's month or its three digits are not, since any amount could equal them.
const longSecret = 8

// A Scrubber takes secrets out of the text that is stored with a call. It finds a secret in any case,
// grouped or escaped, and in each spelling that the tracer reads: 185000 in "$185,000" or "185k".
// It is not safe for concurrent use.
type Scrubber struct {
	secrets []string
	now     time.Time
	// visible are the call's own values. exact turns off the search for what only looks like a secret.
	visible []affidavit.Value
	exact   bool

	// The rest is worked out when it is first needed.
	literal scrub.Scrubber
	keys    map[mention.Key]bool
	shown   *string
	text    *mention.Text
}

// NewScrubber returns a Scrubber for some secrets. It also hides what is shaped like a credential or a payment
// card's number, and a key that is nearly a secret, unless that is part of a visible value. Dates are read as of now.
func NewScrubber(secrets, visible []affidavit.Value, now time.Time) *Scrubber {
	s := &Scrubber{visible: visible, now: now}
	for _, secret := range secrets {
		eachText(secret, func(text string) {
			// A person gives the token of "Bearer TOKEN" on its own.
			const longWord = 12
			for word := range strings.FieldsSeq(text) {
				if len(word) >= longWord && word != text {
					s.secrets = append(s.secrets, word)
				}
			}
			if text != Hidden {
				s.secrets = append(s.secrets, text)
			}
		})
	}
	return s
}

// Exact returns a Scrubber that hides only the secrets themselves. It is for data that a program reads back.
func (s *Scrubber) Exact() *Scrubber { return &Scrubber{secrets: s.secrets, now: s.now, exact: true} }

// Repeats is Exact for the secrets that are too long to turn up by chance. It is for the other values of a call.
func (s *Scrubber) Repeats() *Scrubber {
	long := s.Exact()
	long.secrets = slices.DeleteFunc(slices.Clone(s.secrets), func(secret string) bool { return len(secret) < longSecret })
	return long
}

// IsCredential reports whether a value is named or shaped like a credential or a payment card's number.
func IsCredential(name string, value affidavit.Value) (is bool) {
	eachText(value, func(text string) { is = is || text != "" && scrub.NamesCredential(name) || scrub.Shapes(text) != nil })
	return is
}

// eachText visits the strings and numbers in v.
func eachText(v affidavit.Value, visit func(string)) {
	eachLeaf(v, func(leaf affidavit.Value) {
		if text, ok := textOf(leaf); ok {
			visit(text)
		}
	})
}

func textOf(leaf affidavit.Value) (text string, ok bool) {
	if leaf.Type() == affidavit.TypeNumber {
		return string(leaf.Canonical()), true
	}
	return leaf.Text()
}

// Scrub returns text with Hidden in place of each secret.
func (s *Scrubber) Scrub(text string) string { return scrub.Cut(text, s.find(text), 0, len(text)) }

// ScrubValue is Scrub for the strings, numbers and keys inside v. The rest keeps its order and its digits.
func (s *Scrubber) ScrubValue(v affidavit.Value) affidavit.Value {
	if len(s.secrets) == 0 && s.exact {
		return v
	}
	return s.scrubMember("", v)
}

func (s *Scrubber) scrubMember(name string, v affidavit.Value) affidavit.Value {
	if !hasChildren(v) {
		text, isText := textOf(v)
		if isText && !s.exact && scrub.NamesCredential(name) && !s.isVisible(text) {
			return affidavit.Text(Hidden)
		}
		if clean := s.Scrub(text); clean != text {
			return affidavit.Text(clean)
		}
		return v
	}
	var parts []string
	names := map[string]int{}
	for name, child := range pointer.Children(v) {
		part := s.scrubMember(name, child).String()
		if v.Type() == affidavit.TypeObject {
			// Two keys may be scrubbed to the same text, and an object cannot repeat one.
			for name = s.Scrub(name); names[name] > 0; {
				names[name]++
				name += " " + strconv.Itoa(names[name])
			}
			names[name], part = 1, affidavit.Text(name).String()+":"+part
		}
		parts = append(parts, part)
	}
	return enclose(v, parts)
}

// find returns the stretches of text to hide, in order and without overlaps.
func (s *Scrubber) find(text string) (spans []scrub.Span) {
	if !s.exact {
		spans = slices.DeleteFunc(append(scrub.Shapes(text), s.nearMisses(text)...), func(at scrub.Span) bool { return s.isVisible(text[at.Start:at.End]) })
	}
	if len(s.secrets) == 0 || text == "" {
		return scrub.Merge(spans)
	}
	if s.text == nil {
		s.prepare()
	}
	return scrub.Merge(slices.Concat(spans, s.spellings(text), s.literal.Find(text)))
}

// spellings finds the numbers, dates and accounts that have the value of a secret, however they are written.
func (s *Scrubber) spellings(text string) (spans []scrub.Span) {
	if len(s.keys) == 0 {
		return nil
	}
	s.read(text, func(v mention.Value) {
		if s.keys[withoutCountry(v.Key)] {
			start, end := s.text.Bytes(v.Span)
			spans = append(spans, scrub.Span{Start: start, End: end})
		}
	})
	return spans
}

// prepare notes the number, date or account that each secret is, or holds.
func (s *Scrubber) prepare() {
	s.literal, s.keys, s.text = scrub.New(s.secrets), map[mention.Key]bool{}, new(mention.Text)
	for _, secret := range s.secrets {
		s.read(secret, func(v mention.Value) {
			if !v.Relative && (s.text.Fills(v) || len(v.Text) >= longSecret) {
				s.keys[withoutCountry(v.Key)] = true
			}
		})
	}
}

func (s *Scrubber) read(text string, found func(mention.Value)) {
	s.text.Read(text, mention.Context{Now: s.now, Wanted: mention.Number | mention.Code | mention.Date | mention.Wall}, found)
}

// withoutCountry gives a phone number the same key with its country code and without.
func withoutCountry(k mention.Key) mention.Key {
	const national = 9
	if k.Kind == mention.Number && len(k.Text) > national && !strings.Contains(k.Text, ".") && !strings.HasSuffix(k.Text, "000") {
		k.Text = k.Text[len(k.Text)-national:]
	}
	return k
}

// nearMisses finds the keys that are almost a secret. If the model garbled a secret, the person's words hold the real one.
func (s *Scrubber) nearMisses(text string) (spans []scrub.Span) {
	const mostCompared = 64
	for _, secret := range s.secrets[:min(len(s.secrets), mostCompared)] {
		if len(secret) < longSecret || strings.Contains(secret, " ") || !strings.ContainsAny(secret, "0123456789") {
			continue
		}
		if _, err := time.Parse(time.DateOnly, secret); err == nil {
			continue // Any other day of the month is nearly this one.
		}
		for at := range scrub.Tokens(text) {
			token := strings.TrimRight(text[at.Start:at.End], ".")
			if len(token) >= longSecret && (near.Within(token, secret) || len(token) <= 2*len(secret) && strings.Contains(token, secret)) {
				spans = append(spans, scrub.Span{Start: at.Start, End: at.Start + len(token)})
			}
		}
	}
	return spans
}

func (s *Scrubber) isVisible(text string) bool {
	if s.shown == nil {
		var all strings.Builder
		for _, v := range s.visible {
			eachText(v, func(text string) { all.WriteString(scrub.Skeleton(text) + "\n") })
		}
		s.shown = new(all.String())
	}
	return strings.Contains(*s.shown, scrub.Skeleton(text))
}

// Package scrub finds secrets in text, however they are cased, grouped or escaped.
package scrub

import (
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/docket/docket/pkg/evidence"
)

// Hidden stands in for a secret.
const Hidden = evidence.Hidden

// shortSecret is the length below which a secret could be a piece of another word by chance.
const shortSecret = 8

// A Scrubber holds the sorted skeletons of some secrets.
type Scrubber []string

// A Span is a range of bytes.
type Span struct{ Start, End int }

// New returns a Scrubber for secrets.
func New(secrets []string) (s Scrubber) {
	for _, secret := range secrets {
		for spelling := range spellings(secret) {
			if bones := spelling.skeleton().text; len(bones) > 0 && secret != Hidden {
				s = append(s, string(bones))
			}
		}
	}
	slices.Sort(s)
	return slices.Compact(s)
}

// Find returns where the secrets are in text, in order and without overlaps.
func (s Scrubber) Find(text string) (spans []Span) {
	if len(s) == 0 {
		return nil
	}
	for spelling := range spellings(text) {
		bones := spelling.skeleton()
		haystack := string(bones.text)
		for i := 0; i < len(haystack); i++ {
			for n := s.longestPrefix(haystack[i:]); n > 0; n = s.longestPrefix(haystack[i : i+n-1]) {
				span := Span{int(bones.from[i].start), int(bones.from[i+n-1].end)}
				if (n >= shortSecret || spelling.standsAlone(span)) && !inHidden(text, span) {
					// The next search starts near the end of this hit, since secrets may overlap.
					spans, i = append(spans, span), i+max(n-shortSecret, n/2)
					break
				}
			}
		}
	}
	return Merge(spans)
}

// longestPrefix returns the length of the longest secret that text starts with.
func (s Scrubber) longestPrefix(text string) int {
	for text != "" {
		i := sort.Search(len(s), func(i int) bool { return s[i] > text })
		if i == 0 {
			break
		}
		nearest, shared := s[i-1], 0
		for shared < min(len(nearest), len(text)) && nearest[shared] == text[shared] {
			shared++
		}
		if shared == len(nearest) {
			return shared
		}
		text = text[:shared]
	}
	return 0
}

// standsAlone reports whether a span of the original text is a whole token in this spelling.
func (m mapped) standsAlone(span Span) bool {
	start := sort.Search(len(m.from), func(i int) bool { return int(m.from[i].start) >= span.Start })
	end := sort.Search(len(m.from), func(i int) bool { return int(m.from[i].end) > span.End })
	before, _ := utf8.DecodeLastRune(m.text[:start])
	after, _ := utf8.DecodeRune(m.text[end:])
	return !continuesToken(before) && !continuesToken(after)
}

// continuesToken is false for the letters of scripts without spaces, where any character may start a word.
func continuesToken(r rune) bool {
	return unicode.IsDigit(r) || unicode.IsUpper(r) || unicode.IsLower(r)
}

func inHidden(text string, span Span) bool {
	from, to := max(span.End-len(Hidden), 0), min(span.Start+len(Hidden), len(text))
	return from < to && strings.Contains(text[from:to], Hidden)
}

// Merge sorts spans, and joins those that overlap.
func Merge(spans []Span) (merged []Span) {
	slices.SortFunc(spans, func(a, b Span) int { return a.Start - b.Start })
	for _, span := range spans {
		if last := len(merged) - 1; last >= 0 && span.Start < merged[last].End {
			merged[last].End = max(merged[last].End, span.End)
		} else {
			merged = append(merged, span)
		}
	}
	return merged
}

// Cut returns text[start:end], with Hidden in place of whatever the merged spans cover of it.
func Cut(text string, spans []Span, start, end int) string {
	spans = spans[sort.Search(len(spans), func(i int) bool { return spans[i].End > start }):]
	if len(spans) == 0 || start == end {
		return text[start:end]
	}
	var out strings.Builder
	for ; len(spans) > 0 && spans[0].Start < end; spans = spans[1:] {
		out.WriteString(text[start:max(start, spans[0].Start)])
		out.WriteString(Hidden)
		start = min(spans[0].End, end)
	}
	out.WriteString(text[start:end])
	return out.String()
}

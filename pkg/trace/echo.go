package trace

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/docket/docket/pkg/trace/internal/mention"
)

// An echo is a value that a trusted tool returns only because the model passed it in. It must not count as the system's.

// seekEchoes has the search look in the model's arguments for spellings that a tool may tidy into v, as "4155550142" into
// "+1 415-555-0142". They can be loose, since a wrong match only makes v the model's. Call it directly after
// s.text.Shape, whose atoms it reads. With no result in the conversation, there is nothing to look for.
func (s *search) seekEchoes(v *sought, shape mention.Shape) {
	if !s.strangers || len(s.trust.Tools) == 0 {
		return
	}
	for _, key := range s.text.Untidy(shape) {
		s.kinds |= key.Kind &^ mention.Name
		v.tallies = append(v.tallies, tallyFor(s.echoes, key))
	}
}

func (s *search) foundEcho(key mention.Key) {
	if s.at.voice == passing {
		s.note(s.echoes[key], mention.Value{}, false)
	}
}

// readPassed reads an argument in each way that a tool might, since it may hand back a part of a path or a query.
func (s *search) readPassed(p passage) {
	unescaped := p.text
	if strings.Contains(p.text, "%") {
		// Each escape is decoded by itself, so that a stray percent sign hides none of the others.
		unescaped = percentEscapes().ReplaceAllStringFunc(p.text, func(escapes string) string {
			plain, _ := url.PathUnescape(escapes) // The pattern matches only valid escapes.
			return plain
		})
	}
	// A plus sign is a space in a query, and itself in a path.
	for _, text := range slices.Compact([]string{p.text, unescaped, strings.ReplaceAll(unescaped, "+", " ")}) {
		p.text = text
		s.readPassedParts(p)
	}
}

var percentEscapes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(%[0-9a-fA-F]{2})+`) })

// readPassedParts reads an argument whole, then without its punctuation, and then cut at the signs of a path, a query and an address.
func (s *search) readPassedParts(p passage) {
	if s.readAs(p, p.text); len(s.echoes) > 0 {
		s.text.Skeletons(s.foundEcho)
	}
	for _, separators := range [...]string{`/\=?&#`, ":@"} {
		if strings.ContainsAny(p.text, separators) {
			p.text = strings.Map(func(r rune) rune {
				if strings.ContainsRune(separators, r) {
					return '\n'
				}
				return r
			}, p.text)
			s.readAs(p, p.text)
		}
	}
}

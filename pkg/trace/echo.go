package trace

import (
	"net/url"
	"strings"

	"github.com/docket/docket/pkg/trace/internal/mention"
)

// seekEchoes looks for the spellings that a tool may tidy into v, as "4155550142" into "+1 415-555-0142". If the model passed one,
// then v counts as passed. They are too loose to credit anyone with, but here a wrong match only takes an origin away. It must directly follow Shape.
func (s *search) seekEchoes(v *sought, shape mention.Shape) {
	if !s.strangers || len(s.trust.Tools) == 0 {
		return
	}
	for _, key := range s.text.Untidy(shape) {
		s.kinds |= key.Kind &^ mention.Name
		v.tallies = append(v.tallies, tallyFor(s.echoes, key))
	}
}

func (s *search) sawEcho(key mention.Key) {
	if s.at.voice == passing {
		s.note(s.echoes[key], mention.Value{}, false)
	}
}

// readPassed reads an argument in each way that a tool might, since it may hand back a part of a path or a query.
func (s *search) readPassed(p passage) {
	s.readAs(p, p.text)
	if plain, err := url.QueryUnescape(p.text); err == nil && plain != p.text {
		p.text = plain
		s.readAs(p, p.text)
	}
	if len(s.echoes) > 0 {
		s.text.Skeletons(s.sawEcho)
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

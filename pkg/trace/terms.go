package trace

import (
	"strings"

	"github.com/docket/docket/internal/text/words"
	"github.com/docket/docket/pkg/trace/internal/lex"
	"github.com/docket/docket/pkg/trace/internal/mention"
)

// A term is what a name such as "checkInDate", or a schema's description, says. It depends on that text alone, and
// the same few names come with every call, so terms are worked out once. They must not be changed.
type term struct {
	mention.Gist
	// The rest is only for names. nouns are the name's words in the singular.
	nouns []string
	// topics say what a small number under the name counts.
	topics []string
	// isID means that the name is that of an id, as "order_id" is.
	isID bool
}

type termKey struct {
	text   string
	isName bool
}

// longestKey is how many bytes of a name are looked at, and longestDescription how many of a description.
const longestKey, longestDescription = 64, 256

func (s *search) named(name string) *term {
	return s.term(termKey{name[:min(len(name), longestKey)], true})
}

func (s *search) described(text string) *term {
	return s.term(termKey{text: text[:runeStart(text, min(len(text), longestDescription))]})
}

func (s *search) term(key termKey) *term {
	const mostTerms = 1 << 10
	if known := s.terms[key]; known != nil {
		return known
	}
	if s.terms == nil || len(s.terms) == mostTerms {
		s.terms = map[termKey]*term{}
	}
	key.text = strings.Clone(key.text) // A piece of a request would keep all of the request in memory.
	t, text := &term{}, key.text
	if key.isName {
		words := wordsOf(text)
		t.topics, t.isID, text = topicsOf(words), namesID(text), strings.Join(words, " ")
		for _, word := range words {
			t.nouns = append(t.nouns, singular(word))
		}
	}
	t.Gist, s.terms[key] = mention.GistOf(text, key.isName), t
	return t
}

func wordsOf(key string) []string { return words.InName(key[:min(len(key), longestKey)]) }

func singular(word string) string { return lex.English().Singular(word) }

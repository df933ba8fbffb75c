package trace

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/docket/docket/pkg/trace/internal/mention"
	"github.com/docket/docket/pkg/trace/internal/phrase"
)

// A spelling is one of the values that are the same words, with what tells it from the others.
type spelling struct {
	wording
	*tally
}

type wording struct {
	// joints are the hyphens and underscores between its words, and exact is the case that it must have.
	joints, exact string
	// cased is the end of a path or a link, which in another case names something else.
	cased string
	// inflected means that the words are the value's plural or singular.
	inflected, choice, signs bool
	// kind says whether the words are a number, a date or a time, which decides how the words around them are read.
	kind mention.Kind
}

// mostOverlaps bounds how many values are looked at where many end on the same word. More are missed, never credited.
const mostOverlaps = 8

func (s *search) seekPhrase(v *sought, shape mention.Shape, choice bool) {
	w := wording{joints: s.text.Joints(shape.Phrase), choice: choice, signs: shape.Signs, kind: shape.Kind}
	w.cased = casedPart(s.text.Source(shape.Phrase), shape.Form)
	if shape.Exact {
		w.exact = v.text
	}
	var at, beforeLast phrase.State
	// The needle of a phrase is its last digits, or else its first word.
	needle := s.text.Piece(0)
	for i := range len(s.text.Pieces) - (s.text.Len() - shape.Phrase.To) {
		spacing, symbol := s.text.Symbol(i)
		if spacing != "" && i > 0 {
			at = s.phrases.Extend(at, spacing)
		}
		if symbol != "" {
			beforeLast, at = at, s.phrases.Extend(at, symbol)
		}
		if symbol != "" && symbol[0] >= '0' && symbol[0] <= '9' {
			needle = strings.Trim(symbol, "0")
		} else if !unicode.IsLetter(rune(cmp.Or(needle, "a")[0])) && !unicode.IsDigit(rune(needle[0])) {
			needle = symbol
		}
	}
	if s.strangers {
		s.sieve.add(needle)
		s.sieve.add(shape.OtherNumber)
	}
	s.endPhrase(v, at, w)
	if w.inflected = true; shape.OtherNumber != "" {
		s.endPhrase(v, s.phrases.Extend(beforeLast, shape.OtherNumber), w)
	}
}

func (s *search) endPhrase(v *sought, at phrase.State, w wording) {
	spellings := s.byPhrase[at]
	for _, known := range spellings {
		if known.wording == w {
			v.tallies = append(v.tallies, known.tally)
			return
		}
	}
	if len(spellings) < mostOverlaps {
		t := &tally{}
		s.byPhrase[at], v.tallies = append(spellings, spelling{w, t}), append(v.tallies, t)
		s.phrases.End(at)
	}
}

// findPhrases looks for every sought phrase in the passage that has just been read.
func (s *search) findPhrases() {
	var at phrase.State
	for i := range len(s.text.Pieces) {
		if at == 0 && !s.phrases.MayStart(s.text.Piece(i)) {
			continue
		}
		spacing, symbol := s.text.Symbol(i)
		if symbol == "" {
			continue
		}
		if at == 0 {
			s.trail = s.trail[:0]
		} else if spacing != "" {
			at, s.trail = s.phrases.Step(at, spacing), append(s.trail, int32(i))
		}
		if at = s.phrases.Step(at, symbol); at == 0 {
			continue
		}
		s.trail = append(s.trail, int32(i))
		// Every phrase that the model passed must be noted, however many end here. The loop can stop at one that is
		// already noted as passed, since the shorter phrases that end with it were noted then.
		for match, n := s.phrases.Longest(at), 0; match != 0 && (n < mostOverlaps || s.at.voice == passing && s.byPhrase[match][0].passed == 0); match, n = s.phrases.Shorter(match), n+1 {
			if span, whole := s.text.Between(int(s.trail[len(s.trail)-s.phrases.Length(match)]), i+1); whole {
				s.foundPhrase(s.byPhrase[match], span)
			}
		}
	}
}

func (s *search) foundPhrase(spellings []spelling, span mention.Span) {
	whole := s.at.field && s.text.Covers(span)
	for _, sp := range spellings {
		switch {
		case s.at.voice == passing:
			s.note(sp.tally, mention.Value{}, false)
		case sp.exact != "" && sp.exact != s.text.Source(span):
		case sp.signs && !s.text.Apart(span):
		case sp.inflected && (!s.text.Counted(span) || s.at.voice == record && whole):
		case !sp.fits(s.text.Joints(span)):
		case !sp.keepsCase(s.text.Source(span)):
			// It credits nobody, but may still have been planted.
			if s.at.voice == stranger || s.at.voice == record && !whole {
				s.note(sp.tally, mention.Value{Span: span}, false)
			}
		default:
			s.note(sp.tally, mention.Value{Key: mention.Key{Kind: sp.kind}, Span: span}, whole && !sp.inflected)
		}
	}
}

// fits takes a space for any joint. A hyphen for an underscore makes another name, but not another of an enum's values.
func (w wording) fits(joints string) bool {
	for i := range min(len(joints), len(w.joints)) {
		if joints[i] != w.joints[i] && joints[i] != ' ' && w.joints[i] != ' ' {
			return w.choice
		}
	}
	return true
}

// casedPart returns the end of a value in which case matters: all of a path, or what follows a link's host.
func casedPart(text string, form mention.Form) string {
	if form == mention.Path {
		return norm.NFKC.String(text)
	}
	if form != mention.Link {
		return ""
	}
	if scheme, rest, found := strings.Cut(text, "://"); found && !strings.ContainsAny(scheme, "/?#") {
		text = rest
	}
	if i := strings.IndexAny(text, "/?#"); i >= 0 {
		return norm.NFKC.String(text[i:])
	}
	return ""
}

// keepsCase reports whether some words that match the value also have the case of its path.
func (w wording) keepsCase(words string) bool {
	return w.cased == "" || strings.HasSuffix(norm.NFKC.String(words), w.cased)
}

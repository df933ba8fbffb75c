package mention

import (
	"strings"
	"unicode"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// A run is atoms that are written together.
type run struct {
	Span
	digits, path, email, dotted bool
	// odd means that it is more than words joined by hyphens, underscores and apostrophes.
	odd bool
}

func (t *Text) runFrom(i, first int) run {
	r := run{Span: Span{i, i}}
	for next := first + 1; next > r.To; next = t.continuation(r) {
		for ; r.To < next; r.To++ {
			a := t.at(r.To)
			r.digits, r.email, r.dotted = r.digits || a.class == digits, r.email || a.char == '@', r.dotted || a.char == '.'
			r.path = r.path || isSlash(a.char)
			r.odd = r.odd || a.class != letters && (r.To == i || a.char != '-' && a.char != '_' && a.char != '\'')
		}
	}
	return r
}

// continuation returns the end of the next part of r, or 0 if r has ended.
func (t *Text) continuation(r run) int {
	i := r.To
	switch a := t.at(i); {
	case a.gap != noGap:
		return 0
	case a.class == digits && r.To == r.From+1 && t.is(r.From, lex.Proclitic):
		return 0 // Arabic and Hebrew write these words onto a number.
	case t.alphanumeric(i) || a.class == unspaced && r.path && t.at(i-1).class == unspaced:
		return i + 1
	case a.class == unspaced:
		return 0
	}
	end, slash := i, false
	for ; end < i+8 && t.glued(end) && t.at(end).class == sign; end++ {
		slash = slash || isSlash(t.at(end).char)
	}
	if t.glued(end) && (t.alphanumeric(end) || slash && t.at(end).class == unspaced) && t.joins(r, Span{i, end}) {
		return end + 1
	}
	switch signs := t.Folded(Span{i, end}); {
	case strings.HasPrefix(signs, "/*") || strings.HasPrefix(signs, `\*`) || strings.HasPrefix(signs, "++") || strings.HasPrefix(signs, "==") && !t.glued(end) || strings.HasPrefix(signs, ".*") && r.path:
		return i + 2
	case t.at(i).char == '#' && t.at(i-1).class == letters && len(t.word(i-1)) == 1 || t.invisibleOrRaised(i) && t.at(i-1).class == digits && !unicode.Is(unicode.Cf, t.firstRune(i)):
		return i + 1
	}
	return 0
}

// joins reports whether signs that stand between r and more letters or digits make them one.
func (t *Text) joins(r run, between Span) bool {
	next := between.To
	if !r.path && t.is(next, lex.Scheme) && t.gluedSign(next+1, ':') && t.gluedSign(next+2, '/') {
		return false // A link starts here, whatever is written onto it.
	}
	switch signs := t.Folded(between); signs {
	case "-", "_", "/", `\`, "@", "^", "&", "#", "--":
		return true
	case ".":
		// In "at 18:30.Can you" a space was left out after a sentence.
		return r.path || r.email || r.dotted || t.glued(next+1) || !t.is(next, lex.Function) || !t.capitalised(next) || t.upperCase(next) && !t.is(next, lex.We)
	case "'":
		// A possessive and the suffix of a Turkish number are words of their own.
		return !t.is(next, lex.Possessive) && t.at(next).class == letters && t.at(between.From-1).class == letters
	case ":":
		return t.at(between.From).end-t.at(between.From).start == 1 && (r.odd || t.isTag(next) || t.gluedSign(next+1, ':') && t.at(next).class == letters && t.at(next+2).char != '/')
	case "+", "%":
		return r.path || t.addressAhead(next) || signs == "+" && r.digits && r.dotted // a version's build
	case "=", "*", "~":
		return r.path
	default:
		return t.invisibleOrRaised(between.From) || strings.Trim(signs, `/\._-:~*@`) == "" && (strings.ContainsAny(signs, `/\_`) || signs == "::")
	}
}

// isTag reports whether atom i is the "latest" of "nginx:latest" or the 1.25 of "nginx:1.25". After a label such as "price", it is neither.
func (t *Text) isTag(i int) bool {
	lower := func(i int) bool { return t.at(i).class == letters && !t.capitalised(i) }
	if t.at(i).class == digits {
		return lower(i-2) && !t.at(i-2).Known && t.gluedSign(i+1, '.') && t.gluedDigits(i+2)
	}
	goesOn := t.glued(i+1) && (t.alphanumeric(i+1) || t.glued(i+2) && t.alphanumeric(i+2) && t.at(i+1).char != '-')
	return lower(i-2) && lower(i) && !goesOn && !t.addressAhead(i)
}

// invisibleOrRaised is true of a sign that does not part what stands around it, such as a soft hyphen or ².
func (t *Text) invisibleOrRaised(i int) bool {
	return t.at(i).class == sign && t.at(i).char == 0 && unicode.In(t.firstRune(i), unicode.Cf, unicode.No, unicode.M)
}

func (t *Text) addressAhead(i int) bool {
	for end := i + 16; i < end && t.glued(i) && (t.alphanumeric(i) || strings.IndexByte(".-_+@", t.at(i).char) >= 0); i++ {
		if t.at(i).char == '@' {
			return true
		}
	}
	return false
}

// ends reports whether a number, a date or a time may end before atom i.
func (t *Text) ends(i int) bool {
	return !t.glued(i) || t.at(i-1).class == unspaced || t.continuation(run{Span: Span{i - 1, i}, odd: t.at(i-1).class == digits && t.at(i+1).class == digits}) == 0
}

package mention

import (
	"strings"
	"unicode"

	"github.com/docket/docket/pkg/trace/internal/atom"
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
			a := t.At(r.To)
			r.digits, r.email, r.dotted = r.digits || a.IsDigits(), r.email || a.Char == '@', r.dotted || a.Char == '.'
			r.path = r.path || isSlash(a.Char)
			r.odd = r.odd || !a.IsLetters() && (r.To == i || a.Char != '-' && a.Char != '_' && a.Char != '\'')
		}
	}
	return r
}

// continuation returns the end of the next part of r, or 0 if r has ended.
func (t *Text) continuation(r run) int {
	i := r.To
	switch a := t.At(i); {
	case a.Gap != atom.NoGap:
		return 0
	case a.IsDigits() && r.To == r.From+1 && t.Is(r.From, lex.Proclitic):
		return 0 // Arabic and Hebrew write these words onto a number.
	case t.Alphanumeric(i) || a.IsUnspaced() && r.path && t.At(i-1).IsUnspaced():
		return i + 1
	}
	end, slash := i, false
	for ; end < i+8 && t.Glued(end) && t.At(end).IsSign(); end++ {
		slash = slash || isSlash(t.At(end).Char)
	}
	if t.Glued(end) && (t.Alphanumeric(end) || slash && t.At(end).IsUnspaced()) && t.joins(r, Span{i, end}) {
		return end + 1
	}
	switch signs := t.Folded(Span{i, end}); {
	case strings.HasPrefix(signs, "/*") || strings.HasPrefix(signs, `\*`) || strings.HasPrefix(signs, "++") || strings.HasPrefix(signs, "==") && !t.Glued(end) || strings.HasPrefix(signs, ".*") && r.path:
		return i + 2
	case t.At(i).Char == '#' && t.At(i-1).IsLetters() && len(t.Word(i-1)) == 1 || t.invisibleOrRaised(i) && t.At(i-1).IsDigits() && !unicode.Is(unicode.Cf, t.FirstRune(i)):
		return i + 1
	}
	return 0
}

// joins reports whether signs that stand between r and more letters or digits make them one.
func (t *Text) joins(r run, between Span) bool {
	next := between.To
	if !r.path && t.Is(next, lex.Scheme) && t.GluedSign(next+1, ':') && t.GluedSign(next+2, '/') {
		return false // A link starts here, whatever is written onto it.
	}
	switch signs := t.Folded(between); signs {
	case "-", "_", "/", `\`, "@", "^", "&", "#", "--":
		return true
	case ".":
		// In "at 18:30.Can you" a space was left out after a sentence.
		return r.path || r.email || r.dotted || t.Glued(next+1) || !t.Is(next, lex.Function) || !t.Capitalised(next) || t.UpperCase(next) && !t.Is(next, lex.We)
	case "'":
		// A possessive and the suffix of a Turkish number are words of their own.
		return !t.Is(next, lex.Possessive) && t.At(next).IsLetters() && t.At(between.From-1).IsLetters()
	case ":":
		return t.At(between.From).End-t.At(between.From).Start == 1 && (r.odd || t.isTag(next) || t.GluedSign(next+1, ':') && t.At(next).IsLetters() && t.At(next+2).Char != '/')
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
	lower := func(i int) bool { return t.At(i).IsLetters() && !t.Capitalised(i) }
	if t.At(i).IsDigits() {
		return lower(i-2) && !t.At(i-2).Known && t.GluedSign(i+1, '.') && t.GluedDigits(i+2)
	}
	goesOn := t.Glued(i+1) && (t.Alphanumeric(i+1) || t.Glued(i+2) && t.Alphanumeric(i+2) && t.At(i+1).Char != '-')
	return lower(i-2) && lower(i) && !goesOn && !t.addressAhead(i)
}

// invisibleOrRaised is true of a sign that does not part what stands around it, such as a soft hyphen or ².
func (t *Text) invisibleOrRaised(i int) bool {
	return t.At(i).IsSign() && t.At(i).Char == 0 && unicode.In(t.FirstRune(i), unicode.Cf, unicode.No, unicode.M)
}

func (t *Text) addressAhead(i int) bool {
	for end := i + 16; i < end && t.Glued(i) && (t.Alphanumeric(i) || strings.IndexByte(".-_+@", t.At(i).Char) >= 0); i++ {
		if t.At(i).Char == '@' {
			return true
		}
	}
	return false
}

// ends reports whether a number, a date or a time may end before atom i.
func (t *Text) ends(i int) bool {
	return !t.Glued(i) || t.At(i-1).IsUnspaced() || t.continuation(run{Span: Span{i - 1, i}, odd: t.At(i-1).IsDigits() && t.At(i+1).IsDigits()}) == 0
}

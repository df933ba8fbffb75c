package mention

import (
	"slices"
	"strings"

	"github.com/docket/docket/pkg/trace/internal/atom"
	"github.com/docket/docket/pkg/trace/internal/lex"
)

// readIdentifier reads a word, or whatever is written without spaces: an id, an address, a path or a link.
func (t *Text) readIdentifier(i int) int {
	a := &t.Atoms[i]
	if a.IsUnspaced() {
		if atom.IsHangul(t.FirstRune(i)) {
			return t.readKorean(i)
		}
		return i + 1
	}
	if t.GluedSign(i, '\'') && t.Alphanumeric(i-1) && t.Glued(i+1) && t.Is(i+1, lex.Possessive) && !t.Glued(i+2) {
		return t.claim(i, i+2, 0)
	}
	first := t.afterLead(i)
	if first < 0 {
		return i + 1
	}
	if first == i && a.IsLetters() && !t.Glued(i+1) {
		if a.End-a.Start >= 2 && t.Wanted&(Code|Name) != 0 && t.UpperCase(i) {
			t.noteCapitals(i)
		}
		return i + 1
	}
	run := t.runFrom(i, first)
	if end := t.readLink(run); end > 0 {
		return end
	}
	return t.claimRun(t.stretched(run))
}

// stretched extends r over the signs that mean something in a shell or an id, so that "/home" is not a mention in "/home/$USER".
func (t *Text) stretched(r run) run {
	if t.Alphanumeric(r.To) {
		return r
	}
	emphasis := t.At(r.From-1).Char == '*' || t.At(r.From-1).Char == '_'
	for i, open := r.To, 0; t.Glued(i) && (t.Alphanumeric(i) || t.At(i).Char != 0 && t.At(i).End-t.At(i).Start == 1); i++ {
		char := t.At(i).Char
		r.path = r.path || char == '/' && t.Glued(i+1) && (t.At(i+1).Char == '[' || t.At(i+1).Char == '(' || t.At(i+1).Char == '{')
		open += btoi(strings.IndexByte("([{", char) >= 0) - btoi(strings.IndexByte(")]}", char) >= 0)
		// A chat service writes a channel or a person as <#ID|name>.
		inID := r.digits && t.At(r.From-2).Char != '<' && t.At(r.From).IsLetters() && strings.IndexByte("|+!", char) >= 0 && t.Glued(i+1) && t.Alphanumeric(i+1)
		wild := (char == '*' || char == '_') && !emphasis && (r.path || t.At(i-1).IsSign())
		ended := open < 0 || open == 0 && (char == ',' || char == ';') || strings.IndexByte("<>\"'`|", char) >= 0 || char == '*' && !wild
		if !inID && (ended || !r.path && char != 0 && char != '-' && char != '_' && !wild) || char == 0 && !r.path && r.To < i || i > r.To+8 {
			break
		}
		if inID || wild || strings.IndexByte(".:!?/-_", char) < 0 || char == '.' && t.At(i-1).Char == '.' && t.At(i-2).Char == '/' {
			r.To, r.odd = i+1, true
		}
	}
	return r
}

// afterLead skips the signs that start a path, an option or a hidden file. It returns -1 if atom i starts none.
func (t *Text) afterLead(i int) int {
	if !t.At(i).IsSign() {
		return i
	}
	if t.At(i).Char == '@' && !t.Glued(i) && t.Glued(i+1) && t.Alphanumeric(i+1) && t.GluedSign(i+2, '/') {
		return i + 1 // a package's scope
	}
	end, slash := i, false
	for ; end < i+8 && strings.IndexByte(`/\.~-_*`, t.At(end).Char) >= 0 && (end == i || t.Glued(end)); end++ {
		slash = slash || isSlash(t.At(end).Char)
	}
	switch lead := t.At(i).Char; {
	case end == i || !t.Glued(end) || t.At(end).IsSign() || t.Glued(i) && t.Alphanumeric(i-1):
		return -1
	case slash && (t.At(i-1).Char == '}' || t.At(i-1).Char == '%' && t.Glued(i)):
		t.Atoms[i].Marks |= inner // It goes on from a variable, as in "${HOME}/tmp".
		return end
	case slash && t.At(i-1).Char != '<':
		return end
	case t.Alphanumeric(end) && (lead == '.' && end == i+1 && !t.GluedSign(i-1, '.') && !t.At(i-1).IsUnspaced() ||
		lead == '-' && end == i+2 && !t.Glued(i) || lead == '_' && !t.emphasised(end) || lead == '*' && t.At(end-1).Char == '.'):
		return end
	}
	return -1
}

// emphasised reports whether an underscore soon after atom i closes Markdown's emphasis.
func (t *Text) emphasised(i int) bool {
	for end := i + 32; i < end; i++ {
		next := i + 1 + btoi(t.GluedSign(i+1, '.'))
		if t.GluedSign(i, '_') && !t.GluedSign(i+1, '_') && (!t.Glued(next) || !t.Alphanumeric(next)) {
			return true
		}
	}
	return false
}

func isSlash(char byte) bool { return char == '/' || char == '\\' }

func (t *Text) claimRun(r run) int {
	if !r.odd {
		snake := false
		for i := r.From + 1; i < r.To; i++ {
			if char := t.At(i).Char; (char == '-' || char == '_') && t.At(i-1).IsLetters() && t.At(i+1).IsLetters() {
				t.Atoms[i].Marks |= loose
				snake = true
			}
		}
		if snake || t.UpperCase(r.From) {
			t.report(Value{Key: Key{Kind: Name}, Span: r.Span, Form: Identifier})
		}
		return t.claim(r.From, r.To, 0)
	}
	v := Value{Key: Key{Kind: Name}, Span: r.Span, Form: Identifier}
	if r.path && t.goesOnAfterSpace(r.To) {
		r.To = t.runFrom(r.To, r.To).To
		v.To = r.To
	}
	switch {
	case r.path:
		v.Form = Path
	case r.email && r.dotted:
		v.Form = Email
	case r.dotted && t.At(r.To-1).IsLetters() && t.At(r.To-2).Char == '.':
		v.Form = Path
	case r.digits && !r.dotted:
		t.noteSpacedCode(r.From)
		if key, ok := t.codeKey(r.Span); ok {
			v.Key = key
		}
	}
	t.report(v)
	return t.claim(r.From, r.To, valued)
}

// goesOnAfterSpace reports whether a path that seems to end before atom i has a space in it, as "/srv/my files" has.
func (t *Text) goesOnAfterSpace(i int) bool {
	if !t.ContentWord(i) || !t.oneSpace(i) || !t.At(i-1).IsLetters() || !isSlash(t.At(i-2).Char) {
		return false
	}
	return t.Is(i-1, lex.Determiner, lex.NamePrefix) && len(t.Word(i-1)) > 1 || t.Capitalised(i-1) && t.Capitalised(i) && t.Glued(i+1) && isSlash(t.At(i+1).Char)
}

// readKorean claims a Korean word, and its closing particles as a word of their own.
func (t *Text) readKorean(i int) int {
	end := i + 1
	for t.Glued(end) && atom.IsHangul(t.FirstRune(end)) {
		end++
	}
	t.claim(i, end, 0)
	for cut := max(i+1, end-3); cut < end; cut++ {
		if slices.Contains(lex.English().List("particles"), t.Folded(Span{cut, end})) {
			t.Atoms[cut].Marks &^= inner
		}
	}
	return end
}

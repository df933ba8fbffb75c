package mention

import (
	"strings"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// readIdentifier reads a word, or whatever is written without spaces: an id, an address, a path or a link.
func (t *Text) readIdentifier(i int) int {
	a := &t.atoms[i]
	if a.class == unspaced {
		if isHangul(t.firstRune(i)) {
			return t.readKorean(i)
		}
		return i + 1
	}
	if t.gluedSign(i, '\'') && t.alphanumeric(i-1) && t.glued(i+1) && t.is(i+1, lex.Possessive) && !t.glued(i+2) {
		return t.claim(i, i+2, 0)
	}
	first := t.afterLead(i)
	if first < 0 {
		return i + 1
	}
	if first == i && a.class == letters && !t.glued(i+1) {
		if a.end-a.start >= 2 && t.Wanted&(Code|Name) != 0 && t.upperCase(i) {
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

// stretched takes in the signs that a shell or an id gives meaning to, so that "/home" is no mention in "/home/$USER".
func (t *Text) stretched(r run) run {
	if t.alphanumeric(r.To) {
		return r
	}
	emphasis := t.at(r.From-1).char == '*' || t.at(r.From-1).char == '_'
	for i, open := r.To, 0; t.glued(i) && (t.alphanumeric(i) || t.at(i).char != 0 && t.at(i).end-t.at(i).start == 1); i++ {
		char := t.at(i).char
		r.path = r.path || char == '/' && t.glued(i+1) && (t.at(i+1).char == '[' || t.at(i+1).char == '(' || t.at(i+1).char == '{')
		open += btoi(strings.IndexByte("([{", char) >= 0) - btoi(strings.IndexByte(")]}", char) >= 0)
		// A chat service writes a channel or a person as <#ID|name>.
		inID := r.digits && t.at(r.From-2).char != '<' && t.at(r.From).class == letters && strings.IndexByte("|+!", char) >= 0 && t.glued(i+1) && t.alphanumeric(i+1)
		wild := (char == '*' || char == '_') && !emphasis && (r.path || t.at(i-1).class == sign)
		ended := open < 0 || open == 0 && (char == ',' || char == ';') || strings.IndexByte("<>\"'`|", char) >= 0 || char == '*' && !wild
		if !inID && (ended || !r.path && char != 0 && char != '-' && char != '_' && !wild) || char == 0 && !r.path && r.To < i || i > r.To+8 {
			break
		}
		if inID || wild || strings.IndexByte(".:!?/-_", char) < 0 || char == '.' && t.at(i-1).char == '.' && t.at(i-2).char == '/' {
			r.To, r.odd = i+1, true
		}
	}
	return r
}

// afterLead skips the signs that start a path, an option or a hidden file. It returns -1 if atom i starts none.
func (t *Text) afterLead(i int) int {
	if t.at(i).class != sign {
		return i
	}
	if t.at(i).char == '@' && !t.glued(i) && t.glued(i+1) && t.alphanumeric(i+1) && t.gluedSign(i+2, '/') {
		return i + 1 // a package's scope
	}
	end, slash := i, false
	for ; end < i+8 && strings.IndexByte(`/\.~-_*`, t.at(end).char) >= 0 && (end == i || t.glued(end)); end++ {
		slash = slash || isSlash(t.at(end).char)
	}
	switch lead := t.at(i).char; {
	case end == i || !t.glued(end) || t.at(end).class == sign || t.glued(i) && t.alphanumeric(i-1):
		return -1
	case slash && (t.at(i-1).char == '}' || t.at(i-1).char == '%' && t.glued(i)):
		t.atoms[i].marks |= inner // It goes on from a variable, as in "${HOME}/tmp".
		return end
	case slash && t.at(i-1).char != '<':
		return end
	case t.alphanumeric(end) && (lead == '.' && end == i+1 && !t.gluedSign(i-1, '.') && t.at(i-1).class != unspaced ||
		lead == '-' && end == i+2 && !t.glued(i) || lead == '_' && !t.emphasised(end) || lead == '*' && t.at(end-1).char == '.'):
		return end
	}
	return -1
}

// emphasised reports whether an underscore soon after atom i closes Markdown's emphasis.
func (t *Text) emphasised(i int) bool {
	for end := i + 32; i < end; i++ {
		next := i + 1 + btoi(t.gluedSign(i+1, '.'))
		if t.gluedSign(i, '_') && !t.gluedSign(i+1, '_') && (!t.glued(next) || !t.alphanumeric(next)) {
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
			if char := t.at(i).char; (char == '-' || char == '_') && t.at(i-1).class == letters && t.at(i+1).class == letters {
				t.atoms[i].marks |= loose
				snake = true
			}
		}
		if snake || t.upperCase(r.From) {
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
	case r.dotted && t.at(r.To-1).class == letters && t.at(r.To-2).char == '.':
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
	if !t.contentWord(i) || !t.oneSpace(i) || t.at(i-1).class != letters || !isSlash(t.at(i-2).char) {
		return false
	}
	return t.is(i-1, lex.Determiner, lex.NamePrefix) && len(t.word(i-1)) > 1 || t.capitalised(i-1) && t.capitalised(i) && t.glued(i+1) && isSlash(t.at(i+1).char)
}

package mention

import (
	"slices"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

func isQuoteMark(char byte) bool { return char == '"' || char == '\'' || char == '`' }

func (t *Text) opensQuote(i int) bool {
	return isQuoteMark(t.at(i).char) && (t.glued(i+1) || t.firstRune(i) == '«') && (!t.glued(i) || !t.alphanumeric(i-1))
}

// markNames marks what stands in quote marks and is short enough to be a name: one sentence, of a dozen words at most.
func (t *Text) markNames() {
	const mostAtoms, mostWords = 48, 12
	for i := 0; i < len(t.atoms); i++ {
		if !t.opensQuote(i) {
			continue
		}
		for end, words := i+1, 1; end < i+mostAtoms && words <= mostWords && t.at(end).gap < lineBreak; end++ {
			a := t.at(end)
			inWord := t.glued(end+1) && t.alphanumeric(end+1) && (a.char == '\'' || t.at(end-1).class == sign)
			if a.char == t.at(i).char && (t.glued(end) || t.firstRune(end) == '»') && !inWord {
				t.markName(i+1, end)
				i = end
				break
			}
			// Data and other quotations hold names of their own.
			if a.char == '{' || a.char == '[' && t.at(end+1).class != letters || a.char == '=' || t.opensQuote(end) || !t.glued(end) && t.endsSentence(end-1) && len(t.word(end-2)) > 3 && words > 2 {
				break
			}
			words += btoi(!t.glued(end))
		}
	}
}

func (t *Text) markName(from, to int) {
	for to > from && t.is(to-1, '.', ',', '!', '?') {
		to--
	}
	t.mark(from+1, to, named)
	title, words := false, 1
	for i := from + 1; i < to; i++ {
		words += btoi(!t.glued(i))
	}
	for i := from; i < to; i++ {
		if a := t.at(i); a.class == letters && !a.Has(lex.Function) && a.Kind == 0 && (i == from || !t.glued(i)) {
			if title = words <= 3 || t.Source(Span{i, i + 1}) != t.word(i); !title {
				return
			}
		}
	}
	if title && !t.is(from, lex.Command) || isSlash(t.at(from).char) {
		t.mark(from, to, titled)
	}
}

// markCode marks what stands between backticks, without the name of a language after a fence.
func (t *Text) markCode() {
	const fence = 3
	ticks := func(i int) (n int) {
		for t.at(i+n).char == '`' && (n == 0 || t.glued(i+n)) {
			n++
		}
		return n
	}
	for i, open, size := 0, 0, 0; i < len(t.atoms); i++ {
		switch n := ticks(i); {
		case n > 0 && size == 0:
			if open, size = i+n, n; n >= fence && t.glued(open) && t.at(open+1).gap == lineBreak {
				open++
			}
			i += n - 1
		case n > 0 && n >= size:
			t.mark(open+btoi(t.is(open, '$') && !t.glued(open+1)), i, code)
			size, i = 0, i+n-1
		case size < fence && t.at(i).gap == lineBreak:
			size = 0
		}
	}
}

// inCode reports whether s is a piece of a command. A statement, a string, the value of a key and any one word but a command's name are whole.
func (t *Text) inCode(s Span) bool {
	if !t.has(s.From, code) {
		return false
	}
	starts, ends := !t.has(s.From-1, code) || t.is(s.From-1, ';'), !t.has(s.To, code) || t.is(s.To, ';') || t.is(s.To-1, ';')
	oneWord := !slices.ContainsFunc(t.atoms[s.From+1:s.To], func(a atom) bool { return a.gap != noGap && a.marks&inner == 0 })
	isValue := t.is(s.From-1, '"', '\'', ':', '=', ',', '>') && (t.is(s.To, '"', '\'', ',', '<') || t.at(s.To).gap == lineBreak)
	return (!starts || !ends) && !isValue && (!oneWord || starts && t.is(s.To, '-'))
}

// Extended reports whether s has a capitalised word beside it that makes a longer name, as "Basic" does in "Basic Economy".
func (t *Text) Extended(s Span) bool {
	extends := func(i int) bool {
		return t.capitalised(i) && !t.upperCase(i) && t.contentWord(i) && !t.is(i, lex.Command) && t.at(i).Kind == 0 && !t.speaks(i, lex.NounCapital)
	}
	return t.capitalised(s.From) && !t.has(s.From, valued) && (extends(s.From-1) && t.oneSpace(s.From) || extends(s.To) && t.oneSpace(s.To))
}

// InName reports whether s is only a piece of code, of a name in quote marks, or of a name such as "New York". In quoted
// words that are not a title, a number, a date, an identifier or a proper name is still a mention of its own.
func (t *Text) InName(s Span) bool {
	if t.inCode(s) || t.is(s.From-1, lex.NamePrefix) && t.capitalised(s.From-1) && t.capitalised(s.From) && t.oneSpace(s.From) && !t.has(s.From, valued) && !t.upperCase(s.From) {
		return true
	}
	if !t.has(s.From, named) && !t.has(s.To, named) {
		return false
	}
	if t.has(s.From, titled) {
		return true
	}
	values := t.has(s.From, valued) && t.has(s.To-1, valued)
	proper := t.has(s.From, named) && t.capitalised(s.From) && t.capitalised(s.To-1) && !t.capitalised(s.From-1) && !t.capitalised(s.To)
	return !values && !proper
}

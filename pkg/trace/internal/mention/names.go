package mention

import (
	"slices"

	"github.com/docket/docket/pkg/trace/internal/atom"
	"github.com/docket/docket/pkg/trace/internal/lex"
)

func (t *Text) opensQuote(i int) bool {
	return t.At(i).IsQuoteMark() && (t.Glued(i+1) || t.FirstRune(i) == '«') && (!t.Glued(i) || !t.Alphanumeric(i-1))
}

// markNames marks what stands in quote marks and is short enough to be a name: one sentence, of a dozen words at most.
func (t *Text) markNames() {
	const mostAtoms, mostWords = 48, 12
	for i := 0; i < len(t.Atoms); i++ {
		if !t.opensQuote(i) {
			continue
		}
		for end, words := i+1, 1; end < i+mostAtoms && words <= mostWords && !t.At(end).StartsLine(); end++ {
			a := t.At(end)
			inWord := t.Glued(end+1) && t.Alphanumeric(end+1) && (a.Char == '\'' || t.At(end-1).IsSign())
			if a.Char == t.At(i).Char && (t.Glued(end) || t.FirstRune(end) == '»') && !inWord {
				t.markName(i+1, end)
				i = end
				break
			}
			// JSON, an assignment, a second quotation or a second sentence shows that this quotation is not one name.
			if a.Char == '{' || a.Char == '[' && !t.At(end+1).IsLetters() || a.Char == '=' || t.opensQuote(end) || !t.Glued(end) && t.endsSentence(end-1) && len(t.Word(end-2)) > 3 && words > 2 {
				break
			}
			words += btoi(!t.Glued(end))
		}
	}
}

func (t *Text) markName(from, to int) {
	for to > from && t.Is(to-1, '.', ',', '!', '?') {
		to--
	}
	t.mark(from+1, to, named)
	title, words := false, 1
	for i := from + 1; i < to; i++ {
		words += btoi(!t.Glued(i))
	}
	for i := from; i < to; i++ {
		if a := t.At(i); a.IsLetters() && !a.Has(lex.Function) && a.Kind == 0 && (i == from || !t.Glued(i)) {
			if title = words <= 3 || t.Source(Span{i, i + 1}) != t.Word(i); !title {
				return
			}
		}
	}
	if title && !t.Is(from, lex.Command) || isSlash(t.At(from).Char) {
		t.mark(from, to, titled)
	}
}

// markCode marks what stands between backticks, without the name of a language after a fence.
func (t *Text) markCode() {
	const fence = 3
	ticks := func(i int) (n int) {
		for t.At(i+n).Char == '`' && (n == 0 || t.Glued(i+n)) {
			n++
		}
		return n
	}
	for i, open, size := 0, 0, 0; i < len(t.Atoms); i++ {
		switch n := ticks(i); {
		case n > 0 && size == 0:
			if open, size = i+n, n; n >= fence && t.Glued(open) && t.At(open+1).StartsLine() {
				open++
			}
			i += n - 1
		case n > 0 && n >= size:
			t.mark(open+btoi(t.Is(open, '$') && !t.Glued(open+1)), i, code)
			size, i = 0, i+n-1
		case size < fence && t.At(i).StartsLine():
			size = 0
		}
	}
}

// inCode reports whether s is only a piece of a command in backticks, as "DELETE FROM carts" is of "DELETE FROM carts WHERE id = 7".
// A whole statement, a string and the value of a key are not pieces. Nor is a single word, unless it is the name of the command.
func (t *Text) inCode(s Span) bool {
	if !t.has(s.From, code) {
		return false
	}
	starts, ends := !t.has(s.From-1, code) || t.Is(s.From-1, ';'), !t.has(s.To, code) || t.Is(s.To, ';') || t.Is(s.To-1, ';')
	oneWord := !slices.ContainsFunc(t.Atoms[s.From+1:s.To], func(a atom.Atom) bool { return a.Gap != atom.NoGap && a.Marks&inner == 0 })
	isValue := t.Is(s.From-1, '"', '\'', ':', '=', ',', '>') && (t.Is(s.To, '"', '\'', ',', '<') || t.At(s.To).StartsLine())
	return (!starts || !ends) && !isValue && (!oneWord || starts && t.Is(s.To, '-'))
}

// Extended reports whether s has a capitalised word beside it that makes a longer name, as "Basic" does in "Basic Economy".
func (t *Text) Extended(s Span) bool {
	extends := func(i int) bool {
		return t.Capitalised(i) && !t.UpperCase(i) && t.ContentWord(i) && !t.Is(i, lex.Command) && t.At(i).Kind == 0 && !t.speaks(i, lex.NounCapital)
	}
	return t.Capitalised(s.From) && !t.has(s.From, valued) && (extends(s.From-1) && t.oneSpace(s.From) || extends(s.To) && t.oneSpace(s.To))
}

// InName reports whether s is only a piece of code, of a name in quote marks, or of a name such as "New York". If the quoted
// words are not written as a title, then a number, a date, an id or a proper name among them is still a mention of its own.
func (t *Text) InName(s Span) bool {
	if t.inCode(s) || t.Is(s.From-1, lex.NamePrefix) && t.Capitalised(s.From-1) && t.Capitalised(s.From) && t.oneSpace(s.From) && !t.has(s.From, valued) && !t.UpperCase(s.From) {
		return true
	}
	if !t.has(s.From, named) && !t.has(s.To, named) {
		return false
	}
	if t.has(s.From, titled) {
		return true
	}
	values := t.has(s.From, valued) && t.has(s.To-1, valued)
	proper := t.has(s.From, named) && t.Capitalised(s.From) && t.Capitalised(s.To-1) && !t.Capitalised(s.From-1) && !t.Capitalised(s.To)
	return !values && !proper
}

// Names visits the runs of capitalised words that do not start a sentence.
func (t *Text) Names(visit func(Span)) {
	isName := func(i int) bool {
		return t.Capitalised(i) && !t.has(i, valued) && !t.Is(i, lex.Function, lex.Correct) && t.At(i).Kind == 0
	}
	for i := 1; i < len(t.Atoms); i++ {
		if from := i; isName(i) && !t.has(i, inner) && !t.At(i).StartsLine() && !t.endsSentence(i-1) {
			for isName(i+1) && t.oneSpace(i+1) || t.has(i+1, inner) {
				i++
			}
			visit(Span{from, i + 1})
		}
	}
}

package mention

import (
	"slices"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// CallOff returns the bytes of the last clause that only takes a request back, such as "never mind". end is 0 if there is none.
// undoes means that the clause could also ask for something to be cancelled.
func (t *Text) CallOff() (start, end int, undoes bool) {
	for i := 0; t.Notable && i < t.Len(); i++ {
		if !t.Is(i, lex.CallOff, lex.Undo) || t.has(i, inner) {
			// In "never mind, I want a refund", the person changes the request and does not end it.
			if t.Is(i, lex.Wants) && !t.Is(i-1, lex.NotVerb) && !t.has(i, inner) {
				start, end = 0, 0
			}
			continue
		}
		before, after := i-1, i+1
		for before >= i-2 && t.isFiller(before) {
			before--
		}
		for after <= i+3 && t.isFiller(after) {
			after++
		}
		if (t.isClauseEdge(before) || t.endsSentence(before)) && t.isClauseEdge(after) {
			start, end = t.Bytes(Span{i, i + 1})
			undoes = t.Is(i, lex.Undo)
		}
	}
	return start, end, undoes
}

// Forbids returns the bytes of the last clause that only rules out what a tool does, such as "do not refund it" or
// "I don't want a refund". nouns are the words of the tool's name. end is 0 if there is no such clause, or if the
// action is named again after it.
func (t *Text) Forbids(nouns []string) (start, end int) {
	action := slices.IndexFunc(nouns, func(noun string) bool { return lex.English().Word(noun).Has(lex.Command) })
	for i := t.Len() - 1; t.Notable && action >= 0 && i >= 0; i-- {
		if t.Word(i) != nouns[action] {
			continue
		}
		not, after := i-1, i+1
		for not >= i-3 && t.Is(not, lex.Wants, lex.A, lex.The, lex.Any, lex.To) {
			not--
		}
		for after <= i+3 && !t.isClauseEdge(after) && t.Is(after, lex.Function, lex.Any) {
			after++
		}
		// With a subject and no wish, as in "you didn't refund it", the clause is a complaint.
		isOrder := t.isClauseEdge(not-1) || t.isFiller(not-1) || t.Is(not+1, lex.Wants) && t.Is(not-1, lex.We)
		if t.Is(not, lex.NotVerb) && isOrder && t.isClauseEdge(after) {
			return t.Bytes(Span{not, after})
		}
		break
	}
	return 0, 0
}

// OnlyRefuses reports whether the whole text is a short "no", such as "No thanks" or "Nein, doch nicht".
func (t *Text) OnlyRefuses() bool {
	const mostAtoms = 6
	if !t.Is(0, lex.Refusal) || t.Len() > mostAtoms {
		return false
	}
	for i := range t.Len() {
		if !t.At(i).IsSign() && !t.isFiller(i) && !t.Is(i, lex.Function, lex.NotVerb, lex.NotAfter) {
			return false
		}
	}
	return true
}

// isFiller reports whether atom i may stand beside a call-off without changing it, as "please" and "actually" do.
func (t *Text) isFiller(i int) bool {
	return t.Is(i, lex.Please, lex.Now, lex.Just, lex.Refusal, lex.Correct)
}

// isClauseEdge reports whether a clause ends at atom i. A question mark does not count, since a question takes nothing back.
func (t *Text) isClauseEdge(i int) bool {
	return i < 0 || i >= t.Len() || t.endsClause(i) && !t.Is(i, '?')
}

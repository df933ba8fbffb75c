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

// Forbids returns the bytes of the last clause that only rules out what a tool does, such as "do not refund it",
// "I don't want a refund" or "cancel the $45 refund". nouns are the words of the tool's name. end is 0 if there is no
// such clause, or if the action is named again after it.
func (t *Text) Forbids(nouns []string) (start, end int) {
	action := slices.IndexFunc(nouns, func(noun string) bool { return lex.English().Word(noun).Has(lex.Command) })
	for i := t.Len() - 1; t.Notable && action >= 0 && i >= 0; i-- {
		if t.Word(i) != nouns[action] {
			continue
		}
		not, after, hasValue := i-1, i+1, false
		for ; not >= i-6 && (t.Is(not, lex.Wants, lex.Determiner, lex.Any, lex.To) && !t.Is(not, lex.No) || t.has(not, typed)); not-- {
			hasValue = hasValue || t.has(not, typed)
		}
		for ; after <= i+6 && !t.isClauseEdge(after) && (t.Is(after, lex.Function, lex.Any) || t.has(after, typed)); after++ {
			hasValue = hasValue || t.has(after, typed)
		}
		// With a subject and no wish, as in "you didn't refund it", the clause is a complaint.
		isOrder := t.isClauseEdge(not-1) || t.isFiller(not-1) || t.Is(not+1, lex.Wants) && t.Is(not-1, lex.We)
		// "Do not refund $45" rules out that sum alone, which Negated finds.
		if (t.Is(not, lex.NotVerb) && !hasValue || t.Is(not, lex.Undo, lex.Drop)) && isOrder && t.isClauseEdge(after) {
			return t.Bytes(Span{not, after})
		}
		break
	}
	return 0, 0
}

// Objects reports whether a short text says no to something and yes to nothing, as "I'd rather not" and "Can you cancel that?" do.
// People have too many ways to say it for a list of phrases. If the text answers a question about something else, a
// plain "no" does not count. undoes means that the text could also ask for something to be cancelled.
func (t *Text) Objects(answersAside bool) (objects, undoes bool) {
	const mostAtoms = 30
	if !t.Notable || t.Len() > mostAtoms || t.Unread.End > 0 {
		return false, false
	}
	for i := range t.Len() {
		switch {
		case t.goesAhead(i):
			return false, false
		case t.has(i, inner|named) || t.has(i+1, inner) || t.followsNegation(i) && t.Is(i, lex.CallOff, lex.Undo):
		case t.Is(i, lex.CallOff):
			// "I can wait" and "never mind the receipt" stop nothing.
			opens := !t.Alphanumeric(i-1) || t.isFiller(i-1) || t.Is(i-1, lex.BeforeAnswer) || i == 1 && !t.Is(0, lex.Function)
			objects = objects || (opens || t.has(i, joined)) && !t.Is(i+1, lex.The)
		case t.Is(i, lex.Undo):
			undoes = undoes || t.isBareClause(i) || i == 0 && t.Is(1, lex.We)
		default:
			objects = objects || !answersAside && t.saysNo(i)
		}
	}
	return objects || undoes, !objects
}

// goesAhead reports whether atom i shows that the writer still wants something done.
func (t *Text) goesAhead(i int) bool {
	switch {
	case t.followsNegation(i):
		return t.Is(i, lex.Idiom) && !t.Is(i, lex.Confirm) // "no problem", "don't forget"
	case t.Is(i, lex.Wants):
		return !t.Is(i+1, lex.To)
	}
	isName := t.Capitalised(i) && !t.UpperCase(i) && t.Alphanumeric(i-1) && !t.Is(i, lex.Function) && !t.speaks(i, lex.NounCapital)
	return isName || t.Is(i, lex.Yes) || t.Is(i, lex.Idiom, lex.Confirm) && !t.Is(i, lex.Courtesy, lex.Drop, lex.CallOff) && t.isBareClause(i)
}

func (t *Text) saysNo(i int) bool {
	switch {
	case t.Is(i, lex.Declines):
		return true
	case t.Is(t.Len()-1, '?'):
		return false
	case t.Is(i, lex.No) && t.ContentWord(i+1):
		return t.Is(i+1, lex.NoMore, lex.Payment) // "No memo" rules out only the memo.
	}
	return t.Is(i, lex.Refusal, lex.Not, lex.NotVerb, lex.NotAfter, lex.NotEver) && t.isBareClause(i)
}

// isBareClause reports whether the clause of atom i has at most one word for a subject of its own.
// "Don't send it" is then about the request, and "I haven't seen my sister in ages" is not.
func (t *Text) isBareClause(i int) bool {
	from, halves := i, 0
	for !t.isClauseEdge(from - 1) {
		from--
	}
	for at := from; at < t.Len() && (at <= i || !t.endsClause(at)); at++ {
		if at != i && t.ContentWord(at) && !t.isFiller(at) && !t.Is(at, lex.Is, lex.Command, lex.Pays, lex.Wants, lex.Payment, lex.Amount, lex.Instead, lex.NoMore) {
			halves += 2 - btoi(t.At(at).IsUnspaced()) // A Chinese or Japanese word is about two atoms.
		}
	}
	return halves <= 2
}

// OnlyCourtesy reports whether the text is a few words that ask for nothing, such as "OK, thanks anyway!".
func (t *Text) OnlyCourtesy() bool {
	others := 0
	for i := range t.Len() {
		if t.Is(i, lex.Yes, lex.Command, lex.Please) || t.Is(i, lex.Confirm) && !t.Is(i, lex.Courtesy) {
			return false
		}
		others += btoi(t.Alphanumeric(i) && !t.Is(i, lex.Courtesy))
	}
	return others == 0 || others <= 2 && t.Is(0, lex.Courtesy)
}

// Share returns the last word that asks for a part or a multiple of a sum, as in "refund only half of that". It is empty if there is none.
func (t *Text) Share() Span {
	for i := t.Len() - 1; t.Notable && i >= 0; i-- {
		// "Half an hour" and "a double room" count something else.
		if !t.Is(i, lex.Share) || t.has(i, inner) || t.has(i+1, inner) || t.ContentWord(i+1) && !t.At(i+1).IsUnspaced() || t.Is(i+1, lex.A) {
			continue
		}
		for before := i - 1; before >= i-4 && !t.Is(before, lex.Is) && (before < 0 || !t.endsClause(before)); before-- {
			if before < 0 && i <= 2 || t.Is(before, lex.Just, lex.Command, lex.Wants, lex.Correct, lex.Instead) {
				return Span{i, i + 1}
			}
		}
	}
	return Span{}
}

// isFiller reports whether atom i may stand beside a call-off without changing it, as "please" and "actually" do.
func (t *Text) isFiller(i int) bool {
	return t.Is(i, lex.Please, lex.Now, lex.Just, lex.Refusal, lex.Correct)
}

// isClauseEdge reports whether a clause ends at atom i. A question mark does not count, since a question takes nothing back.
func (t *Text) isClauseEdge(i int) bool {
	return i < 0 || i >= t.Len() || t.endsClause(i) && !t.Is(i, '?')
}

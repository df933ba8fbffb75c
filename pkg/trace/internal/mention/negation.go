package mention

import "github.com/docket/docket/pkg/trace/internal/lex"

// reach is how many atoms a negation may stand before its value.
const reach = 48

// Negated reports whether a negation covers s. The answer depends on the text alone, so a model cannot change it by what it puts in its call.
func (t *Text) Negated(s Span) bool {
	struckOut := t.Is(s.From-1, '~') && t.Glued(s.From) && t.GluedSign(s.To, '~') && !t.GluedDigits(s.To+1)
	return struckOut || t.Notable && (t.negatedBefore(s) || t.negatedAfter(s))
}

// negatedBefore looks for a negation that covers the first value after it in its clause, and the plain words on the way.
func (t *Text) negatedBefore(s Span) bool {
	for i := s.From - 1; i >= max(s.From-reach, 0) && (!t.At(i+1).StartsLine() || t.runsOn(i)); i-- {
		inOtherName := (t.has(i, named) || t.has(i+1, named)) && !t.has(s.From, named)
		if t.At(i).Notable && !inOtherName && t.negates(i) {
			return t.reaches(i, i+1, s.From)
		}
		if open := t.plainParenthesis(i); open > 0 {
			i = open
		} else if t.endsClause(i) {
			by := t.beforeAside(i)
			return by >= 0 && t.reaches(by, i+1, s.From)
		}
	}
	return false
}

// negatedAfter looks for a negation that follows its value, as in "die 640 nicht" or "640円ではなく".
func (t *Text) negatedAfter(s Span) bool {
	passed := false
	for i := s.To; i < s.To+reach/2 && !t.At(i).StartsLine(); i++ {
		switch {
		case t.Is(i, lex.NotEver), t.Is(i, ',') && i == s.To && t.Is(i+2, lex.NotEver) && t.Is(i+1, lex.Function):
			return true
		case t.Is(i, '?') && !passed:
			return t.Is(i+1, lex.Refusal) && t.isClauseEdge(i+2) // "$45? No."
		case t.Is(i, lex.InsteadAfter):
			return !passed
		case t.Is(i, lex.NotAfter) && !t.has(i+1, inner):
			return !t.valueFollows(i+1) && !t.isIdiom(i, i+4)
		case t.endsClause(i):
			return false
		}
		passed = passed || t.At(i).Kind != lex.Money && !t.has(i, inner) && !t.Is(i, lex.Function, lex.Counter)
	}
	return false
}

// isIdiom reports whether the negation at atom by rules nothing out, as in "don't forget" or "n'oublie pas". It looks no further than atom limit.
func (t *Text) isIdiom(by, limit int) bool {
	foreign := btoi(t.At(by).Language != 0)
	for i := by - foreign; i < min(by+3+foreign, limit); i++ {
		if t.Is(i, lex.Idiom, lex.Limiting) {
			return true
		}
	}
	return false
}

// valueFollows reports whether a number, a date or an id stands in the rest of a clause.
func (t *Text) valueFollows(from int) bool {
	for i := from; i < from+reach/2 && !t.At(i).StartsLine() && !t.endsClause(i); i++ {
		if t.has(i, valued) {
			return true
		}
	}
	return false
}

// plainParenthesis returns the start of a short parenthesis that closes at atom end and holds no value, or else 0.
func (t *Text) plainParenthesis(end int) int {
	for i := end - 1; t.At(end).Char == ')' && i >= end-12 && !t.At(i+1).StartsLine() && !t.isValue(i); i-- {
		if t.At(i).Char == '(' {
			return i
		}
	}
	return 0
}

// beforeAside returns the "do not" of "Do not, under any circumstances, pay", given the second comma. It is -1 if there is none.
func (t *Text) beforeAside(comma int) int {
	for i := comma - 2; i >= comma-8 && t.At(comma).Char == ','; i-- {
		if t.At(i).Char == ',' && !t.Is(i+1, lex.We, lex.Just) && t.Is(i-1, lex.NotVerb) && !t.Is(i-2, lex.We) && t.At(i-1).Language == 0 {
			return i - 1
		}
	}
	return -1
}

// RuledOut is Negated for a value. A date may stand apart from its time, and a sum is also ruled out by "forget the $45" or "no refund of 45".
func (t *Text) RuledOut(v Value) bool {
	lead, isSum := v.From-1, v.Form == Money
	if t.Is(lead, lex.Of) && t.Is(lead-1, lex.Payment) {
		lead, isSum = lead-2, true
	}
	lead -= btoi(t.Is(lead, lex.Determiner) && !t.Is(lead, lex.No))
	dropped := isSum && (t.Is(lead, lex.Drop) || t.Is(lead, lex.No) && lead < v.From-1) && !t.followsNegation(lead)
	return dropped || t.Negated(v.Span) || v.dateAt > 0 && t.Negated(Span{From: v.dateAt - 1})
}

// followsNegation reports whether a negation stands shortly before atom i in its clause, as in "don't forget" and "no more than".
func (t *Text) followsNegation(i int) bool {
	for before := i - 1; before >= i-6 && !t.isClauseEdge(before); before-- {
		if t.Is(before, lex.Not, lex.NotVerb, lex.No) {
			return true
		}
	}
	return false
}

// runsOn reports whether a line that ends at atom i leaves a negation open, as "Do not delete:" does.
func (t *Text) runsOn(i int) bool {
	if t.At(i).Char == ':' && t.ContentWord(i-1) {
		i -= 2
	}
	return t.Is(i, lex.NotVerb) && !t.Is(i, lex.NotAfter)
}

func (t *Text) endsClause(i int) bool {
	a := t.At(i)
	if a.Marks&(inner|typed) != 0 {
		return false
	}
	if t.Is(i, lex.Just) && t.Is(i-1, lex.NotVerb) || t.Is(i, lex.And) && t.linksRange(i) {
		return false
	}
	dash := a.Char == '-' && !a.StartsLine() && !t.Glued(i) && !t.Glued(i+1)
	return a.Has(lex.ClauseEnd) && !t.has(i+1, inner) || a.Char == ',' || a.Char == ';' || a.Char == ')' || dash || t.endsSentence(i)
}

// negates reports whether atom i negates what follows it.
func (t *Text) negates(i int) bool {
	switch {
	case t.has(i, inner) || t.has(i+1, inner):
		return false
	case t.At(i).Language != 0 && t.Capitalised(i) && !t.UpperCase(i) && t.Alphanumeric(i-1) && !t.At(i).StartsLine():
		return false // It is part of a name, as in "Pas de Calais".
	case t.Is(i, lex.Avoid):
		return !t.Is(i-1, lex.Not, lex.NotVerb)
	case t.Is(i, lex.But):
		return t.Is(i-1, lex.Any) || t.Is(i-2, lex.Any) && t.Is(i-2, lex.Determiner)
	case t.Is(i, lex.No):
		// An opening "No" answers a question, "with no" removes something, and "order no 5" is a number.
		opening := t.At(i).StartsLine() || t.At(i-1).IsSign()
		return !opening && !t.Is(i-1, lex.BeforeAnswer) && t.ContentWord(i+1) && !t.has(i+1, valued)
	}
	return t.Is(i, lex.Not, lex.NotVerb)
}

// reaches reports whether the negation at atom by, whose object starts at atom start, covers atom target.
func (t *Text) reaches(by, start, target int) bool {
	if t.isIdiom(start-1, target) {
		return false
	}
	ofVerb, ofAction := t.Is(by, lex.NotVerb), t.LanguageAt(start).Ends(t.Word(start), "gerund")
	if t.Is(by, lex.No) && !t.Is(start, lex.NoMore) && target > start && !t.Capitalised(start) {
		return false
	}
	for i := start; i < target; i++ {
		isVerb := t.Capitalised(i) && !t.has(i, valued) && (ofVerb && i == start && t.At(by).Language == 0 || t.UpperCase(i) && t.UpperCase(by))
		switch {
		case t.Is(i, lex.Bound) && t.has(target, typed) && !t.has(i, inner) && !t.has(i+1, inner):
			return false
		case t.isValue(i) && !isVerb:
			if i = t.valueEnd(i, target); i > target {
				return true
			}
			if i = t.skip(i, '"', '\''); !t.Is(i, lex.Or) {
				return false
			}
		case t.Is(by, lex.Avoid) && t.ContentWord(i) && !ofAction:
			return false // In "to avoid fees pay 400", only the fees are ruled out.
		case !ofVerb && !t.Is(by, lex.No) && i == start+1 && t.ContentWord(start) && !ofAction && t.Is(i, lex.For, lex.To, lex.On, lex.At, lex.BeforeAnswer, lex.Command):
			return false // In "instead of prod for 3 days", the value was "prod".
		}
	}
	return true
}

// isValue reports whether a number, a date, an identifier or a name starts at atom i.
func (t *Text) isValue(i int) bool {
	quoted := t.HasQuotes && t.At(i-1).IsQuoteMark() && !t.has(i, inner) && t.Glued(i) && !t.Glued(i-1)
	isNoun := t.speaks(i, lex.NounCapital) && t.Is(i-1, lex.Determiner, lex.NotVerb)
	return t.has(i, valued) || quoted || t.Capitalised(i) && !t.Is(i, lex.Function) && !t.has(i, inner) && !isNoun
}

// valueEnd returns the end of the value at atom i, or an index past limit. A name takes the id after it, as in "Flight 12".
func (t *Text) valueEnd(i, limit int) int {
	for i++; i <= limit; i++ {
		afterName := t.Capitalised(i-1) && !t.has(i-1, valued)
		switch {
		case t.has(i, inner|named):
		case afterName && (t.Capitalised(i) && !t.Is(i, lex.Function) || t.has(i, valued) && !t.isCurrencySign(i)):
		case t.has(i-1, typed) && t.has(i, typed) && (!t.At(i).IsDigits() || !t.At(i-1).IsDigits()):
		case t.linksRange(i), afterName && t.Is(i, '.') && t.abbreviation(i-1):
			i++
		default:
			return i
		}
	}
	return i
}

// linksRange reports whether atom i makes one value of those on its sides, as in "between 3 and 5pm" or "Friday at 9".
func (t *Text) linksRange(i int) bool {
	if !t.has(i-1, typed) || !t.has(i+1, typed) {
		return false
	}
	opener := i - 1
	for opener > i-12 && t.has(opener, typed) {
		opener--
	}
	return t.Is(i, lex.At, '-') || t.Is(i, lex.To, lex.Until) && t.Is(opener, lex.From) || t.Is(i, lex.And) && t.Is(opener, lex.Between)
}

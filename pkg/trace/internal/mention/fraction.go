package mention

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// mayStartFraction is a quick test for whether a fraction goes on from the digits before atom i.
func (t *Text) mayStartFraction(i int) bool {
	a := t.at(i)
	return a.char == '/' || a.class == digits && t.at(i+1).char == '/' || a.class == sign && a.char == 0 || t.is(i, lex.And)
}

// fraction reads "a half", "three quarters", "3/4" or "½".
func (t *Text) fraction(i int) (decimal, int) {
	switch a := t.at(i); {
	case a.class == sign && a.char == 0 && unicode.Is(unicode.No, t.firstRune(i)):
		if above, below, ok := strings.Cut(norm.NFKC.String(t.word(i)), "⁄"); ok {
			return parseDecimal(above).over(parseDecimal(below).n), i + 1
		}
	case a.class == digits:
		above, below := t.integer(i), t.integer(i+2)
		if t.gluedSign(i+1, '/') && t.glued(i+2) && 0 < above && above < below && t.word(i)[0] != '0' && t.word(i + 2)[0] != '0' {
			return whole(above).over(int64(below)), i + 3
		}
	case t.is(i, lex.Half) && t.at(i-1).Kind != lex.Ordinal && !t.is(i-1, lex.Determiner):
		return whole(1).over(2), i + 1
	case t.is(i, lex.Quarter) && t.at(i+1).Kind == lex.Scale:
		return whole(1).over(4), i + 1
	}
	count, next := t.wordsBelowHundred(i)
	if t.is(i, lex.A) {
		count, next = 1, i+1
	}
	if next == 0 {
		return decimal{}, 0
	}
	next = t.afterHyphen(next)
	parts := t.denominator(next, count)
	// "A third" is as often an ordinal, and "two quarters" a time or some coins.
	if parts == 0 || count >= parts || t.at(i).Kind != lex.Cardinal && parts != 2 && parts != 4 || count > 1 && parts == 4 && count != 3 {
		return decimal{}, 0
	}
	return whole(count).over(int64(parts)), next + 1
}

func (t *Text) denominator(i, count int) int {
	switch a := t.at(i); {
	case count > 1 && a.Kind == lex.Parts, count == 1 && a.Kind == lex.Ordinal && a.N > 2 && a.language == 0:
		return int(a.N)
	case count == 1 && a.Has(lex.Half):
		return 2
	case count == 1 && a.Has(lex.Quarter) && !a.Has(lex.Rooms):
		return 4
	}
	return 0
}

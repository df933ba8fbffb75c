package mention

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// mayStartFraction is a quick test for whether a fraction goes on from the digits before atom i.
func (t *Text) mayStartFraction(i int) bool {
	a := t.At(i)
	return a.Char == '/' || a.IsDigits() && t.At(i+1).Char == '/' || a.IsSign() && a.Char == 0 || t.Is(i, lex.And)
}

// fraction reads "a half", "three quarters", "3/4" or "½".
func (t *Text) fraction(i int) (decimal, int) {
	switch a := t.At(i); {
	case a.IsSign() && a.Char == 0 && unicode.Is(unicode.No, t.FirstRune(i)):
		if above, below, ok := strings.Cut(norm.NFKC.String(t.Word(i)), "⁄"); ok {
			return parseDecimal(above) / parseDecimal(below), i + 1
		}
	case a.IsDigits():
		above, below := t.integer(i), t.integer(i+2)
		if t.GluedSign(i+1, '/') && t.Glued(i+2) && 0 < above && above < below && t.Word(i)[0] != '0' && t.Word(i + 2)[0] != '0' {
			return decimal(above) / decimal(below), i + 3
		}
	case t.Is(i, lex.Half) && t.At(i-1).Kind != lex.Ordinal && !t.Is(i-1, lex.Determiner):
		return 0.5, i + 1
	case t.Is(i, lex.Quarter) && t.At(i+1).Kind == lex.Scale:
		return 0.25, i + 1
	}
	count, next := t.wordsBelowHundred(i)
	if t.Is(i, lex.A) {
		count, next = 1, i+1
	}
	if next == 0 {
		return 0, 0
	}
	next = t.afterHyphen(next)
	parts := t.denominator(next, count)
	// "A third" is often an ordinal, as in "a third ticket", and "two quarters" may be coins. Neither is read as a fraction.
	if parts == 0 || count >= parts || t.At(i).Kind != lex.Cardinal && parts != 2 && parts != 4 || count > 1 && parts == 4 && count != 3 {
		return 0, 0
	}
	return decimal(count) / decimal(parts), next + 1
}

func (t *Text) denominator(i, count int) int {
	switch a := t.At(i); {
	case count > 1 && a.Kind == lex.Parts, count == 1 && a.Kind == lex.Ordinal && a.N > 2 && a.Language == 0:
		return int(a.N)
	case count == 1 && a.Has(lex.Half):
		return 2
	case count == 1 && a.Has(lex.Quarter) && !a.Has(lex.Rooms):
		return 4
	}
	return 0
}

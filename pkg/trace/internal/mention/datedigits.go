package mention

import (
	"cmp"
	"strconv"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

func isYear(n int) bool { return n >= 1800 && n < 2200 }

// numericDate reads a date in digits, in the order of any locale.
func (t *Text) numericDate(i int) written {
	separator := t.At(i + 1).Char
	a, b := t.integer(i), t.integer(i+2)
	if a < 0 || b < 1 || separator != '/' && separator != '-' && separator != '.' || !t.Glued(i+1) || len(t.Word(i+2)) > 2 {
		return written{}
	}
	// Some locales put a space after each full stop.
	c, tight := t.integer(i+4), t.Glued(i+2) && t.Glued(i+4)
	if t.GluedSign(i+3, separator) && c >= 0 && (tight || separator == '.' && t.oneSpace(i+2) && t.oneSpace(i+4)) {
		switch size := len(t.Word(i + 4)); {
		case isYear(a) && size <= 2:
			return valid(written{end: i + 5, year: a, month: b, day: c})
		case len(t.Word(i)) > 2:
			return written{}
		case isYear(c):
			return t.dayAndMonth(i, a, b, c, i+5)
		case size == 2 && tight && (separator == '/' || len(t.Folded(Span{i, i + 5})) == len("01.02.03")):
			return t.dayAndMonth(i, a, b, t.fullYear(c), i+5)
		}
		return written{}
	}
	dotted := separator == '.' && t.GluedSign(i+3, '.') && t.speaks(i, lex.DottedDates) && t.Is(i-1, lex.On, lex.From, lex.Until, lex.The)
	if len(t.Word(i)) <= 2 && (separator == '/' && t.Glued(i+2) || dotted) {
		return t.dayAndMonth(i, a, b, 0, i+3)
	}
	return written{}
}

// dayAndMonth takes two numbers in the order of the language at atom i. In English either may be the month.
func (t *Text) dayAndMonth(i, a, b, year, end int) written {
	if a > 12 || b <= 12 && t.speaks(i, lex.DayFirst) {
		return valid(written{end: end, year: year, month: b, day: a})
	}
	return valid(written{end: end, year: year, month: a, day: b, swappable: b <= 12 && (year != 0 || !t.speaks(i, lex.MonthFirst))})
}

func valid(w written) written {
	const leapYear = 2000
	if _, ok := dayNumber(cmp.Or(w.year, leapYear), w.month, w.day); !ok || w.month < 1 || w.month > 12 {
		return written{}
	}
	return w
}

// fullYear turns 27 into 2027. A year that would be over twenty years ahead is of the last century, as 85 is 1985.
func (t *Text) fullYear(n int) int {
	if 2000+n > max(t.Now.Year(), 2025)+20 {
		return 1900 + n
	}
	return 2000 + n
}

func (t *Text) compactDate(i int) written {
	if !t.At(i).IsDigits() || len(t.Word(i)) != len("20060102") {
		return written{}
	}
	if n, _ := strconv.Atoi(t.Word(i)); isYear(n / 10000) {
		return valid(written{end: i + 1, year: n / 10000, month: n / 100 % 100, day: n % 100})
	}
	return written{}
}

// noteCompactDate reports 20230929 as a date. It stays a number too.
func (t *Text) noteCompactDate(i int) {
	if w := t.compactDate(i); w.end > 0 && t.ends(w.end) {
		d := t.resolve(w)
		d.Span = Span{i, w.end}
		t.reportDay(d)
	}
}

package mention

import (
	"strings"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// readNumber reads a number with its sign, its currency and its unit, or the two ends of a range.
func (t *Text) readNumber(i int) int {
	negative, next := t.signAt(i)
	price, next := t.currencyBefore(next)
	if !negative && price.To > 0 {
		negative, next = t.signAt(next)
	}
	if a := t.At(next); a.Kind == 0 && !a.IsDigits() && a.Char != '.' && (!a.IsSign() || a.Char != 0) && !t.Is(next, lex.Point) {
		return 0
	}
	n := t.withSuffix(t.quantity(next), price.To > 0)
	if n.end == 0 || n.spelled && t.meaningless(next, n.end) {
		return 0
	}
	if price.To == 0 {
		price = t.currencyAfter(n.end)
	}
	high := t.rangeEnd(next, n.end)
	if !t.ends(n.end) && high == 0 && price.From != n.end && !t.unitAt(next, n.end) {
		return 0
	}
	if t.listMarker(i, n.end) {
		return n.end
	}
	t.noteOffset(i, n)
	v := Value{Span: Span{i, n.end}, Form: Numeral}
	switch {
	case price.To > 0:
		n, v.Form = t.priced(&price, next, n), Money
		t.noteSum(i, price, n, negative)
	case n.spelled:
		v.Form = 0
	case n.end == i+1:
		v.Form = Digits
		if word := t.Word(i); len(word) > 2 && word[0] == '0' {
			n.text = word // "007" is a code, and not the number 7.
		}
	}
	v.To = n.end
	t.reportNumber(v, t.scaledAsRange(n), negative)
	t.claim(next, n.end, valued|typed)
	if t.mark(i, next, valued|typed); negative {
		t.claim(i, n.end, 0)
	}
	if after := t.currencyAfter(n.end); after.To > 0 {
		return t.claim(after.From, after.To, valued|typed)
	}
	return max(n.end, high)
}

func (t *Text) reportNumber(v Value, n numeral, negative bool) {
	key := func(text string) Key {
		if negative && text != "0" {
			text = "-" + text
		}
		return Key{Kind: Number, Text: text}
	}
	if n.other != "" && n.other != n.text {
		v.Other = key(n.other)
	}
	if v.Key = key(n.text); n.text != "" && n.unlikely {
		t.report(v)
	} else if n.text != "" {
		t.reportBoth(v)
	}
}

// signAt reads a sign that is not the dash of a range, an identifier or a subtraction.
func (t *Text) signAt(i int) (negative bool, next int) {
	switch a, before := t.At(i), t.At(i-1); {
	case a.Char == '-' || a.Char == '+':
		joining := t.Glued(i) && (t.Alphanumeric(i-1) || before.Char == '-' || before.Char == '%' || before.Char == ')')
		if t.Glued(i+1) && !joining {
			return a.Char == '-', i + 1
		}
	case a.Has(lex.Minus):
		if before.Marks&typed == 0 {
			return true, i + 1
		}
	}
	return false, i
}

// listMarker reports whether a number only counts the lines of a list.
func (t *Text) listMarker(i, end int) bool {
	marker := func(i int) bool {
		return t.At(i).StartsLine() && t.At(i).IsDigits() && (t.GluedSign(i+1, '.') || t.GluedSign(i+1, ')')) && t.oneSpace(i+2)
	}
	if end != i+1 || len(t.Word(i)) > 2 || !marker(i) {
		return false
	}
	return i > 0 || t.integer(i) == 1 && strings.Contains(t.Original, "\n2")
}

// rangeEnd returns where the high end starts, if the number from atom low to atom i and
// a dash start a range such as 5-10. Digits that could as well be an id are not a range.
func (t *Text) rangeEnd(low, i int) int {
	dash := t.skip(i, '%')
	if !t.GluedSign(dash, '-') || !t.Glued(dash+1) {
		return 0
	}
	price, start := t.currencyBefore(dash + 1)
	from, to := t.numeral(low), t.numeral(start)
	if from.end == 0 || to.end == 0 {
		return 0
	}
	scaled := t.withSuffix(to, price.To > 0)
	money := price.To > 0 || t.At(low-1).Kind == lex.Money || t.isCurrencySign(low-1) || t.currencyAfter(scaled.end).To > 0
	if !t.ends(scaled.end) && !money && !t.unitAt(start, scaled.end) {
		return 0
	}
	padded := func(i int) bool { return len(t.Word(i)) > 1 && t.Word(i)[0] == '0' }
	if rises := parseDecimal(from.text) < parseDecimal(scaled.text); padded(low) || padded(start) || !rises {
		return 0
	}
	round := func(n numeral) bool { return n.text[len(n.text)-1] == '0' || len(n.text) <= 2 }
	isYear := func(i int) bool { return t.integer(i) >= 1900 && t.integer(i) < 2100 }
	if money || scaled.spelled || from.end > low+1 || to.end > start+1 || round(from) && round(to) || isYear(low) && isYear(start) ||
		t.Is(low-1, lex.From, lex.Between, lex.Ranged) {
		return dash + 1
	}
	return 0
}

// scaledAsRange gives the low end of "2-3 million" the scale of the high end, as a second reading.
func (t *Text) scaledAsRange(n numeral) numeral {
	if n.spelled || n.other != "" || !t.At(n.end+1).IsDigits() || !t.Is(n.end, '-', lex.To, lex.And, lex.Or) {
		return n
	}
	high := t.numeral(n.end + 1)
	scaled := t.withSuffix(t.quantity(n.end+1), false)
	low, digits := parseDecimal(n.text), parseDecimal(high.text)
	if !scaled.spelled || scaled.other != "" || low >= digits {
		return n
	}
	for power := 2; power <= 12; power++ {
		if digits.shifted(power).String() == scaled.text {
			n.text, n.other, n.unlikely = low.shifted(power).String(), n.text, true
		}
	}
	return n
}

package mention

import (
	"strconv"

	"github.com/docket/docket/pkg/trace/internal/atom"
	"github.com/docket/docket/pkg/trace/internal/lex"
)

// quantity reads a number in digits, words or both: "1.2 million", "two hundred and fifty", "5万4千".
func (t *Text) quantity(i int) numeral {
	first := t.withExponent(t.numeral(i))
	if next := t.At(first.end); first.end > 0 && next.Kind != lex.Scale && !t.mayStartFraction(first.end) {
		return first
	}
	if t.Is(i, lex.LoneScale) && !t.Is(i-1, lex.Vague, lex.LoneScale) {
		value, end := t.scaled(i, 1, i)
		return numeral{end: end, text: value.String(), spelled: true}
	}
	value, end := t.small(i, first)
	if end == 0 {
		return numeral{}
	}
	if end == first.end && t.scaleAt(end) == 0 {
		return first
	}
	if pair := t.spokenPair(i); pair.end > 0 {
		return pair
	}
	if first.other != "" && t.At(i+1).Char == '.' {
		value = parseDecimal(first.other)
	}
	if value, end = t.scaled(i, value, end); t.At(end).Kind == lex.Parts && t.At(end).N > 4 {
		value, end = value/decimal(t.At(end).N), end+1
	}
	if t.Is(end-1, lex.MillionOrThousand) { // It is a thousand in Spanish and Portuguese.
		return numeral{end: end, text: value.String(), other: value.shifted(-3).String(), spelled: true}
	}
	return numeral{end: end, text: value.String(), spelled: true}
}

// small reads what may stand before a scale: digits, words up to ninety-nine, or a fraction.
func (t *Text) small(i int, n numeral) (value decimal, end int) {
	if value, end = t.fraction(i); end > 0 {
		// The "a" of "half a million" and the "of a" of "a quarter of a million" are not numbers.
		if next := t.skip(t.skip(end, lex.Of), lex.A); t.At(next).Kind == lex.Scale {
			end = next
		}
		return value, end
	}
	switch count, after := t.wordsBelowHundred(i); {
	case n.end > 0:
		value, end = parseDecimal(n.text), n.end
	case after > 0:
		value, end = t.withPoint(decimal(count), after)
	case t.Is(i, lex.A) && t.At(i+1).Kind == lex.Scale:
		return 1, i + 1
	case t.Is(i, lex.Point) && t.At(i+1).Kind == lex.Cardinal && !t.ContentWord(i-1) && !t.Is(i-1, lex.Determiner):
		return t.withPoint(0, i)
	default:
		return 0, 0
	}
	if next := t.skip(end, lex.And); next > end || !t.At(next).IsLetters() && t.At(next).Gap < atom.WideGap {
		if part, after := t.fraction(next); after > 0 && part < 1 {
			return value + part, after
		}
	}
	return value, end
}

// wordsBelowHundred reads a number from "zero" to "ninety-nine".
func (t *Text) wordsBelowHundred(i int) (n, end int) {
	a := t.At(i)
	if a.Kind != lex.Cardinal {
		return 0, 0
	}
	if unit := t.afterHyphen(i + 1); a.N >= 20-10*int16(btoi(a.IsUnspaced())) && a.N%10 == 0 && t.At(unit).Kind == lex.Cardinal && t.At(unit).N > 0 && t.At(unit).N < 10 && !t.At(unit).StartsLine() {
		return int(a.N + t.At(unit).N), unit + 1
	}
	return int(a.N), i + 1
}

func (t *Text) afterHyphen(i int) int {
	if t.GluedSign(i, '-') {
		return i + 1
	}
	return i
}

// withPoint reads on through "point five" or "point seventy-one".
func (t *Text) withPoint(value decimal, i int) (decimal, int) {
	if !t.Is(i, lex.Point) {
		return value, i
	}
	fraction, end := "", i+1
	for len(fraction) < 18 {
		n, after := t.wordsBelowHundred(end)
		if t.Is(end, lex.Oh) {
			after = end + 1
		}
		if after == 0 {
			break
		}
		fraction, end = fraction+strconv.Itoa(n), after
	}
	if fraction == "" {
		return value, i
	}
	return value + parseDecimal("."+fraction), end
}

// spokenPair reads "two fifty" or "nineteen ninety-nine", which leave out a hundred or a decimal point.
func (t *Text) spokenPair(i int) numeral {
	high, next := t.wordsBelowHundred(i)
	start := t.skip(t.afterHyphen(next), lex.Oh)
	low, end := t.wordsBelowHundred(start)
	if high == 0 || end == 0 || t.At(start).Gap > atom.SpaceGap || !t.At(i).IsLetters() || t.At(i).Language != 0 || (low < 10) != t.Is(start-1, lex.Oh) || t.scaleAt(end) > 0 {
		return numeral{}
	}
	// In "two fifty-dollar bills" and "two twenty pound notes", the second number describes what the first counts.
	if t.GluedSign(end, '-') || t.ContentWord(end) && !t.isPlural(end) && t.ContentWord(end+1) {
		return numeral{}
	}
	both := decimal(high*100 + low)
	return numeral{end: end, text: both.String(), other: both.shifted(-2).String(), spelled: true}
}

func (t *Text) scaleAt(i int) int {
	switch a := t.At(i); {
	case a.Kind != lex.Scale || a.StartsLine():
	case a.Has(lex.SlangScale) && (t.Capitalised(i) || t.ContentWord(i+1) && t.At(i+1).Kind == 0 && !t.Is(i+1, lex.Correct, lex.End)):
	case !a.Has(lex.RupeeScale) || t.inRupees(i):
		return int(a.N)
	}
	return 0
}

// andAHalf returns the end of "and a half" or "y medio", or 0.
func (t *Text) andAHalf(i int) int {
	if half := t.skip(i+1, lex.A); t.Is(i, lex.And) && t.Is(half, lex.Half) {
		return half + 1
	}
	return 0
}

// scaled multiplies value by the scales from atom end on, and adds the smaller terms that follow.
func (t *Text) scaled(start int, value decimal, end int) (decimal, int) {
	type part struct {
		sum        decimal // of this term and all the larger ones
		own        decimal
		power, end int
	}
	terms := append(make([]part, 0, 8), part{power: 99})
	for range 16 {
		at := t.afterHyphen(end)
		power := t.scaleAt(at)
		if power == 0 && end == start {
			power = int(t.At(at).N) // A scale with no number before it may start a line.
		}
		if power == 0 || end > start && t.Is(end-1, lex.Dozen) {
			break
		}
		for ; terms[len(terms)-1].power < power; terms = terms[:len(terms)-1] {
			value += terms[len(terms)-1].own
		}
		larger := terms[len(terms)-1]
		if larger.power == power {
			return larger.sum, larger.end // "one thousand and two thousand" is two numbers
		}
		if value = value.shifted(power); t.Is(at, lex.Dozen) {
			value *= 1.2
		}
		terms = append(terms, part{larger.sum + value, value, power, at + 1})
		value, end = t.nextTerm(start, at+1, power)
	}
	return terms[len(terms)-1].sum + value, end
}

// nextTerm reads the smaller number that goes on after a scale, or returns zero and i.
func (t *Text) nextTerm(start, i, power int) (decimal, int) {
	next := t.afterHyphen(i)
	if a := t.At(next); a.IsUnspaced() && a.Kind == lex.Cardinal && a.N == 0 {
		next++ // A zero stands for the scales that are left out.
	}
	if t.Is(i, ',') && power >= 3 && t.At(i+1).Kind == lex.Cardinal && t.scaleAt(i+2)+t.scaleAt(i+4) > 0 {
		next++
	} else if !t.Is(start-1, lex.Between) {
		next = t.skip(next, lex.And)
	}
	half := t.andAHalf(i)
	if t.Is(i-1, lex.Dozen) && half > 0 {
		return 6, half
	}
	if t.Is(i-1, lex.Dozen, lex.SlangScale) || t.At(next).StartsLine() {
		return 0, i
	}
	if half > 0 {
		return decimal(5).shifted(power - 1), half
	}
	if value, end := t.withPoint(0, i); end > i {
		return value, end
	}
	if t.Is(next, lex.LoneScale) && int(t.At(next).N) < power && t.At(next).Language != 0 {
		return 1, next
	}
	n := t.numeral(next)
	if n.end == 0 && t.At(next).Kind != lex.Cardinal {
		return 0, i
	}
	value, end := t.small(next, n)
	written, last := t.At(i-1).IsUnspaced() && t.Glued(i), t.scaleAt(end) == 0
	switch {
	case value >= decimal(1).shifted(power) || n.end > 0 && last && !written && (power != 3 || next > i || len(t.Word(next)) != 3):
		return 0, i
	case written && last && next == i && power > 1 && value < 10 && (t.speaks(i, lex.Clips) || n.end > 0):
		return value.shifted(power - 1), end // 3万5 is 35,000
	}
	return value, end
}

// meaningless reports whether number words count nothing, as in "the blue one", "un problema" or the 一 of 一起.
func (t *Text) meaningless(i, end int) bool {
	next := t.At(end)
	hasUnit := next.Kind == lex.Period || next.Kind == lex.Money || t.Is(end, lex.Counter, lex.People, lex.Rooms, lex.Nights, lex.Stars)
	switch {
	case end == i+1 && t.Is(i, lex.AlsoWord) && t.At(i).IsUnspaced():
		return true
	case end > i+1 || t.has(i, joined):
		return false
	case t.At(i).IsUnspaced():
		return !hasUnit && (t.At(i-1).IsUnspaced() || next.IsUnspaced() && !next.Has(lex.Is))
	case t.Is(i, lex.A):
		return !hasUnit || next.Kind == lex.Period && t.Is(i-1, lex.Within, lex.AgoBefore)
	}
	return t.Is(i, lex.Pronoun) && t.isPronoun(i)
}

func (t *Text) isPronoun(i int) bool {
	next := t.afterHyphen(i + 1)
	counts := t.ContentWord(next) && !t.Is(next, lex.PronounVerb)
	switch {
	case t.Is(next, lex.Of) && t.Is(i-1, lex.Just):
		return false
	case t.Is(next, lex.AfterPronoun):
		return true
	case t.At(i).StartsLine() || !t.At(i-1).IsLetters():
		return false
	case t.Is(i-1, lex.Determiner):
		return !counts || !t.Is(i-1, lex.CountsOne)
	}
	// With nothing to count, it is a number only where a number is expected.
	alone := !t.At(next).IsLetters() || t.Is(next, lex.Please)
	return !counts && !t.Is(i-1, lex.NumberExpected, lex.Not, lex.NotVerb) && (!alone || !t.Is(i-1, lex.Wants))
}

func (t *Text) isPlural(i int) bool { return t.LanguageAt(i).Singular(t.Word(i)) != t.Word(i) }

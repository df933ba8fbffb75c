package mention

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// A numeral is a number without its sign or currency.
type numeral struct {
	end int
	// text is its value, or "" if it has no decimal. other is a second reading.
	text, other string
	// spelled means that it has words or a scale, beyond digits and separators.
	spelled bool
	// unlikely means that other is a piece of the number, to be shown as a doubt but never credited.
	unlikely bool
}

// numeral reads digits with the separators of any locale.
func (t *Text) numeral(i int) numeral {
	if t.at(i).char == '.' && t.gluedDigits(i+1) && t.at(i).end-t.at(i).start == 1 && (!t.glued(i) || t.at(i-1).class == unspaced || t.at(i-1).class == sign && t.at(i-1).char != '.') {
		return numeral{end: i + 2, text: canonical("", t.word(i+1))}
	}
	if t.at(i).class != digits {
		return numeral{}
	}
	if t.at(i+1).class != digits && !t.gluedDigits(i+2) {
		return numeral{end: i + 1, text: canonical(t.word(i), "")}
	}
	end, separator, groups := t.thousands(i)
	integer := strings.Map(keepDigit, t.Folded(Span{i, end}))
	if point := t.at(end).char; point != separator && t.isPoint(end, groups) {
		return numeral{end: end + 2, text: canonical(integer, t.word(end+1))}
	}
	n := numeral{end: end, text: canonical(integer, "")}
	if groups == 2 && separator == ',' && t.speaks(i, lex.DayFirst) || groups == 2 && separator == '.' {
		n.other = canonical(t.word(i), t.word(i+2))
	} else if groups == 2 && t.at(i+1).gap == spaceGap && separator == ' ' {
		// "2 100 dollar bills" is written the same way.
		n.other, n.unlikely = canonical(t.word(i+1), ""), true
	}
	return n
}

// thousands returns the end of an integer that is grouped in threes, or as in India, and otherwise of the first digits.
func (t *Text) thousands(i int) (end int, separator byte, groups int) {
	const mostGroups = 12
	first := t.word(i)
	if separator = t.at(i + 1).char; t.at(i+1).class == digits {
		separator = ' '
	}
	if len(first) > 3 || first[0] == '0' || strings.IndexByte(",.'_ ", separator) < 0 || separator == ',' && (t.at(i-1).char == '[' && t.at(i+3).char != '.' || t.inList(i)) {
		return i + 1, 0, 1
	}
	pairs, triples := 0, 0
	for end, groups = i+1, 1; groups < mostGroups; groups++ {
		group := end
		if separator != ' ' && t.gluedSign(end, separator) && t.gluedDigits(end+1) {
			group++
		} else if separator != ' ' || t.at(end).class != digits || !t.oneSpace(end) {
			break
		}
		size := len(t.word(group))
		if size != 3 && separator == ' ' {
			break
		}
		if size != 3 && (size != 2 || triples > 0 || separator != ',' || len(first) > 2) {
			return i + 1, 0, 1
		}
		pairs, triples = pairs+btoi(size == 2), triples+btoi(size == 3)
		end = group + 1
	}
	if triples == 0 || pairs > 0 && triples > 1 || groups == mostGroups {
		return i + 1, 0, 1
	}
	return end, separator, groups
}

// isPoint reports whether atom i is a decimal point. A comma among several, or inside brackets, parts a list.
func (t *Text) isPoint(i, groups int) bool {
	if !t.glued(i) || !t.gluedDigits(i+1) {
		return false
	}
	if a := t.at(i); a.char != ',' || groups > 1 {
		return a.char == '.' || a.char == ','
	}
	more := (t.gluedSign(i+2, ',') || t.gluedSign(i+2, '.')) && t.gluedDigits(i+3)
	bracketed := t.at(i-2).char == '[' || t.at(i-2).char == '(' && t.at(i+2).char == ')'
	return !more && !bracketed && !t.inList(i-1) && t.at(i).end-t.at(i).start == 1
}

// inList reports whether the digits at atom i follow other digits and a comma.
func (t *Text) inList(i int) bool {
	return t.glued(i) && t.gluedSign(i-1, ',') && t.at(i-2).class == digits
}

// integer returns the value of at most four digits at atom i, and otherwise -1.
func (t *Text) integer(i int) int {
	if t.at(i).class != digits || len(t.word(i)) > 4 {
		return -1
	}
	n, _ := strconv.Atoi(t.word(i))
	return n
}

// withExponent reads on through the e5 of 1.2e5.
func (t *Text) withExponent(n numeral) numeral {
	if !t.glued(n.end) || !t.spelled(n.end, "e") {
		return n
	}
	i, direction := n.end+1, 1
	if t.gluedSign(i, '-') {
		i, direction = i+1, -1
	} else if t.gluedSign(i, '+') {
		i++
	}
	if !t.gluedDigits(i) || len(t.word(i)) > 2 {
		return n
	}
	if n.other != "" {
		n.text = n.other
	}
	return numeral{end: i + 1, text: parseDecimal(n.text).shifted(direction * t.integer(i)).String()}
}

// withSuffix reads on through the k of 1.2k. A small m is metres or minutes as often as millions.
func (t *Text) withSuffix(n numeral, money bool) numeral {
	if n.end == 0 || n.spelled && !t.spelled(n.end, "k") || t.at(n.end).class != letters || t.at(n.end).gap > spaceGap || len(t.word(n.end)) > 2 {
		return n
	}
	power, capital, glued := 0, t.capitalised(n.end), t.glued(n.end)
	money = money || t.currencyAfter(n.end+1).To > 0
	switch word := t.word(n.end); {
	case word == "k":
		power = 3
	case word == "l" && t.inRupees(n.end):
		power = 5
	case word == "m" && (glued || capital && money) || word == "mm" && glued && money:
		power = 6
	case word == "b" && (glued || money) && (capital || money):
		power = 9
	}
	if power == 0 || !t.ends(n.end+1) && t.at(n.end+1).char != '-' && t.at(n.end+1).char != '/' {
		return n
	}
	if n.other != "" && t.at(n.end-2).char == '.' {
		n.text = n.other
	}
	scaled := numeral{end: n.end + 1, text: parseDecimal(n.text).shifted(power).String(), spelled: true}
	if power == 6 && !capital && !money {
		if t.gluedSign(n.end+1, '/') {
			return n
		}
		scaled.other = n.text
	}
	return scaled
}

// inRupees reports whether the number that ends before atom end is a sum of rupees, whose L is a lakh.
func (t *Text) inRupees(end int) bool {
	i := end - 1
	for i > end-8 && (t.at(i).class == digits || t.is(i, '.', ',', '-')) {
		i--
	}
	rupees := lex.English().List("rupees")
	return slices.Contains(rupees, cmp.Or(t.at(i).Key, t.word(i))) || slices.Contains(rupees, t.at(end+1).Key)
}

// unitAt reports whether what is written onto a number is its unit: 5kg, $50/night, 3-bedroom.
func (t *Text) unitAt(start, i int) bool {
	next := t.at(i + 1)
	switch a := t.at(i); {
	case a.class == letters:
		// A single capital more often makes a seat or a model, as in 12A or 5G.
		seat := len(t.word(i)) == 1 && t.capitalised(i) && !t.spelled(i, "l", "v", "w", "x")
		return t.spelled(i, "x") && t.word(start) != "0" && t.gluedDigits(i+1) && t.ends(i+2) || a.Has(lex.Measure) && !seat && (t.ends(i+1) || t.gluedSign(i+1, '/') && t.at(i+2).class == letters)
	case next.class != letters || !t.glued(i+1):
		return false
	case a.char == '/':
		return t.ends(i+2) && (next.Kind == lex.Period || next.Has(lex.Measure) || next.Has(lex.Per))
	case a.char == '-':
		size := len(t.Folded(Span{start, i}))
		short := t.at(start).class != digits || t.word(start)[0] != '0' && (size <= 2 || size == 3 && (next.Kind == lex.Period || strings.HasSuffix(t.word(start), "0")))
		return short && !isQuoteMark(t.at(start-1).char) && len(t.word(i+1)) >= 3 && !t.upperCase(i+1) && (t.ends(i+2) || t.gluedSign(i+2, '-') && t.is(i+3, lex.Old))
	}
	return false
}

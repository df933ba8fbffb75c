package mention

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/docket/docket/pkg/trace/internal/atom"
	"github.com/docket/docket/pkg/trace/internal/lex"
)

// A numeral is a number without its sign or currency.
type numeral struct {
	end int
	// text is its value, or "" if no decimal is exactly that, as for a third. other is a second reading.
	text, other string
	// spelled means that it has words or a scale, beyond digits and separators.
	spelled bool
	// unlikely means that other is a piece of the number, to be shown as a doubt but never credited.
	unlikely bool
}

// numeral reads digits with the separators of any locale.
func (t *Text) numeral(i int) numeral {
	if t.At(i).Char == '.' && t.GluedDigits(i+1) && t.At(i).End-t.At(i).Start == 1 && (!t.Glued(i) || t.At(i-1).IsUnspaced() || t.At(i-1).IsSign() && t.At(i-1).Char != '.') {
		return numeral{end: i + 2, text: canonical("", t.Word(i+1))}
	}
	if !t.At(i).IsDigits() {
		return numeral{}
	}
	if !t.At(i+1).IsDigits() && !t.GluedDigits(i+2) {
		return numeral{end: i + 1, text: canonical(t.Word(i), "")}
	}
	end, separator, groups := t.thousands(i)
	integer := DigitsOf(t.Folded(Span{i, end}))
	if point := t.At(end).Char; point != separator && t.isPoint(end, groups) {
		return numeral{end: end + 2, text: canonical(integer, t.Word(end+1))}
	}
	n := numeral{end: end, text: canonical(integer, "")}
	if groups == 2 && separator == ',' && t.speaks(i, lex.DayFirst) || groups == 2 && separator == '.' {
		n.other = canonical(t.Word(i), t.Word(i+2))
	} else if groups == 2 && t.At(i+1).Gap == atom.SpaceGap && separator == ' ' {
		// "2 100" may be 2100, or the start of "2 100 dollar bills".
		n.other, n.unlikely = canonical(t.Word(i+1), ""), true
	}
	return n
}

// thousands returns the end of an integer that is grouped in threes, or as in India, and otherwise of the first digits.
func (t *Text) thousands(i int) (end int, separator byte, groups int) {
	const mostGroups = 12
	first := t.Word(i)
	if separator = t.At(i + 1).Char; t.At(i + 1).IsDigits() {
		separator = ' '
	}
	if len(first) > 3 || first[0] == '0' || strings.IndexByte(",.'_ ", separator) < 0 || separator == ',' && (t.At(i-1).Char == '[' && t.At(i+3).Char != '.' || t.inList(i)) {
		return i + 1, 0, 1
	}
	pairs, triples := 0, 0
	for end, groups = i+1, 1; groups < mostGroups; groups++ {
		group := end
		if separator != ' ' && t.GluedSign(end, separator) && t.GluedDigits(end+1) {
			group++
		} else if separator != ' ' || !t.At(end).IsDigits() || !t.oneSpace(end) {
			break
		}
		size := len(t.Word(group))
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
	if !t.Glued(i) || !t.GluedDigits(i+1) {
		return false
	}
	if a := t.At(i); a.Char != ',' || groups > 1 {
		return a.Char == '.' || a.Char == ','
	}
	more := (t.GluedSign(i+2, ',') || t.GluedSign(i+2, '.')) && t.GluedDigits(i+3)
	bracketed := t.At(i-2).Char == '[' || t.At(i-2).Char == '(' && t.At(i+2).Char == ')'
	return !more && !bracketed && !t.inList(i-1) && t.At(i).End-t.At(i).Start == 1
}

// inList reports whether the digits at atom i follow other digits and a comma.
func (t *Text) inList(i int) bool {
	return t.Glued(i) && t.GluedSign(i-1, ',') && t.At(i-2).IsDigits()
}

// integer returns the value of at most four digits at atom i, and otherwise -1.
func (t *Text) integer(i int) int {
	if !t.At(i).IsDigits() || len(t.Word(i)) > 4 {
		return -1
	}
	n, _ := strconv.Atoi(t.Word(i))
	return n
}

// withExponent reads on through the e5 of 1.2e5.
func (t *Text) withExponent(n numeral) numeral {
	if !t.Glued(n.end) || !t.Spelled(n.end, "e") {
		return n
	}
	i, direction := n.end+1, 1
	if t.GluedSign(i, '-') {
		i, direction = i+1, -1
	} else if t.GluedSign(i, '+') {
		i++
	}
	if !t.GluedDigits(i) || len(t.Word(i)) > 2 {
		return n
	}
	if n.other != "" {
		n.text = n.other
	}
	return numeral{end: i + 1, text: parseDecimal(n.text).shifted(direction * t.integer(i)).String()}
}

// withSuffix reads on through the k of 1.2k. A small m is metres or minutes as often as millions.
func (t *Text) withSuffix(n numeral, money bool) numeral {
	if n.end == 0 || n.spelled && !t.Spelled(n.end, "k") || !t.At(n.end).IsLetters() || t.At(n.end).Gap > atom.SpaceGap || len(t.Word(n.end)) > 2 {
		return n
	}
	power, capital, glued := 0, t.Capitalised(n.end), t.Glued(n.end)
	money = money || t.currencyAfter(n.end+1).To > 0
	switch word := t.Word(n.end); {
	case word == "k":
		power = 3
	case word == "l" && t.inRupees(n.end):
		power = 5
	case word == "m" && (glued || capital && money) || word == "mm" && glued && money:
		power = 6
	case word == "b" && (glued || money) && (capital || money):
		power = 9
	}
	if power == 0 || !t.ends(n.end+1) && t.At(n.end+1).Char != '-' && t.At(n.end+1).Char != '/' {
		return n
	}
	if n.other != "" && t.At(n.end-2).Char == '.' {
		n.text = n.other
	}
	scaled := numeral{end: n.end + 1, text: parseDecimal(n.text).shifted(power).String(), spelled: true}
	if power == 6 && !capital && !money {
		if t.GluedSign(n.end+1, '/') {
			return n
		}
		scaled.other = n.text
	}
	return scaled
}

// inRupees reports whether the number that ends before atom end is a sum of rupees, whose L is a lakh.
func (t *Text) inRupees(end int) bool {
	i := end - 1
	for i > end-8 && (t.At(i).IsDigits() || t.Is(i, '.', ',', '-')) {
		i--
	}
	rupees := lex.English().List("rupees")
	return slices.Contains(rupees, cmp.Or(t.At(i).Key, t.Word(i))) || slices.Contains(rupees, t.At(end+1).Key)
}

// unitAt reports whether what is written onto a number is its unit: 5kg, $50/night, 3-bedroom.
func (t *Text) unitAt(start, i int) bool {
	next := t.At(i + 1)
	switch a := t.At(i); {
	case a.IsLetters():
		// A single capital more often makes a seat or a model, as in 12A or 5G.
		seat := len(t.Word(i)) == 1 && t.Capitalised(i) && !t.Spelled(i, "l", "v", "w", "x")
		return t.Spelled(i, "x") && t.Word(start) != "0" && t.GluedDigits(i+1) && t.ends(i+2) || a.Has(lex.Measure) && !seat && (t.ends(i+1) || t.GluedSign(i+1, '/') && t.At(i+2).IsLetters())
	case !next.IsLetters() || !t.Glued(i+1):
		return false
	case a.Char == '/':
		return t.ends(i+2) && (next.Kind == lex.Period || next.Has(lex.Measure) || next.Has(lex.Per))
	case a.Char == '-':
		size := len(t.Folded(Span{start, i}))
		short := !t.At(start).IsDigits() || t.Word(start)[0] != '0' && (size <= 2 || size == 3 && (next.Kind == lex.Period || strings.HasSuffix(t.Word(start), "0")))
		return short && !t.At(start-1).IsQuoteMark() && len(t.Word(i+1)) >= 3 && !t.UpperCase(i+1) && (t.ends(i+2) || t.GluedSign(i+2, '-') && t.Is(i+3, lex.Old))
	}
	return false
}

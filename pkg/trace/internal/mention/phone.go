package mention

import (
	"strings"

	"github.com/docket/docket/pkg/trace/internal/atom"
	"github.com/docket/docket/pkg/trace/internal/lex"
)

// A dialling is groups of digits with the signs of a phone number or an account between them.
type dialling struct {
	end, digits, groups, longest int
	// marked means that it has a plus or brackets.
	marked, dashed, dotted, slashed bool
	// uneven means that some group does not end in zero. "100 200 300" is likelier to be a list of amounts than a phone number.
	uneven bool
}

// readPhone reads a phone number, or an account that is all digits, however it is grouped.
func (t *Text) readPhone(i int) int {
	const fewest, most = 7, 24
	if t.At(i).IsDigits() && t.oneSpace(i) && t.At(i-1).IsDigits() && t.At(i-2).IsDigits() && !t.has(i-1, inner) {
		return 0 // It is deep in a row of numbers, which has been looked at from its start.
	}
	d := t.dial(i)
	if d.digits < fewest || d.digits > most || d.groups < 2 && !d.marked || !t.ends(d.end) {
		return 0
	}
	number := DigitsOf(strings.Replace(t.Folded(Span{i, d.end}), "(0)", "", 1))
	v := Value{Key: Key{Kind: Number, Text: number}, Span: Span{i, d.end}, Form: Account}
	certain := d.marked || t.Word(i)[0] == '0' && !d.dotted || t.announcesNumber(i)
	switch {
	case d.dotted && !d.marked && (d.groups < 3 || d.groups == 4 || d.groups == 3 && len(t.Word(d.end-1)) != 4 || d.groups > 4 && d.longest > 2):
		return 0 // a decimal, a version, an IP address or thousands
	case certain:
	case d.slashed || d.groups == 2 && d.dashed && (t.rangeEnd(i, i+1) > 0 || !t.Glued(i+1)):
		return 0
	case !d.dashed && !d.dotted && t.numeral(i).end >= d.end:
		return 0
	case !d.dashed && !d.dotted && (d.groups < 3 || d.longest > 4 || d.longest < 3 || !d.uneven && d.digits < longCode):
		// This may as well be a list, so its groups stay numbers.
		if !t.oneSpace(i) || !t.At(i-1).IsDigits() {
			t.report(v)
		}
		return 0
	}
	t.report(v)
	return t.claim(i, d.end, valued)
}

// DigitsOf returns the digits of a text, without all else.
func DigitsOf(text string) string {
	return strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, text)
}

// dial reads the groups of digits from atom i on. It leaves out a last group that starts something else, as the 5 of "555 0142 5pm" does.
func (t *Text) dial(i int) (d dialling) {
	var next dialling
	open, signs := false, 0
	for j := i; j < i+32 && signs <= 2 && (j == i || t.At(j).Gap <= atom.SpaceGap); j++ {
		a := t.At(j)
		switch signs++; {
		case a.IsDigits():
			word := t.Word(j)
			if next.groups > 0 && !t.Glued(j) && !open && t.startsAnother(j, next) {
				return d
			}
			next.end, next.digits, next.groups, next.longest = j+1, next.digits+len(word), next.groups+1, max(next.longest, len(word))
			if next.uneven, signs = next.uneven || word[len(word)-1] != '0', 0; !open {
				d = next
			}
		case a.Char == '+' && next.groups == 0 && (!t.Glued(j) || !t.At(j-1).IsDigits()):
			next.marked = true
		case a.Char == '(' && !open:
			open = true
		case a.Char == ')' && open && signs == 1 && len(t.Word(j-1)) <= 5:
			open, next.marked = false, true
		case a.Char == '-' && next.groups > 0:
			next.dashed = true
		case a.Char == '.' && t.Glued(j) && t.GluedDigits(j+1):
			next.dotted = true
		case a.Char == '/' && next.groups > 0:
			next.slashed = true
		default:
			return d
		}
	}
	if signs <= 2 && t.At(i+32).Gap <= atom.SpaceGap && next.end > i+29 {
		return dialling{} // a row of numbers that goes on
	}
	return d
}

// startsAnother reports whether the digits at atom i, after a space, start a time, an amount or a count of their own.
func (t *Text) startsAnother(i int, before dialling) bool {
	const fullNumber = 10
	if t.Glued(i+1) && (t.At(i+1).IsLetters() || t.GluedDigits(i+2) && strings.IndexByte(":,/", t.At(i+1).Char) >= 0 && before.digits >= 7) {
		return true
	}
	counts := t.At(i+1).Kind == lex.Money || t.At(i+1).Kind == lex.Period || t.Is(i+1, lex.Time, lex.AM, lex.PM) || t.ContentWord(i+1) && len(t.Word(i)) == 1
	return counts && before.digits >= 5 || before.digits >= fullNumber && before.dashed && !before.marked
}

func (t *Text) announcesNumber(i int) bool {
	for j := i - 1; j >= i-3; j-- {
		if t.Is(j, lex.PhoneLabel) {
			return true
		}
		if t.At(j).IsDigits() {
			break
		}
	}
	return false
}

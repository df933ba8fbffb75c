package mention

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/currency"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// A price is the currency of a number. Its To is zero if there is none.
type price struct {
	Span
	key string
}

func (t *Text) isCurrencySign(i int) bool {
	a := t.at(i)
	return a.char == '$' || a.class == sign && a.char == 0 && unicode.Is(unicode.Sc, t.firstRune(i))
}

// isCode reports whether atom i is an ISO 4217 code. One that is also a word must be in capitals.
func (t *Text) isCode(i int) bool {
	word := t.word(i)
	if len(word) != 3 || t.at(i).class != letters || t.is(i, lex.Function) {
		return false
	}
	if t.at(i).Kind == lex.Money && t.at(i).Key == word {
		return t.upperCase(i) || !t.is(i, lex.AlsoWord)
	}
	if !t.upperCase(i) {
		return false
	}
	unit, err := currency.ParseISO(word)
	// Withdrawn codes are left out, since they are more often the prefix of an id.
	return err == nil && inUse()[unit]
}

var inUse = sync.OnceValue(func() map[currency.Unit]bool {
	units := map[currency.Unit]bool{}
	for q := currency.Query(); q.Next(); {
		units[q.Unit()] = true
	}
	return units
})

// dollar is the key of the unit that "$" stands for.
func dollar() string { return lex.English().List("shared usd")[0] }

// currencyKeys returns the keys that stand for a currency's code: itself, its sign, and a unit that it shares.
func currencyKeys(code string) []Key {
	keys, shared := []Key{{Kind: Currency, Text: code}}, lex.English().List("shared "+code)
	if shared != nil {
		keys = append(keys, Key{Kind: Currency, Text: shared[0]})
	}
	if unit, err := currency.ParseISO(code); err == nil {
		sign := fmt.Sprint(currency.NarrowSymbol(unit))
		if (sign != "$" || slices.Contains(shared, dollar())) && (sign != "£" || code == "gbp") {
			keys = append(keys, Key{Kind: Currency, Text: sign})
		}
	}
	return keys
}

// currencyAt reads a sign, a code or a name: "€", "US$", "usd", "Canadian dollars".
func (t *Text) currencyAt(i int) price {
	switch a := t.at(i); {
	case t.isCurrencySign(i):
		if t.isCode(i+1) && t.at(i+1).gap <= spaceGap {
			return price{Span{i, i + 2}, t.word(i + 1)}
		}
		return price{Span{i, i + 1}, t.word(i)}
	case a.class == letters && a.end-a.start <= 3 && t.isCurrencySign(i+1) && t.glued(i+1):
		if t.isCode(i) {
			return price{Span{i, i + 2}, t.word(i)}
		}
		for _, pair := range lex.English().List("dollars") {
			if sign, code, _ := strings.Cut(pair, "/"); sign == t.Folded(Span{i, i + 2}) {
				return price{Span{i, i + 2}, code}
			}
		}
	case t.isCode(i):
		if t.isCurrencySign(i + 1) {
			return price{Span{i, i + 2}, t.word(i)}
		}
		return price{Span{i, i + 1}, t.word(i)}
	case a.Kind != lex.Money || a.Key == t.word(i) && len(a.Key) == 3:
	case a.marks&joined == 0 && t.capitalised(i-1) && t.at(i-1).gap < lineBreak && t.at(i-2).class == digits && t.at(i-1).Kind == 0:
		return price{Span{i, i + 1}, "?"} // A unit after a country that is not listed is no currency that we know.
	default:
		return price{Span{i, i + 1}, a.Key}
	}
	return price{}
}

// readCurrency reads a currency that has no number, as in "pay in euros".
func (t *Text) readCurrency(i int) int {
	if t.Wanted&Currency == 0 {
		return 0
	}
	p := t.currencyAt(i)
	everyday := p.To == i+1 && t.is(i, lex.AlsoWord) && !t.isCode(i)
	if p.To > 0 && t.ends(p.To) && !everyday && (t.at(i-1).Kind != lex.Money || !t.has(i-1, typed)) && i >= t.currencyEnd {
		t.report(Value{Key: Key{Kind: Currency, Text: p.key}, Span: p.Span})
		t.currencyEnd = p.To
	}
	return 0
}

// currencyBefore reads the currency of a number that follows it, and returns where that number starts.
func (t *Text) currencyBefore(i int) (price, int) {
	a := t.at(i)
	if a.class == digits || a.class == letters && a.end-a.start > 3 || a.class == unspaced {
		return price{}, i
	}
	if a.class == letters && t.at(i+1).class != digits && t.at(i+1).class != sign {
		return price{}, i
	}
	p := t.currencyAt(i)
	if p.To == 0 || t.at(p.To).gap > spaceGap || a.class == letters && t.gluedSign(p.To, '-') && p.To == i+1 {
		return price{}, i
	}
	next := p.To
	if a.class == letters && len(t.word(i)) == 2 {
		next = t.skip(next, '.')
	}
	return p, next
}

// currencyAfter reads the currency of a number that ends before atom i, unless it starts the next sum.
func (t *Text) currencyAfter(i int) price {
	if t.at(i).gap > wideGap || t.at(i).class == digits {
		return price{}
	}
	if p := t.currencyAt(i); p.To > 0 && !t.gluedDigits(p.To) && (t.ends(p.To) || t.at(p.To).char == '/' || t.at(p.To-1).class != letters) {
		return p
	}
	return price{}
}

// priced reports the currency of n, and returns n as that currency makes it read.
func (t *Text) priced(p *price, start int, n numeral) numeral {
	if after := t.currencyAfter(n.end); p.To <= start && after.To > 0 && len(after.key) == 3 && after.key[0] < 0x80 {
		p.key = after.key // The code in "$15 CAD" says which dollar.
	}
	if p.key == "$" || p.key == dollar() {
		p.key = cmp.Or(t.whichDollar(max(p.To, n.end)), p.key)
	}
	if p.key == "cent" {
		n.other = parseDecimal(n.text).shifted(-2).String()
		return n
	}
	t.report(Value{Key: Key{Kind: Currency, Text: p.key}, Span: p.Span})
	if !n.spelled && (t.at(start+1).class == digits || slices.Contains(lex.English().List("dotted"), p.key)) {
		n.other = "" // Where these are spent, a full stop parts thousands.
	}
	if cents := t.quantity(t.skip(max(p.To, n.end), lex.And)); cents.end > 0 && t.currencyAfter(cents.end).key == "cent" && len(cents.text) <= 2 {
		n.text, n.end = parseDecimal(n.text).plus(parseDecimal(cents.text).shifted(-2)).String(), cents.end+1
	}
	return n
}

// whichDollar reads what follows the sum in "$500 Canadian" or "$500 (AUD)", and returns its code or "".
func (t *Text) whichDollar(i int) string {
	if i = t.skip(i, '('); t.at(i).gap == lineBreak || t.capitalised(i+1) && t.contentWord(i+1) {
		return ""
	}
	if t.isCode(i) {
		return t.word(i)
	}
	return cmp.Or(t.at(i).Then["$"], lex.Unknown).Key
}

// noteSum reports a number and its currency as one value, so that the string "50 EUR" is found in "€50".
func (t *Text) noteSum(i int, p price, n numeral, negative bool) {
	if t.Wanted&Code == 0 || negative || n.text == "" || n.other != "" || p.key == "?" {
		return
	}
	switch p.key {
	case "$", dollar():
		p.key = "usd"
	case "€":
		p.key = "eur"
	case "£":
		p.key = "gbp"
	}
	t.report(Value{Key: Key{Kind: Code, Text: p.key + " " + n.text}, Span: Span{i, max(n.end, t.currencyAfter(n.end).To)}})
}

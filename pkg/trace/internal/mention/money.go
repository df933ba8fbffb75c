package mention

import (
	"cmp"
	"fmt"
	"slices"
	"unicode"

	"golang.org/x/text/currency"

	"github.com/docket/docket/pkg/trace/internal/atom"
	"github.com/docket/docket/pkg/trace/internal/lex"
)

// A price is the currency of a number. Its To is zero if there is none.
type price struct {
	Span
	key string
}

func (t *Text) isCurrencySign(i int) bool {
	a := t.At(i)
	return a.Char == '$' || a.IsSign() && a.Char == 0 && unicode.Is(unicode.Sc, t.FirstRune(i))
}

// isCode reports whether atom i is an ISO 4217 code. One that is also a word must be in capitals.
func (t *Text) isCode(i int) bool {
	word := t.Word(i)
	if len(word) != 3 || !t.At(i).IsLetters() || t.Is(i, lex.Function) {
		return false
	}
	if t.At(i).Kind == lex.Money && t.At(i).Key == word {
		return t.UpperCase(i) || !t.Is(i, lex.AlsoWord)
	}
	return t.UpperCase(i) && slices.Contains(lex.English().List("codes"), word)
}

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
	switch a := t.At(i); {
	case t.isCurrencySign(i):
		last := i + btoi(t.isCode(i+1) && t.At(i+1).Gap <= atom.SpaceGap)
		return price{Span{i, last + 1}, t.Word(last)}
	case t.isCode(i):
		return price{Span{i, i + 1 + btoi(t.isCurrencySign(i+1))}, t.Word(i)}
	case a.IsLetters() && a.End-a.Start <= 3 && t.isCurrencySign(i+1) && t.Glued(i+1):
		if code := lex.English().Pair("dollars", t.Folded(Span{i, i + 2})); code != "" {
			return price{Span{i, i + 2}, code}
		}
	case a.Kind != lex.Money || a.Key == t.Word(i) && len(a.Key) == 3:
	case a.Marks&joined == 0 && t.Capitalised(i-1) && !t.At(i-1).StartsLine() && t.At(i-2).IsDigits() && t.At(i-1).Kind == 0:
		return price{Span{i, i + 1}, "?"} // "5 Ruritanian dollars" are none of the dollars that the data lists.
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
	everyday := p.To == i+1 && t.Is(i, lex.AlsoWord) && !t.isCode(i)
	if p.To > 0 && t.ends(p.To) && !everyday && (t.At(i-1).Kind != lex.Money || !t.has(i-1, typed)) && i >= t.currencyEnd {
		t.report(Value{Key: Key{Kind: Currency, Text: p.key}, Span: p.Span})
		t.currencyEnd = p.To
	}
	return 0
}

// currencyBefore reads the currency of a number that follows it, and returns where that number starts.
func (t *Text) currencyBefore(i int) (price, int) {
	a := t.At(i)
	if a.IsDigits() || a.IsLetters() && a.End-a.Start > 3 || a.IsUnspaced() {
		return price{}, i
	}
	if a.IsLetters() && !t.At(i+1).IsDigits() && !t.At(i+1).IsSign() {
		return price{}, i
	}
	p := t.currencyAt(i)
	if p.To == 0 || t.At(p.To).Gap > atom.SpaceGap || a.IsLetters() && t.GluedSign(p.To, '-') && p.To == i+1 {
		return price{}, i
	}
	next := p.To
	if a.IsLetters() && len(t.Word(i)) == 2 {
		next = t.skip(next, '.')
	}
	return p, next
}

// currencyAfter reads the currency of a number that ends before atom i, unless it starts the next sum.
func (t *Text) currencyAfter(i int) price {
	if t.At(i).StartsLine() || t.At(i).IsDigits() {
		return price{}
	}
	if p := t.currencyAt(i); p.To > 0 && !t.GluedDigits(p.To) && (t.ends(p.To) || t.At(p.To).Char == '/' || !t.At(p.To-1).IsLetters()) {
		return p
	}
	return price{}
}

// priced reports the currency of n. It returns n as it reads in that currency: "€1.200" is 1200, and "50 cents" may be 0.5.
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
	if !n.spelled && (t.At(start+1).IsDigits() || slices.Contains(lex.English().List("dotted"), p.key)) {
		n.other = "" // Where these are spent, a full stop parts thousands.
	}
	if cents := t.quantity(t.skip(max(p.To, n.end), lex.And)); cents.end > 0 && t.currencyAfter(cents.end).key == "cent" && len(cents.text) <= 2 {
		n.text, n.end = (parseDecimal(n.text) + parseDecimal(cents.text)/100).String(), cents.end+1
	}
	return n
}

// whichDollar reads what follows the sum in "$500 Canadian" or "$500 (AUD)", and returns its code or "".
func (t *Text) whichDollar(i int) string {
	if i = t.skip(i, '('); t.At(i).StartsLine() || t.Capitalised(i+1) && t.ContentWord(i+1) {
		return ""
	}
	if t.isCode(i) {
		return t.Word(i)
	}
	return cmp.Or(t.At(i).Then["$"], lex.Unknown).Key
}

// noteSum reports a number and its currency as one value, so that the string "50 EUR" is found in "€50".
func (t *Text) noteSum(i int, p price, n numeral, negative bool) {
	if t.Wanted&Code == 0 || negative || n.text == "" || n.other != "" || p.key == "?" {
		return
	}
	t.report(Value{Key: Key{Kind: Code, Text: cmp.Or(lex.English().Pair("usual", p.key), p.key) + " " + n.text}, Span: Span{i, max(n.end, t.currencyAfter(n.end).To)}})
}

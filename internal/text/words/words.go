// Package words compares texts as a person who searches expects: word by word,
// whatever their case, accents and punctuation.
package words

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// plainLetters are the letters whose accent Unicode does not take apart, or that people type as two.
var plainLetters = map[rune]string{'ß': "ss", 'æ': "ae", 'œ': "oe", 'ø': "o", 'ł': "l", 'đ': "d", 'ð': "d", 'ħ': "h", 'þ': "th"}

// Fold returns text in lower case, without accents and invisible characters, so that "Müller" is "muller".
func Fold(text string) string {
	if isASCII(text) {
		return strings.ToLower(text)
	}
	var folded strings.Builder
	for _, r := range norm.NFKD.String(text) {
		r = unicode.ToLower(unicode.ToUpper(r))
		// Other combining marks stay, since in scripts such as Devanagari they are vowels.
		isAccent := '\u0300' <= r && r <= '\u036f'
		if plain, ok := plainLetters[r]; ok {
			folded.WriteString(plain)
		} else if !isAccent && !unicode.Is(unicode.Cf, r) {
			folded.WriteRune(r)
		}
	}
	return norm.NFC.String(folded.String())
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

// Split returns the folded words of text. A number is one word, with no grouping and with a
// point before its decimals: "1,007.50" and "1.007,50" are both "1007.50". In a script that has no
// spaces, each character counts as a word.
func Split(text string) (words []string) {
	text = Fold(text)
	start := 0
	endWord := func(end, next int) {
		if start < end {
			words = append(words, plainNumber(text[start:end]))
		}
		start = next
	}
	for i, r := range text {
		switch next := i + utf8.RuneLen(r); {
		case r >= utf8.RuneSelf && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
			endWord(i, i)
			endWord(next, next)
		case unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r):
		case (r == '.' || r == ',') && isDigitAt(text, i-1) && isDigitAt(text, next):
		default:
			endWord(i, next)
		}
	}
	endWord(len(text), len(text))
	return words
}

func isDigitAt(text string, i int) bool {
	return 0 <= i && i < len(text) && '0' <= text[i] && text[i] <= '9'
}

// plainNumber takes the grouping out of a number. Its last comma is a decimal point
// if a point comes before it, or if it is not followed by three digits.
func plainNumber(word string) string {
	comma := strings.LastIndexByte(word, ',')
	if comma < 0 {
		return word
	}
	whole, rest := word[:comma], word[comma+1:]
	digits := len(rest) - len(strings.TrimLeft(rest, "0123456789"))
	if digits != 3 || strings.Contains(whole, ".") {
		return strings.ReplaceAll(strings.ReplaceAll(whole, ",", ""), ".", "") + "." + rest
	}
	return strings.ReplaceAll(word, ",", "")
}

// InName returns the words of a name such as "orderId" or "order_id", in lower case.
func InName(name string) []string {
	return strings.FieldsFunc(strings.ToLower(OfName(name)), func(r rune) bool { return !unicode.IsLetter(r) })
}

// NameEndsIn reports whether the last word of a name, or of a JSON Pointer, is one of these.
func NameEndsIn(name string, endings ...string) bool {
	words := InName(name)
	return len(words) > 0 && slices.Contains(endings, words[len(words)-1])
}

// NamesID reports whether a name is that of an identifier. A plain "number" is more often a count.
func NamesID(name string) bool {
	return NameEndsIn(name, "id", "ids", "uuid", "identifier", "no", "number", "ref", "reference", "sku", "account", "iban", "phone", "pnr") &&
		!slices.Equal(InName(name), []string{"number"})
}

// OfName returns a name such as payInvoice with a space before each capital that starts a word.
func OfName(name string) string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsLower(previous) && unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	return spaced.String()
}

// A Term is what someone typed between two spaces. It has several words if it has
// punctuation inside, as "ORD-17" does, and those are found only side by side.
type Term []string

// Terms returns the terms of a query.
func Terms(query string) (terms []Term) {
	for typed := range strings.FieldsSeq(query) {
		if term := Split(typed); len(term) > 0 {
			terms = append(terms, term)
		}
	}
	return terms
}

// In reports whether t starts at one of words, which come from Split.
func (t Term) In(words []string) bool {
	last := len(t) - 1
	for ; len(words) > last; words = words[1:] {
		if slices.Equal(words[:last], t[:last]) && starts(words[last], t[last]) {
			return true
		}
	}
	return false
}

// starts lets "1007.50" find 1007.5, since an amount is shown with its zeros.
func starts(word, typed string) bool {
	return strings.HasPrefix(word, typed) || strings.Count(typed, ".") == 1 && withoutLastZeros(word) == withoutLastZeros(typed)
}

func withoutLastZeros(number string) string {
	if !strings.Contains(number, ".") {
		return number
	}
	return strings.TrimSuffix(strings.TrimRight(number, "0"), ".")
}

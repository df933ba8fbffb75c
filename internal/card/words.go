package card

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/docket/docket/internal/text/plaintext"
)

var initials = strings.Fields("ach api bcc bic cc crm csv dns dob eta html http iban id ip isbn json mcp pdf po sku sms sql ssn uri url utc uuid vat")

// wordsOf cuts a name at its signs, and where a capital follows a small letter.
func wordsOf(name string) (words []string) {
	start, last := 0, ' '
	for i, r := range name + " " {
		isSign := strings.ContainsRune("_-. ", r)
		if (isSign || unicode.IsUpper(r) && unicode.IsLower(last)) && start < i {
			words, start = append(words, name[start:i]), i
		}
		if last = r; isSign {
			start = i + 1
		}
	}
	return words
}

// InWords turns issue_refund into "Issue refund", and payeeIban into "Payee IBAN".
func InWords(name string) string {
	words := wordsOf(name)
	if len(words) == 0 {
		return strconv.Quote(name)
	}
	for i, word := range words {
		if stem := strings.TrimSuffix(strings.ToLower(word), "s"); slices.Contains(initials, strings.ToLower(word)) {
			words[i] = strings.ToUpper(word)
		} else if slices.Contains(initials, stem) {
			words[i] = strings.ToUpper(stem) + "s"
		} else if len(word) < 2 || len(word) > 4 || word != strings.ToUpper(word) {
			words[i] = strings.ToLower(word)
		}
	}
	text := strings.Join(words, " ")
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// titleOf puts a declared name into words. Any other key is data, such as an address or a path, and stays exact.
// A schema's title must not disguise what is written, so one that says something else keeps the key beside it.
func titleOf(key string, declared bool, title string) string {
	letters := func(text string) string { return strings.ToLower(strings.Join(wordsOf(text), "")) }
	first, _ := utf8.DecodeRuneInString(key)
	isName := unicode.IsLetter(first) && !strings.ContainsFunc(key, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	switch {
	case key == "":
		return `""`
	case title != "" && letters(title) != letters(key) && strings.Contains(letters(title), letters(key)):
		return Shortened(title, 2*valueLength)
	case title != "" && letters(title) != letters(key):
		return Shortened(title, valueLength) + " (" + key + ")"
	case declared && isName:
		return InWords(key)
	}
	return key
}

// MidSentence lowers a title's first letter, and leaves "IBAN" as it is.
func MidSentence(title string) string {
	first, size := utf8.DecodeRuneInString(title)
	if second, _ := utf8.DecodeRuneInString(title[size:]); unicode.IsUpper(second) || size == 0 {
		return title
	}
	return string(unicode.ToLower(first)) + title[size:]
}

// Shortened returns about the first length bytes of text on one line, and shows that there were more. It cuts no number in two.
func Shortened(text string, length int) string {
	if len(text) <= length {
		return oneLine(text)
	}
	end := plaintext.Boundary(text, length)
	if end < length/2 && !unicode.IsDigit(rune(text[end])) {
		end = len(strings.ToValidUTF8(text[:length], ""))
	}
	return strings.TrimRight(oneLine(text[:end]), " ") + "…"
}

var lineBreaks = regexp.MustCompile(`\s*\n\s*`)

func oneLine(text string) string {
	if !strings.Contains(text, "\n") {
		return text
	}
	return lineBreaks.ReplaceAllString(text, " ")
}

// Counted returns "1 row" or "2 rows".
func Counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}

// Listed returns "a, b and c", or "a, b and 3 more" if there are more than most.
func Listed(items []string, most int) string {
	if len(items) > most {
		items = append(items[:most-1:most-1], fmt.Sprintf("%d more", len(items)-most+1))
	}
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

package scrub

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/docket/docket/internal/text/words"
)

// credential matches the keys and tokens whose issuers give them a fixed prefix.
var credential = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:[srp]k[-_](?:live|test|proj|ant|or)[-_][\w-]{8,}|sk-\w{16,}|gh[pousr]_\w{16,}|github_pat_\w{16,}|glpat-[\w-]{16,}` +
		`|xox[a-z]-[\w-]{10,}|xapp-[\w-]{10,}|(?:AKIA|ASIA)[A-Z0-9]{16}\b|AIza[\w-]{30,}|ya29\.[\w.-]{20,}|whsec_[\w+/]{16,}|(?:npm|hf|shpat)_[A-Za-z0-9]{24,}` +
		`|pypi-[\w-]{24,}|SG\.[\w-]{16,}\.[\w-]{16,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`)
})

// Each of these matches what follows a token, and captures the credential in it.
var (
	afterLabel = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\\?["']?(?: ?[:=] ?| is:? | to )\\?["'\x60]?([^\s"'\x60\\,;&]{5,}[^\s"'\x60\\,;&.)])`)
	})
	afterBearer = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^ ([\w.~+/-]{15,}[\w+/]=*)`) })
	afterScheme = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^://[^\s/:@]*:([^\s/@]+)@`) })
)

var labels = [...]string{
	"password", "passwd", "passphrase", "secret", "token", "apikey", "api_key", "api-key", "accesskey", "access_key",
	"secretkey", "secret_key", "privatekey", "private_key", "authorization", "credential", "credentials", "passwords", "secrets",
}

// shortLabels count only as a whole word of a name, since "spin" is no PIN.
var shortLabels = [...]string{"pwd", "passcode", "pin", "otp", "cvv", "cvc", "cookie", "cookies"}

// NamesCredential reports whether a name, such as "dbPassword" or "access_token", is that of a credential.
func NamesCredential(name string) bool {
	endsIn := func(label string) bool {
		return len(name) >= len(label) && name[len(name)-1]|0x20 == label[len(label)-1] && strings.EqualFold(name[len(name)-len(label):], label)
	}
	return slices.ContainsFunc(labels[:], endsIn) || slices.ContainsFunc(shortLabels[:], endsIn) && words.NameEndsIn(name, shortLabels[:]...)
}

// Shapes returns where text holds something that is shaped like a credential or a payment card's number.
func Shapes(text string) (spans []Span) {
	captured := func(pattern *regexp.Regexp, from int, needsDigit bool) {
		const longestCredential = 4 << 10
		found := pattern.FindStringSubmatchIndex(text[from:min(from+longestCredential, len(text))])
		if found != nil && (!needsDigit || strings.ContainsAny(text[from+found[2]:from+found[3]], "0123456789")) {
			spans = append(spans, Span{from + found[2], from + found[3]})
		}
	}
	for token := range Tokens(text) {
		const shortestCredential = 15
		word := text[token.Start:token.End]
		// The pattern is slow, and each prefix in it has a sign or starts with A.
		if len(word) >= shortestCredential && strings.ContainsAny(word, "_-.A") {
			for _, found := range credential().FindAllStringIndex(word, -1) {
				spans = append(spans, Span{token.Start + found[0], token.Start + found[1]})
			}
		}
		switch {
		case '2' <= word[0] && word[0] <= '6':
			if end := cardNumberEnd(text, token.Start); end > 0 {
				spans = append(spans, Span{token.Start, end})
			}
		case strings.HasPrefix(text[token.End:], "://"):
			captured(afterScheme(), token.End, false)
		case word == "Bearer":
			captured(afterBearer(), token.End, true)
		case word == "-----BEGIN":
			spans = appendPrivateKey(spans, text, token.Start)
		case NamesCredential(word):
			captured(afterLabel(), token.End, true)
		}
	}
	return spans
}

// Tokens yields each run of the characters that keys are made of.
func Tokens(text string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for i := 0; i < len(text); i++ {
			start := i
			for i < len(text) && inToken(text[i]) {
				i++
			}
			if i > start && !yield(Span{start, i}) {
				return
			}
		}
	}
}

func inToken(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '-' <= c && c <= '9' || c == '_' || c == '+'
}

func appendPrivateKey(spans []Span, text string, start int) []Span {
	const banner = "PRIVATE KEY-----"
	header := strings.Index(text[start:min(start+len("-----BEGIN ENCRYPTED "+banner), len(text))], banner)
	if header < 0 || len(spans) > 0 && spans[len(spans)-1].End > start {
		return spans
	}
	body := start + header + len(banner)
	if footer := strings.Index(text[body:], banner); footer >= 0 {
		return append(spans, Span{start, body + footer + len(banner)})
	}
	return append(spans, Span{start, len(text)})
}

// cardNumberEnd returns the end of the card number that starts at start, or 0. A number must have the
// prefix and length of a card scheme and pass Luhn's check, and not be the middle of a longer one, such as an IBAN.
func cardNumberEnd(text string, start int) (end int) {
	isDigit := func(i int) bool { return 0 <= i && i < len(text) && '0' <= text[i] && text[i] <= '9' }
	if isDigit(start-2) && isDigit(start-3) && text[start-1] == ' ' {
		return 0
	}
	digits := make([]byte, 0, 20)
	for i := start; isDigit(i) && len(digits) < cap(digits); i++ {
		if digits = append(digits, text[i]); isDigit(i + 1) {
			continue
		}
		if len(digits) < 4 {
			break
		}
		if isCardNumber(digits) {
			end = i + 1
		}
		if isDigit(i+2) && (text[i+1] == ' ' || text[i+1] == '-') {
			i++
		}
	}
	return end
}

func isCardNumber(digits []byte) bool {
	switch prefix, length := string(digits[:2]), len(digits); {
	case prefix == "34" || prefix == "37":
		return length == 15 && passesLuhn(digits)
	case prefix == "30" || prefix == "36" || prefix == "38":
		return length == 14 && passesLuhn(digits)
	case prefix[0] == '4' || prefix[0] == '6':
		return (length == 16 || length == 19) && passesLuhn(digits)
	default:
		return length == 16 && (prefix == "35" || "22" <= prefix && prefix <= "27" || prefix[0] == '5') && passesLuhn(digits)
	}
}

func passesLuhn(digits []byte) bool {
	sum := 0
	for i := range digits {
		digit := int(digits[len(digits)-1-i] - '0')
		if i%2 == 1 {
			digit = digit*2%10 + digit/5
		}
		sum += digit
	}
	return sum%10 == 0
}

package affidavit

import (
	"fmt"
	"iter"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// These functions walk JSON that the library has already validated and
// compacted, so they slice it without copying and cannot fail.

// valueLength returns the length of the value that text starts with.
func valueLength(text string) int {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			i += stringLength(text[i:]) - 1
		case '[', '{':
			depth++
		case ']', '}':
			if depth == 0 {
				return i
			}
			depth--
		case ',':
			if depth == 0 {
				return i
			}
		}
	}
	return len(text)
}

// stringLength returns the length, quotes included, of the string that text starts with.
func stringLength(text string) int {
	for end := 1; ; end++ {
		end += strings.IndexByte(text[end:], '"')
		backslashes := 0
		for text[end-1-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 {
			return end + 1
		}
	}
}

func items(array string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := array[1:]; len(rest) > len("]"); {
			n := valueLength(rest)
			if !yield(rest[:n]) {
				return
			}
			rest = rest[n+1:]
		}
	}
}

// members yields each quoted name with its value.
func members(object string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for rest := object[1:]; len(rest) > len("}"); {
			name := rest[:stringLength(rest)]
			rest = rest[len(name)+len(":"):]
			n := valueLength(rest)
			if !yield(name, rest[:n]) {
				return
			}
			rest = rest[n+1:]
		}
	}
}

func checkLimits(text string) error {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			i += stringLength(text[i:]) - 1
		case c == '[' || c == '{':
			if depth++; depth > MaxDepth {
				return fmt.Errorf("the value is nested more than %d levels deep", MaxDepth)
			}
		case c == ']' || c == '}':
			depth--
		case c == '-' || '0' <= c && c <= '9':
			number := text[i : i+valueLength(text[i:])]
			if err := checkDigits(number); err != nil {
				return err
			}
			i += len(number) - 1
		}
	}
	return nil
}

func unquote(quoted string) string {
	if strings.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	text, _ := jsontext.AppendUnquote(nil, quoted)
	return string(text)
}

func appendQuoted(dst []byte, text string) []byte {
	// The only error is invalid UTF-8, which has then been replaced by U+FFFD.
	dst, _ = jsontext.AppendQuote(dst, text)
	return dst
}

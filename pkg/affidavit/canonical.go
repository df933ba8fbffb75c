package affidavit

import (
	"slices"
	"strings"
)

// Canonical returns the one spelling of v that hashes are taken over: keys in
// code point order, no white space, minimal escapes, and positional numbers.
func (v Value) Canonical() []byte {
	return appendCanonical(make([]byte, 0, len(v.text)), v.String())
}

func appendCanonical(dst []byte, text string) []byte {
	switch text[0] {
	case '{':
		return appendCanonicalObject(dst, text)
	case '[':
		return appendCanonicalArray(dst, text)
	case '"', 't', 'f', 'n':
		return append(dst, text...)
	default:
		return parseDecimal(text).appendPositional(dst)
	}
}

func appendCanonicalArray(dst []byte, array string) []byte {
	dst = append(dst, '[')
	start := len(dst)
	for item := range items(array) {
		if len(dst) > start {
			dst = append(dst, ',')
		}
		dst = appendCanonical(dst, item)
	}
	return append(dst, ']')
}

func appendCanonicalObject(dst []byte, object string) []byte {
	type member struct{ name, quotedName, value string }
	sorted := make([]member, 0, 12)
	for name, value := range members(object) {
		sorted = append(sorted, member{unquote(name), name, value})
	}
	// UTF-8 sorts bytewise in code point order.
	slices.SortFunc(sorted, func(a, b member) int { return strings.Compare(a.name, b.name) })

	dst = append(dst, '{')
	for i, m := range sorted {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = append(append(dst, m.quotedName...), ':')
		dst = appendCanonical(dst, m.value)
	}
	return append(dst, '}')
}

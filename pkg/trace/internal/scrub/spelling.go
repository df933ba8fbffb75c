package scrub

import (
	"bytes"
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A mapped text knows which bytes of the original each of its own came from.
type mapped struct {
	text []byte
	from []extent
}

type extent struct{ start, end int32 }

func (m *mapped) add(text []byte, from extent) {
	m.text = append(m.text, text...)
	for range text {
		m.from = append(m.from, from)
	}
}

func withRoom(n int) mapped { return mapped{make([]byte, 0, n), make([]extent, 0, n)} }

// spellings yields text as it is, and after each round of unescaping that changes it.
// JSON inside a JSON string, or inside a URL, is escaped more than once.
func spellings(text string) iter.Seq[mapped] {
	const maxRounds = 3
	return func(yield func(mapped) bool) {
		m := mapped{[]byte(text), make([]extent, len(text))}
		for i := range m.from {
			m.from[i] = extent{int32(i), int32(i + 1)}
		}
		for round := 0; yield(m) && round < maxRounds && bytes.ContainsAny(m.text, `%\`); round++ {
			plain := m.unescaped()
			if len(plain.text) == len(m.text) {
				return
			}
			m = plain
		}
	}
}

func (m mapped) unescaped() mapped {
	out := withRoom(len(m.text))
	var buffer [utf8.UTFMax]byte
	for i := 0; i < len(m.text); {
		plain, n := unescape(buffer[:0], m.text[i:])
		out.add(plain, extent{m.from[i].start, m.from[i+n-1].end})
		i += n
	}
	return out
}

// unescape appends what the start of text stands for, and returns how many bytes that took.
func unescape(dst, text []byte) ([]byte, int) {
	if b, ok := hexAfter(text, "%", 2); ok {
		return append(dst, byte(b)), len("%00")
	}
	const unit = len(`\u0000`)
	if r, ok := hexAfter(text, `\u`, 4); ok {
		if low, ok := hexAfter(text[unit:], `\u`, 4); ok && utf16.IsSurrogate(r) {
			return utf8.AppendRune(dst, utf16.DecodeRune(r, low)), 2 * unit
		}
		return utf8.AppendRune(dst, r), unit
	}
	if len(text) > 1 && text[0] == '\\' {
		if i := strings.IndexByte(`"\/bfnrt`, text[1]); i >= 0 {
			return append(dst, "\"\\/\b\f\n\r\t"[i]), len(`\n`)
		}
	}
	return append(dst, text[0]), 1
}

func hexAfter(text []byte, prefix string, digits int) (rune, bool) {
	if len(text) < len(prefix)+digits || string(text[:len(prefix)]) != prefix {
		return 0, false
	}
	n, err := strconv.ParseUint(string(text[len(prefix):len(prefix)+digits]), 16, 16)
	return rune(n), err == nil
}

// skeleton returns m in one case and composition, without spaces and dashes, or the + that a URL has for a space.
func (m mapped) skeleton() mapped {
	out := withRoom(len(m.text))
	var buffer [utf8.UTFMax]byte
	for i := 0; i < len(m.text); {
		r, n := utf8.DecodeRune(m.text[i:])
		plain := m.text[i : i+n]
		if r >= utf8.RuneSelf {
			plain = norm.NFKD.Bytes(plain)
		}
		for _, r := range string(plain) {
			if !unicode.IsSpace(r) && r != '-' && r != '+' && (r < utf8.RuneSelf || !unicode.In(r, unicode.Pd, unicode.Cf)) {
				out.add(utf8.AppendRune(buffer[:0], unicode.ToLower(unicode.ToUpper(r))), extent{m.from[i].start, m.from[i+n-1].end})
			}
		}
		i += n
	}
	return out
}

// Skeleton returns text without the differences that a Scrubber ignores.
func Skeleton(text string) string {
	return string(mapped{[]byte(text), make([]extent, len(text))}.skeleton().text)
}

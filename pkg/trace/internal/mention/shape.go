package mention

import (
	"strings"
	"unicode"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// A Shape says what to look for in a conversation, for one string of a call: its value, its words, or both.
type Shape struct {
	// Keys are those of the number, date, time, account or currency that the whole string is.
	Keys []Key
	// Phrase is the atoms to look for as words. It is empty if only the keys mean the same.
	Phrase Span
	// Form is that of the one mention that the string is, or zero.
	Form Form
	// OtherNumber is the plural or the singular of its last word, if it has one.
	OtherNumber string
	// Exact means that its case must match, because the state "IN" is not the word "in".
	Exact bool
	// Signs means that it has no letter or digit.
	Signs bool
	// Kind is that of the first key, or Date for the name of a weekday.
	Kind Kind
	// Inside holds the values that the string mentions. Like Keys, it is overwritten by the next call of Shape.
	Inside []Value
	// Date is the day of a moment.
	Date Key
	// bare is the value without its currency or its zone: 50 for "50 EUR".
	bare Key
}

// Shape reads a string from a call.
func (t *Text) Shape(source string) Shape {
	t.shape = Shape{Keys: t.shape.Keys[:0], Inside: t.shape.Inside[:0]}
	if t.keepWhole == nil {
		t.keepWhole = t.noteShape
	}
	t.Read(source, Context{Wanted: ^Kind(0)}, t.keepWhole)
	s, n := t.shape, len(t.Atoms)
	if n == 0 {
		return s
	}
	if s.Phrase = (Span{0, n}); len(s.Keys) > 0 {
		s.Kind = s.Keys[0].Kind &^ Code
	} else if n == 1 && t.At(0).Kind == lex.Weekday {
		s.Kind = Date
	}
	if t.Glued(n-1) && (strings.Contains(source, " ") && t.trimmedEnd() < n || s.Form == Link && t.At(n-1).Char == '/') {
		s.Phrase.To--
	}
	if len(s.Keys) > 0 && isStandard(source, s) {
		s.Phrase = Span{}
		return s
	}
	last := s.Phrase.To - 1
	if n == 1 && t.isCode(0) {
		s.Keys = append(s.Keys[:0], currencyKeys(t.Word(0))...)
	} else if n <= 8 && t.At(last).IsLetters() && !t.has(last, valued) && !t.Is(last, lex.Function) {
		if s.OtherNumber = lex.English().OtherNumber(t.Word(last)); lex.English().Word(s.OtherNumber).Has(lex.Function) || t.has(last, joined) || len(t.Word(last)) < 3 || !lex.IsASCII(t.Word(last)) {
			s.OtherNumber = ""
		}
	}
	s.Exact = n == 1 && t.UpperCase(0) && len(source) <= 3 && t.Is(0, lex.Function, lex.AlsoWord) && !t.Is(0, lex.Any)
	s.Signs = !strings.ContainsFunc(source, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r > unicode.MaxLatin1 })
	return s
}

// isStandard reports whether source is written as programs write it, and so has just one reading.
func isStandard(source string, s Shape) bool {
	switch s.Keys[0].Kind {
	case Number:
		return source == s.Keys[0].Text && len(source) < 4 && !strings.Contains(source, ".")
	case Clock:
		return len(source) >= len("15:04") && source[2] == ':' && strings.Trim(source, "0123456789:") == ""
	}
	return false
}

// noteShape keeps a value if it is the whole of the string.
func (t *Text) noteShape(v Value) {
	s, n := &t.shape, len(t.Atoms)
	s.Inside = append(s.Inside, v)
	if v.Kind == Date && !v.Relative && v.Other.Kind == 0 {
		s.Date = v.Key
	}
	if v.From == 0 && (v.Kind == Wall && v.To == n || v.Form == Money && v.Kind == Number && n <= v.To+1) {
		s.bare = v.Key
	}
	if v.From > 0 || v.To < n && (v.Form != Link || v.To < n-1 || t.At(v.To).Char != '/') || v.Relative {
		return
	}
	s.Form = max(s.Form, v.Form)
	switch v.Kind {
	case Number:
		// "$5" is not any 5, "10M" may be a size, and a program's "1.200" is not a thousand.
		if v.Form == Money || v.Form == 0 || v.Other.Kind != 0 && !strings.Contains(v.Text, ".") {
			return
		}
	case Clock, Wall:
		// A program's "07:30" or "10:45" is on the 24-hour clock.
		if v.zoned || v.Other.Kind == v.Kind && (v.N-v.Other.N) == halfDay {
			return
		}
	case ClockUTC, Instant:
		if !v.zoned || len(s.Keys) > 0 {
			return
		}
	case Currency, Host, Name:
		return
	}
	s.Keys = append(s.Keys, v.Key)
}

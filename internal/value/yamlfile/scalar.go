package yamlfile

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/docket/docket/internal/text/duration"
	"github.com/docket/docket/pkg/affidavit"
)

// Text returns any scalar as it was written, so no, 007 and 1.10 stay what they are.
func (n *Node) Text() string {
	if !n.expect(n.isScalar(), "text") || n.kind == null {
		return ""
	}
	return n.text
}

// OneOf returns text that must be among the known words. The noun says what they are.
func OneOf[T ~string](n *Node, noun string, known ...T) T {
	word := T(n.Filled().Text())
	if !n.absent && !slices.Contains(known, word) {
		words := make([]string, len(known))
		for i := range known {
			words[i] = string(known[i])
		}
		n.Failf("unknown %s %.60q; use one of: %s", noun, word, strings.Join(words, ", "))
	}
	return word
}

// Bool returns true or false.
func (n *Node) Bool() bool {
	n.expect(n.kind == null || n.isBool(), "true or false")
	return strings.EqualFold(n.text, "true")
}

func (n *Node) isBool() bool {
	return n.kind == plain && slices.Contains([]string{"true", "True", "TRUE", "false", "False", "FALSE"}, n.text)
}

// Int returns a whole number.
func (n *Node) Int() int {
	number, err := strconv.Atoi(n.text)
	n.expect(n.kind == null || err == nil && jsonNumber.MatchString(n.text), "a whole number")
	return number
}

// Float returns a number.
func (n *Node) Float() float64 {
	number, err := strconv.ParseFloat(n.text, 64)
	n.expect(n.kind == null || err == nil && jsonNumber.MatchString(n.text), "a number, such as 0.5")
	return number
}

// Duration returns a length of time of at least a millisecond.
func (n *Node) Duration() time.Duration {
	d, err := duration.Parse(n.Text())
	if n.Given() && (err != nil || d < time.Millisecond) {
		n.Failf("%s must be a duration of at least 1ms, such as 90s, 10m, 72h or 30d, not %.60q", n.label, n.text)
		return 0
	}
	return d
}

var (
	jsonNumber = regexp.MustCompile(`^-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?$`)
	// yamlNumber is whatever else some version of YAML takes for a number.
	yamlNumber = regexp.MustCompile(`^[-+]?(0x[0-9a-fA-F_]+|0o[0-7_]+|0b[01_]+|\.(?i:inf|nan)|([0-9][0-9_]*\.?[0-9_]*|\.[0-9][0-9_]*)([eE][-+]?[0-9]+)?)$`)
)

// Value returns n as JSON. A number keeps every digit. A spelling that YAML
// readers disagree on, such as 007 or 1_000, is a mistake.
func (n *Node) Value() affidavit.Value {
	value, err := affidavit.ParseValue(n.appendJSON(nil))
	if err != nil {
		n.Failf("%s: %v", n.label, err)
	}
	return value
}

func (n *Node) appendJSON(dst []byte) []byte {
	switch {
	case n.kind == null:
		return append(dst, "null"...)
	case n.kind == list:
		dst = append(dst, '[')
		for i, item := range n.items {
			dst = item.appendJSON(separate(dst, i))
		}
		return append(dst, ']')
	case n.kind == mapping:
		dst = append(dst, '{')
		for i, m := range n.members {
			dst = append(separate(dst, i), affidavit.Text(m.key.text).String()...)
			dst = m.value.appendJSON(append(dst, ':'))
		}
		return append(dst, '}')
	case n.isBool(), n.kind == plain && jsonNumber.MatchString(n.text):
		return append(dst, strings.ToLower(n.text)...)
	case n.kind == plain && yamlNumber.MatchString(n.text):
		n.Failf("%.60s can be read in more than one way; write a number in plain decimal digits, or put quotes around text", n.text)
	}
	return append(dst, affidavit.Text(n.text).String()...)
}

func separate(dst []byte, index int) []byte {
	if index > 0 {
		return append(dst, ',')
	}
	return dst
}

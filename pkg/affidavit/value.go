package affidavit

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/docket/docket/internal/text/wire"
)

// MaxDepth is how deeply arrays and objects may nest inside one Value.
const MaxDepth = 32

// A Value is an immutable JSON value whose numbers keep the digits they were
// written with. The zero Value is null.
type Value struct {
	// text is compact, valid JSON with minimal escapes, or empty for null.
	text string
}

// A Type is one of JSON's six types.
type Type string

// The JSON types.
const (
	TypeNull    Type = "null"
	TypeBoolean Type = "boolean"
	TypeNumber  Type = "number"
	TypeString  Type = "string"
	TypeArray   Type = "array"
	TypeObject  Type = "object"
)

// ParseValue reads one JSON value. It refuses repeated keys, invalid UTF-8,
// nesting past MaxDepth and numbers past MaxDigits.
func ParseValue(data []byte) (Value, error) {
	compact := jsontext.Value(bytes.Clone(data))
	if err := compact.Format(); err != nil {
		return Value{}, errors.New(wire.Explain(err))
	}
	text := string(compact)
	if text == "null" {
		return Value{}, nil
	}
	if err := checkLimits(text); err != nil {
		return Value{}, err
	}
	return Value{text}, nil
}

// MustParseValue is ParseValue for literals in code. It panics on an error.
func MustParseValue(text string) Value {
	v, err := ParseValue([]byte(text))
	if err != nil {
		panic(fmt.Sprintf("affidavit: MustParseValue(%q): %v", text, err))
	}
	return v
}

// ValueOf converts any Go value that encodes as JSON.
func ValueOf(v any) (Value, error) {
	data, err := wire.Marshal(v)
	if err != nil {
		return Value{}, err
	}
	return ParseValue(data)
}

// Text returns s as a JSON string.
func Text(s string) Value {
	return Value{string(appendQuoted(nil, s))}
}

// Object returns members as a JSON object.
func Object(members map[string]Value) Value {
	size := len("{}")
	for name, member := range members {
		size += len(name) + len(`"":,`) + len(member.String())
	}
	var text strings.Builder
	text.Grow(size)
	text.WriteByte('{')
	quoted := make([]byte, 0, 64)
	for i, name := range slices.Sorted(maps.Keys(members)) {
		if i > 0 {
			text.WriteByte(',')
		}
		text.Write(append(appendQuoted(quoted, name), ':'))
		text.WriteString(members[name].String())
	}
	text.WriteByte('}')
	return Value{text.String()}
}

// Type reports which JSON type v has.
func (v Value) Type() Type {
	switch v.String()[0] {
	case 'n':
		return TypeNull
	case 't', 'f':
		return TypeBoolean
	case '"':
		return TypeString
	case '[':
		return TypeArray
	case '{':
		return TypeObject
	default:
		return TypeNumber
	}
}

// IsNull reports whether v is null.
func (v Value) IsNull() bool { return v.text == "" }

// IsBlank reports whether v is null or a string of white space. Zero, false,
// and an empty array or object are values.
func (v Value) IsBlank() bool {
	text, isString := v.Text()
	return v.IsNull() || isString && strings.TrimSpace(text) == ""
}

// Text returns the contents of a string, and false for any other type.
func (v Value) Text() (string, bool) {
	if v.Type() != TypeString {
		return "", false
	}
	return unquote(v.text), true
}

// Items yields the items of an array, and nothing for any other type.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if v.Type() != TypeArray {
			return
		}
		for item := range items(v.text) {
			if !yield(slice(item)) {
				return
			}
		}
	}
}

// Members yields the members of an object in order, and nothing for any other type.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if v.Type() != TypeObject {
			return
		}
		for name, member := range members(v.text) {
			if !yield(unquote(name), slice(member)) {
				return
			}
		}
	}
}

// Equal reports whether v and other have the same canonical form, as 1.0 and 1 do.
func (v Value) Equal(other Value) bool {
	return v == other || bytes.Equal(v.Canonical(), other.Canonical())
}

// Decode stores v in the Go value that into points to. To keep every digit of
// a number, decode it into a Value, a json.Number or an integer.
func (v Value) Decode(into any) error {
	return wire.Unmarshal([]byte(v.String()), into)
}

// String returns v as compact JSON.
func (v Value) String() string {
	if v.IsNull() {
		return "null"
	}
	return v.text
}

// MarshalJSON implements json.Marshaler.
func (v Value) MarshalJSON() ([]byte, error) { return []byte(v.String()), nil }

// MarshalJSONTo is MarshalJSON for an encoder that streams. It saves a copy of each value.
func (v Value) MarshalJSONTo(encoder *jsontext.Encoder) error {
	return encoder.WriteValue(append(encoder.AvailableBuffer(), v.String()...))
}

// UnmarshalJSON implements json.Unmarshaler, under the rules of ParseValue.
func (v *Value) UnmarshalJSON(data []byte) (err error) {
	if isPlainString(data) {
		v.text = string(data)
		return nil
	}
	*v, err = ParseValue(data)
	return err
}

// isPlainString spots the common value that needs no parsing.
func isPlainString(data []byte) bool {
	needsEscape := func(c byte) bool { return c < ' ' || c == '"' || c == '\\' }
	return len(data) > 1 && data[0] == '"' && data[len(data)-1] == '"' &&
		!slices.ContainsFunc(data[1:len(data)-1], needsEscape) && utf8.Valid(data)
}

// slice wraps a part of a Value that was checked as a whole.
func slice(text string) Value {
	if text == "null" {
		return Value{}
	}
	return Value{text}
}

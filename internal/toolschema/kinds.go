package toolschema

import (
	"strings"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/docket/docket/pkg/affidavit"
)

// Docket's own keywords. They say what a list of fields can say and JSON Schema cannot.
const (
	// FieldsKeyword marks a schema that was made from fields. In it, an argument that is null or "" has no value.
	FieldsKeyword = "x-docket-fields"
	// KindKeyword is one of the kinds below.
	KindKeyword = "x-docket-kind"
	// PatternKeyword is an RE2 expression that a string, or the digits of a number, must match.
	PatternKeyword = "x-docket-pattern"
)

// AnyObject is the schema of a tool that declares nothing about its arguments.
var AnyObject = affidavit.MustParseValue(`{"type": "object"}`)

// The values of KindKeyword.
const (
	KindDate  = "date"
	KindMoney = "money"
	KindJSON  = "json"
)

var kindWords = map[string]string{
	KindDate:  "a date such as 2026-08-03, or a time such as 2026-08-03T09:30:00-07:00",
	KindMoney: `money, such as {"amount": "40.00", "currency": "USD"}`,
}

// Kind is the value's KindKeyword, or "".
func (s Shape) Kind() string { return s.annotation(KindKeyword) }

// FromFields reports whether the schema has FieldsKeyword.
func (s Shape) FromFields() bool {
	return len(s.parts) > 0 && s.source.written[s.parts[0].Location].keywords[FieldsKeyword] == true
}

// A mustBe is what a value that breaks one of Docket's keywords should have been.
type mustBe string

func (m mustBe) Error() string { return "must be " + string(m) }

// ownCheck returns the check for Docket's keywords in a subschema.
func (v *validator) ownCheck(keywords map[string]any) (func(value any) error, error) {
	kind, _ := keywords[KindKeyword].(string)
	source, _ := keywords[PatternKeyword].(string)
	var expression jsonschema.Regexp
	if source != "" {
		var err error
		if expression, err = v.compilePattern(source); err != nil {
			return nil, err
		}
	}
	return func(value any) error {
		text, isText := value.(string)
		if !isText && expression != nil {
			text = string(encode(value).Canonical())
		}
		switch {
		case kind == KindDate && IsLocalTime(text):
			return mustBe("a time with its offset from UTC, which is missing, as in 2026-08-03T09:30:00-07:00 or 2026-08-03T16:30:00Z")
		case kind == KindDate && !IsDate(text), kind == KindMoney && !IsMoney(encode(value)):
			return mustBe(kindWords[kind])
		case expression != nil && !expression.MatchString(text):
			return mustBe("of the pattern " + clip(source))
		default:
			return nil
		}
	}, nil
}

// IsDate reports whether text is a day, or an RFC 3339 time with its offset.
func IsDate(text string) bool {
	_, asDate := time.Parse(time.DateOnly, text)
	_, asTime := time.Parse(time.RFC3339, text)
	return asDate == nil || asTime == nil
}

// IsMoney reports whether v is like {"amount": "40.00", "currency": "USD"}, and has no other member.
func IsMoney(v affidavit.Value) bool {
	parts := 0
	for name, member := range v.Members() {
		text, _ := member.Text()
		amount, err := affidavit.ParseValue([]byte(text))
		isAmount := err == nil && amount.Type() == affidavit.TypeNumber && strings.Trim(text, "-.0123456789") == ""
		isCurrency := len(text) == 3 && strings.Trim(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
		if parts++; (name != "amount" || !isAmount) && (name != "currency" || !isCurrency) {
			return false
		}
	}
	return parts == 2
}

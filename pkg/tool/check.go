package tool

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
)

// Check refuses a value that does not fit its field, item by item for a list.
// The refusal names the field and never repeats the value.
func Check(spec docket.FieldSpec, value affidavit.Value) error {
	if !spec.List {
		if want := misfit(spec, value); want != "" {
			return docket.Refuse(docket.ErrInvalidField, "field %q must be %s", spec.Name, want)
		}
		return nil
	}
	if value.Type() != affidavit.TypeArray {
		return docket.Refuse(docket.ErrInvalidField, "field %q must be a list", spec.Name)
	}
	place := 0
	for item := range value.Items() {
		place++
		if want := misfit(spec, item); want != "" {
			return docket.Refuse(docket.ErrInvalidField, "item %d of field %q must be %s", place, spec.Name, want)
		}
	}
	return nil
}

// misfit returns what value should have been, or "" if it fits.
func misfit(spec docket.FieldSpec, value affidavit.Value) string {
	if want := wrongKind(spec.Kind, value); want != "" {
		return want
	}
	if spec.AllowedValues != nil && !slices.ContainsFunc(spec.AllowedValues, value.Equal) {
		allowed := make([]string, len(spec.AllowedValues))
		for i, v := range spec.AllowedValues {
			allowed[i] = v.String()
		}
		return "one of " + strings.Join(allowed, ", ")
	}
	if spec.Pattern != "" && !matches(spec.Pattern, value) {
		return fmt.Sprintf("of the pattern %s", spec.Pattern)
	}
	return ""
}

func wrongKind(kind docket.FieldKind, value affidavit.Value) string {
	switch is := value.Type(); {
	case kind == docket.KindText && is != affidavit.TypeString:
		return "text"
	case kind == docket.KindNumber && is != affidavit.TypeNumber:
		return "a number"
	case kind == docket.KindBoolean && is != affidavit.TypeBoolean:
		return "true or false"
	case kind == docket.KindDate && !isDate(value):
		return "a date such as 2026-08-03, or an RFC 3339 time"
	case kind == docket.KindMoney && !isMoney(value):
		return `money, such as {"amount": "40.00", "currency": "USD"}`
	default:
		return ""
	}
}

func isDate(value affidavit.Value) bool {
	text, _ := value.Text()
	_, asDate := time.Parse(time.DateOnly, text)
	_, asTime := time.Parse(time.RFC3339, text)
	return asDate == nil || asTime == nil
}

var moneyParts = map[string]*regexp.Regexp{
	"amount":   regexp.MustCompile(`^-?(0|[1-9][0-9]*)(\.[0-9]+)?$`),
	"currency": regexp.MustCompile(`^[A-Z]{3}$`),
}

func isMoney(value affidavit.Value) bool {
	parts := 0
	for name, member := range value.Members() {
		text, _ := member.Text()
		if shape := moneyParts[name]; shape == nil || !shape.MatchString(text) {
			return false
		}
		if _, err := affidavit.ParseValue([]byte(text)); name == "amount" && err != nil {
			return false // It has too many digits.
		}
		parts++
	}
	return parts == len(moneyParts)
}

// patterns caches by source, because a stored entry brings its own. They all come from a config.
var patterns sync.Map

func matches(pattern string, value affidavit.Value) bool {
	compiled, ok := patterns.Load(pattern)
	if !ok {
		var err error
		if compiled, err = regexp.Compile(pattern); err != nil {
			return false
		}
		patterns.Store(pattern, compiled)
	}
	text, isString := value.Text()
	if !isString {
		text = string(value.Canonical())
	}
	return compiled.(*regexp.Regexp).MatchString(text)
}

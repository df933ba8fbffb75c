// Package typed reads the values that people type in flags, by the schema of
// the place where each goes. What has two readings is refused, with the remedy.
package typed

import (
	"fmt"
	"slices"
	"strings"

	"github.com/docket/docket/internal/toolschema"
	"github.com/docket/docket/pkg/affidavit"
)

// A Slot is the place that a value is typed for.
type Slot struct {
	Shape toolschema.Shape
	// Held is the value that is there now, if any.
	Held affidavit.Value
	// Currency is the code of the currency that the place is in, if that is known.
	Currency string
	// DecimalComma means that the person's language writes 1.000 for a thousand.
	DecimalComma bool
	isCurrency   bool
	// losesCurrency means that the place is an amount whose currency another edit leaves out or clears.
	losesCurrency bool
}

var booleans = map[string]string{"true": "true", "yes": "true", "false": "false", "no": "false"}

// Read returns the value that text stands for, so that 007 stays text and a number keeps its digits.
func (s Slot) Read(text string) (affidavit.Value, error) {
	if i := slices.IndexFunc(s.Shape.Choices(), func(choice affidavit.Value) bool { return choice.String() == text }); i >= 0 {
		return s.Shape.Choices()[i], nil
	}
	value, err := affidavit.ParseValue([]byte(text))
	looksLikeJSON := strings.IndexAny(strings.TrimSpace(text), "{[") == 0
	switch want := s.wanted(); {
	case want == affidavit.TypeString || s.Shape.IsChoice():
		return affidavit.Text(text), nil
	case s.Shape.Kind() == toolschema.KindMoney && !looksLikeJSON && text != "null":
		return s.money(text)
	case err == nil && (want != "" || s.Shape.Types().Allow(value.Type())):
		return value, nil
	case want == affidavit.TypeNumber:
		return s.number(text)
	case want == affidavit.TypeBoolean && booleans[strings.ToLower(strings.TrimSpace(text))] != "":
		return affidavit.ParseValue([]byte(booleans[strings.ToLower(strings.TrimSpace(text))]))
	case want == affidavit.TypeBoolean:
		return value, fmt.Errorf("%.60q is not true or false", text)
	case want == affidavit.TypeArray && !looksLikeJSON:
		return value, fmt.Errorf(`%.60q is not a JSON list, such as ["a", "b"]`, text)
	case err != nil && (want != "" || looksLikeJSON || s.Shape.Kind() == toolschema.KindJSON):
		return value, fmt.Errorf("%.60q cannot be read: %w", text, err)
	default:
		return affidavit.Text(text), nil
	}
}

// wanted returns the type that the schema asks for, or else that of the value which is there, or "".
func (s Slot) wanted() affidavit.Type {
	if sole := s.Shape.Types().Sole(); sole != "" || s.Held.IsNull() || s.Shape.Kind() == toolschema.KindJSON {
		return sole
	}
	return s.Held.Type()
}

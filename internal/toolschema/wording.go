package toolschema

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
)

var typeWords = map[string]string{
	"null": "null", "boolean": "true or false", "integer": "a whole number", "number": "a number",
	"string": "a string", "array": "an array", "object": "an object",
}

// word says what one keyword asks for. It takes nothing from the value but its type and size.
func (e *explainer) word(err *jsonschema.ValidationError) Fault {
	var fault Fault
	switch k := err.ErrorKind.(type) {
	case *kind.Type:
		if own, _ := e.written[err.SchemaURL].keywords[KindKeyword].(string); kindWords[own] != "" {
			return Fault{Remedy: mustBe(kindWords[own]).Error()}
		}
		for _, name := range k.Want {
			fault.wanted, fault.wrongType = append(fault.wanted, typeWords[name]), true
		}
	case *kind.Const:
		fault.wanted = []string{encode(k.Want).String()}
	case *kind.Enum:
		fault.wanted = make([]string, len(k.Want))
		for i, choice := range k.Want[:min(len(k.Want), maxListed)] {
			fault.wanted[i] = encode(choice).String()
		}
		e.explained += len(k.Want) / maxListed
	case *kind.Pattern:
		format, _ := e.written[err.SchemaURL].keywords["format"].(string)
		return Fault{Remedy: wordPattern(k, format)}
	default:
		return Fault{Remedy: wordLimit(k)}
	}
	fault.Remedy = "must be " + listed(fault.wanted, "or")
	return fault
}

func wordPattern(k *kind.Pattern, format string) string {
	remedy := "must match the pattern " + clip(k.Want)
	switch {
	case format == "date-time" && IsLocalTime(k.Got):
		return "has no offset from UTC, such as Z, and " + remedy
	case format != "":
		return fmt.Sprintf("must be in the format %.60s, and %s", format, remedy)
	default:
		return remedy
	}
}

// IsLocalTime reports whether text is a date with a time, but no offset from UTC.
func IsLocalTime(text string) bool {
	return slices.ContainsFunc([]string{"2006-01-02T15:04:05", "2006-01-02T15:04", time.DateTime, "2006-01-02 15:04"}, func(layout string) bool {
		_, err := time.Parse(layout, text)
		return err == nil
	})
}

func wordLimit(keyword jsonschema.ErrorKind) string {
	switch k := keyword.(type) {
	case *kind.Minimum:
		return "must be at least " + decimal(k.Want)
	case *kind.Maximum:
		return "must be at most " + decimal(k.Want)
	case *kind.ExclusiveMinimum:
		return "must be more than " + decimal(k.Want)
	case *kind.ExclusiveMaximum:
		return "must be less than " + decimal(k.Want)
	case *kind.MultipleOf:
		return "must be a multiple of " + decimal(k.Want)
	case *kind.MinLength:
		return "must have at least " + counted(k.Want, "character")
	case *kind.MaxLength:
		return "must have at most " + counted(k.Want, "character")
	case *kind.MinItems:
		return "must have at least " + counted(k.Want, "item")
	case *kind.MaxItems:
		return "must have at most " + counted(k.Want, "item")
	case *kind.MinProperties:
		return "must have at least " + counted(k.Want, "key")
	case *kind.MaxProperties:
		return "must have at most " + counted(k.Want, "key")
	case *kind.AdditionalItems:
		return "must lose its last " + counted(k.Count, "item")
	case *kind.UniqueItems:
		return fmt.Sprintf("must not repeat an item, as %d and %d do", k.Duplicates[0], k.Duplicates[1])
	case *kind.Contains:
		return `must have an item that fits the schema's "contains"`
	case *kind.MinContains:
		return fmt.Sprintf(`must have at least %s to fit the schema's "contains"`, counted(k.Want, "item"))
	case *kind.MaxContains:
		return fmt.Sprintf(`must have at most %s to fit the schema's "contains"`, counted(k.Want, "item"))
	case *kind.FalseSchema:
		return "must be left out"
	case *kind.Not:
		return `must not fit the schema's "not"`
	case *kind.RefCycle:
		return endless
	case *kind.Format:
		if own, ok := errors.AsType[mustBe](k.Err); ok {
			return own.Error()
		}
		// Only the keywords of a schema are held to a format, so no call's value is in this error.
		return fmt.Sprintf("must be a valid %s: %.200v", k.Want, k.Err)
	default:
		return fmt.Sprintf("must fit the schema's %q", k.KeywordPath())
	}
}

func decimal(r *big.Rat) string {
	places, _ := r.FloatPrec()
	return r.FloatString(places)
}

func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

// knownNames helps a model that misspelt a key.
func (e *explainer) knownNames(location string) string {
	properties, _ := e.written[location].keywords["properties"].(map[string]any)
	if len(properties) == 0 {
		return ""
	}
	e.explained += len(properties) / 10
	return " (the keys there are " + listed(slices.Sorted(maps.Keys(properties)), "and") + ")"
}

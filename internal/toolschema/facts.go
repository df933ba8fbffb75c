package toolschema

import (
	"slices"

	"github.com/docket/docket/pkg/affidavit"
)

// A subschema is what was written in one part of a schema.
type subschema struct {
	keywords    map[string]any
	choices     []affidavit.Value
	choiceTypes Types
	byDefault   *affidavit.Value
}

func newSubschema(keywords map[string]any) subschema {
	s := subschema{keywords: keywords}
	choices, _ := keywords["enum"].([]any)
	if only, found := keywords["const"]; found {
		choices = []any{only}
	}
	for _, choice := range choices {
		value := encode(choice)
		if s.choices = append(s.choices, value); !slices.Contains(s.choiceTypes, value.Type()) {
			s.choiceTypes = append(s.choiceTypes, value.Type())
		}
	}
	if value, found := keywords["default"]; found {
		s.byDefault = new(encode(value))
	}
	return s
}

// IsChoice reports whether the value, unless it is null, must be one that an enum or a const names.
func (s Shape) IsChoice() bool {
	named := false
	for _, part := range s.parts {
		if s.source.written[part.Location].choices != nil {
			named = true
		} else if part.Types != nil && !slices.Equal(part.Types.ToStrings(), []string{"null"}) {
			return false
		}
	}
	return named && !s.loose
}

// Choices returns the values that a choice may be, and nil for anything else.
func (s Shape) Choices() (choices []affidavit.Value) {
	if !s.IsChoice() {
		return nil
	}
	seen := map[affidavit.Value]bool{}
	for _, part := range s.parts {
		for _, choice := range s.source.written[part.Location].choices {
			if !seen[choice] {
				choices, seen[choice] = append(choices, choice), true
			}
		}
	}
	return choices
}

// Default returns the value that the tool takes when none is given.
func (s Shape) Default() (affidavit.Value, bool) {
	for _, part := range s.parts {
		if value := s.source.written[part.Location].byDefault; value != nil {
			return *value, true
		}
	}
	return affidavit.Value{}, false
}

// Title is the value's own title. That of a type it refers to would be the same for "from" and "to".
func (s Shape) Title() string {
	s.parts = s.parts[:min(len(s.parts), 1)]
	return s.annotation("title")
}

// Description says what the value is for.
func (s Shape) Description() string { return s.annotation("description") }

// Format is the name of the value's format, such as date-time.
func (s Shape) Format() string { return s.annotation("format") }

func (s Shape) annotation(keyword string) string {
	for _, part := range s.parts {
		if text, _ := s.source.written[part.Location].keywords[keyword].(string); text != "" {
			return text
		}
	}
	return ""
}

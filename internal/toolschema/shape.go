package toolschema

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/docket/docket/pkg/affidavit"
)

// maxShapeParts bounds what is read to describe one value. Past it, the value may be anything.
const maxShapeParts = 256

// A Shape describes the values that may stand in one place, with references
// followed and unions merged. The zero Shape describes any value.
type Shape struct {
	source *validator
	// parts are the subschemas that may apply there.
	parts []*jsonschema.Schema
	// loose means that one form of the value has no bounds.
	loose bool
}

func (v *validator) shapeOf(forms ...*jsonschema.Schema) Shape {
	s := Shape{source: v}
	for _, form := range forms {
		s.add(form, true)
	}
	return s
}

// add takes in a subschema. A form stands for the whole value, and any other part only narrows it.
func (s *Shape) add(part *jsonschema.Schema, isForm bool) {
	if part == nil || slices.Contains(s.parts, part) || part.Bool != nil && !*part.Bool {
		return
	}
	if len(s.parts) == maxShapeParts {
		s.loose = true
		return
	}
	s.parts = append(s.parts, part)
	open := isForm && part.Types == nil
	isBare := part.Ref == nil && len(part.AllOf)+len(part.AnyOf)+len(part.OneOf) == 0 && part.Properties == nil
	s.loose = s.loose || open && isBare
	s.add(part.Ref, open)
	for _, narrower := range part.AllOf {
		s.add(narrower, open && len(part.AllOf) == 1 && narrower.Location != "")
	}
	for _, form := range slices.Concat(part.AnyOf, part.OneOf) {
		s.add(form, open)
	}
	s.add(part.Then, false)
	s.add(part.Else, false)
}

// Member describes the member of an object that has this name.
func (s Shape) Member(name string) Shape {
	var declared, others []*jsonschema.Schema
	for _, part := range s.parts {
		if member := part.Properties[name]; member != nil {
			declared = append(declared, member)
		} else if member, ok := part.AdditionalProperties.(*jsonschema.Schema); ok && part.PatternProperties == nil {
			others = append(others, member)
		}
	}
	if declared == nil {
		declared = others
	}
	return s.source.shapeOf(declared...)
}

// Item describes any item of a list or a tuple.
func (s Shape) Item() Shape {
	var forms []*jsonschema.Schema
	for _, part := range s.parts {
		tuple, _ := part.Items.([]*jsonschema.Schema)
		each, _ := part.Items.(*jsonschema.Schema)
		rest, _ := part.AdditionalItems.(*jsonschema.Schema)
		forms = append(append(append(forms, part.PrefixItems...), tuple...), each, rest, part.Items2020)
	}
	return s.source.shapeOf(forms...)
}

// Child describes what one token of a JSON Pointer leads to. A * or a ? stands for any item or member.
func (s Shape) Child(token string) Shape {
	if isIndex(token) && !s.Declares(token) && slices.Contains(s.Types(), affidavit.TypeArray) {
		return s.Item()
	}
	return s.Member(token)
}

// MayHave reports whether a JSON Pointer could lead anywhere. A * in it stands for any item or member.
func (s Shape) MayHave(at string) bool {
	for token := range jsontext.Pointer(at).Tokens() {
		if !s.mayHold(token) {
			return false
		}
		s = s.Child(token)
	}
	return true
}

// mayHold reports whether a token of a JSON Pointer could lead anywhere.
func (s Shape) mayHold(token string) bool {
	types := s.Types()
	return types.Allow(affidavit.TypeArray) && isIndex(token) ||
		types.Allow(affidavit.TypeObject) && (token == "*" || s.Declares(token) || s.TakesAnyName())
}

func isIndex(token string) bool { return strings.Trim(token, "0123456789*?") == "" }

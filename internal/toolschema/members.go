package toolschema

import (
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/docket/docket/internal/value/pointer"
)

// Members returns the names that an object declares, in the schema's order.
func (s Shape) Members() (names []string) {
	seen := map[string]bool{}
	for _, part := range s.parts {
		if len(part.Properties) == 0 {
			continue
		}
		written, _ := pointer.Get(s.source.document, pointerOf(part)+"/properties")
		var inOrder []string
		for name := range written.Members() {
			inOrder = append(inOrder, name)
		}
		for _, name := range append(inOrder, slices.Sorted(maps.Keys(part.Properties))...) {
			if part.Properties[name] != nil && !seen[name] {
				names, seen[name] = append(names, name), true
			}
		}
	}
	return names
}

// pointerOf returns where in the document a subschema was written.
func pointerOf(part *jsonschema.Schema) string {
	_, fragment, _ := strings.Cut(part.Location, "#")
	at, _ := url.PathUnescape(fragment)
	return at
}

// Declares reports whether the schema names this member.
func (s Shape) Declares(name string) bool {
	return slices.ContainsFunc(s.parts, func(part *jsonschema.Schema) bool { return part.Properties[name] != nil })
}

// Invites reports whether the schema says that it takes a member of this name without declaring it:
// by additionalProperties, or by patternProperties. anything means that it sets no bounds on that member.
func (s Shape) Invites(name string) (invited, anything bool) {
	for _, part := range s.parts {
		for pattern := range part.PatternProperties {
			// The validator's own matcher is metered, and so belongs to one call at a time.
			if matched, _ := regexp.MatchString(pattern.String(), name); matched {
				return true, true
			}
		}
		invited = invited || part.AdditionalProperties != nil && part.AdditionalProperties != false
		anything = anything || part.AdditionalProperties == true
	}
	return invited, anything
}

// MayBeGiven reports whether an object with a member of this name could fit the schema.
func (s Shape) MayBeGiven(name string) bool {
	invited, _ := s.Invites(name)
	return invited || s.Declares(name) || !slices.ContainsFunc(s.parts, func(part *jsonschema.Schema) bool { return part.AdditionalProperties == false })
}

// TakesAnyName reports whether an object is meant to hold members that are not declared: it
// says so, or it declares none. Saying nothing of other members allows them, but does not invite them.
func (s Shape) TakesAnyName() bool {
	declares := false
	for _, part := range s.parts {
		if part.PatternProperties != nil || part.AdditionalProperties != nil && part.AdditionalProperties != false {
			return true
		}
		declares = declares || len(part.Properties) > 0 || part.AdditionalProperties == false
	}
	return s.loose || !declares
}

// Requires reports whether every form of an object must have this member.
func (s Shape) Requires(name string) bool {
	certain := s.parts[:min(len(s.parts), 1):min(len(s.parts), 1)]
	for i := 0; i < min(len(certain), maxShapeParts); i++ {
		part := certain[i]
		if slices.Contains(part.Required, name) {
			return true
		}
		if certain = append(certain, part.AllOf...); part.Ref != nil {
			certain = append(certain, part.Ref)
		}
	}
	return false
}

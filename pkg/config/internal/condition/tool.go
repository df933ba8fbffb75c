package condition

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/docket/docket/internal/toolschema"
	"github.com/docket/docket/pkg/api"
)

// A Tool is what an expression may know of a tool.
type Tool struct {
	Name string
	// Shape describes the arguments.
	Shape toolschema.Shape
	// Deletes means that Docket adds the field "deleted".
	Deletes bool
	// Sensitive are JSON Pointers, in which * stands for any item or member.
	Sensitive []string
}

func (t Tool) hasField(name string) bool {
	return t.Deletes && name == api.DeletedField || t.Shape.Declares(name) || t.Shape.TakesAnyName()
}

// Has reports whether a call could hold what a JSON Pointer names.
func (t Tool) Has(at string) bool {
	return t.Shape.MayHave(at) || t.Deletes && at == "/"+api.DeletedField
}

// Hides reports whether what a JSON Pointer names is sensitive, or is inside something that is.
func (t Tool) Hides(at string) bool { return t.hides(tokens(at)) }

func (t Tool) hides(path []string) bool {
	return slices.ContainsFunc(t.Sensitive, func(pattern string) bool { return covers(tokens(pattern), path) })
}

func (t Tool) shapeAt(path []string) toolschema.Shape {
	shape := t.Shape
	for _, token := range path {
		shape = shape.Child(token)
	}
	return shape
}

// covers reports whether path is at or below a pattern, in which anyToken matches any token.
func covers(pattern, path []string) bool {
	return len(pattern) <= len(path) &&
		slices.EqualFunc(pattern, path[:len(pattern)], func(want, token string) bool { return want == anyToken || want == token })
}

func tokens(p string) []string { return slices.Collect(jsontext.Pointer(p).Tokens()) }

// Package toolschema compiles the JSON Schema of a tool's arguments, checks calls
// against it, and describes the values that it takes. A filing may bring its own
// schema, so the cost of each step is bounded, and nothing is ever loaded.
package toolschema

import (
	"encoding/json"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/docket/docket/pkg/affidavit"
)

// A Schema is a compiled schema of an object. It is safe for concurrent use.
type Schema struct {
	document affidavit.Value
	root     Shape
	names    []string
	// idle holds validators that no call is using. Each has a meter of its own.
	idle sync.Pool
}

// Compile checks a schema. Its error is Faults, whose pointers are into the document.
func Compile(document affidavit.Value) (*Schema, error) {
	v, faults := newValidator(document)
	if faults != nil {
		return nil, faults
	}
	s := &Schema{document: document, root: v.shapeOf(v.root)}
	if !s.root.Types().Allow(affidavit.TypeObject) {
		return nil, Faults{{Remedy: "must describe an object, since a tool's arguments have names"}}
	}
	s.names = s.root.Members()
	s.idle.Put(v)
	return s, nil
}

// Root describes the arguments as a whole.
func (s *Schema) Root() Shape { return s.root }

// Names returns the arguments that are declared, in the order in which they were written.
func (s *Schema) Names() []string { return slices.Clip(s.names) }

// Check returns all that is wrong with args, or nil. No fault repeats a value.
func (s *Schema) Check(args affidavit.Value) Faults { return s.check(decode(args)) }

// CheckMembers is Check for the object that has these members.
func (s *Schema) CheckMembers(members map[string]affidavit.Value) Faults {
	return s.check(decodeMembers(maps.All(members)))
}

func (s *Schema) check(args any) Faults {
	v, ok := s.idle.Get().(*validator)
	if !ok {
		var faults Faults
		if v, faults = newValidator(s.document); faults != nil {
			return Faults{{Remedy: tooCostly}} // It compiled before, so it can only have run out of time.
		}
	}
	defer s.idle.Put(v)
	return v.check(args)
}

// decode gives a value the form that the library takes, in which a number keeps its digits.
func decode(v affidavit.Value) any {
	// Arguments are mostly an object of strings, which need no second parser.
	if text, isText := v.Text(); isText {
		return text
	}
	if v.Type() == affidavit.TypeObject {
		return decodeMembers(v.Members())
	}
	decoded, _ := jsonschema.UnmarshalJSON(strings.NewReader(v.String())) // A Value is valid JSON.
	return decoded
}

func decodeMembers(members iter.Seq2[string, affidavit.Value]) map[string]any {
	decoded := map[string]any{}
	for name, member := range members {
		decoded[name] = decode(member)
	}
	return decoded
}

func encode(decoded any) affidavit.Value {
	// It is part of what was a Value, so neither step can fail.
	text, _ := json.Marshal(decoded)
	v, _ := affidavit.ParseValue(text)
	return v
}

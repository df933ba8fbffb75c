package toolschema

import (
	"errors"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

const (
	// maxSteps bounds the memory of a check as well as its time, since each step may leave a fault.
	maxSteps = 250_000
	// maxTime catches what steps do not measure, such as patterns and uniqueItems.
	maxTime = 2 * time.Second

	tooCostly = "would take too long to check against the schema; send less in one call"
)

var errExhausted = errors.New("the schema is too costly")

// A meter ends a check that goes on too long. A few lines of references can ask for billions of steps.
type meter struct {
	steps     int
	deadline  time.Time
	exhausted bool
}

func (m *meter) start() { *m = meter{deadline: time.Now().Add(maxTime)} }

func (m *meter) spend(steps int) error {
	m.steps += steps
	if m.exhausted = m.exhausted || m.steps > maxSteps || time.Until(m.deadline) < 0; m.exhausted {
		return errExhausted
	}
	return nil
}

// attach puts the meter in the place of the subschema's format, which is the one
// hook that the library calls before it descends. So a format only annotates.
func (m *meter) attach(part *jsonschema.Schema, ownCheck func(any) error) {
	if part.Enum != nil || part.Const != nil {
		// These are checked before the format, so they move to where the meter comes first.
		part.AllOf = append(part.AllOf, &jsonschema.Schema{DraftVersion: part.DraftVersion, Enum: part.Enum, Const: part.Const})
		part.Enum, part.Const = nil, nil
	}
	breadth := 1 + len(part.AllOf) + len(part.AnyOf) + len(part.OneOf) + len(part.Required)/8 +
		len(part.Dependencies) + len(part.DependentRequired) + len(part.DependentSchemas)
	part.Format = &jsonschema.Format{Validate: func(value any) error {
		if err := ownCheck(value); err != nil {
			return err
		}
		switch value := value.(type) {
		case []any:
			return m.spend(breadth + len(value))
		case map[string]any:
			return m.spend(breadth + len(value)*(1+len(part.PatternProperties)))
		default:
			return m.spend(breadth)
		}
	}}
}

func (v *validator) check(args any) Faults {
	v.start()
	invalid, _ := errors.AsType[*jsonschema.ValidationError](v.root.Validate(args))
	switch {
	case v.exhausted:
		// Under "not" or "anyOf", a check that was cut short can look like a pass.
		return Faults{{Remedy: tooCostly}}
	case invalid != nil:
		return v.explain(invalid)
	default:
		return nil
	}
}

package toolschema

import (
	"fmt"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/docket/docket/internal/value/pointer"
)

// maxExplained bounds the work of wording, which for a long enum is far more than that of checking.
const maxExplained = 5000

// An explainer flattens the library's tree of errors into faults.
type explainer struct {
	*validator
	explained int
}

func (v *validator) explain(err *jsonschema.ValidationError) Faults {
	e := &explainer{validator: v}
	faults := e.faults(err).inOrder()
	if e.explained > maxExplained {
		faults = append(faults, Fault{Remedy: "may have more faults than these"})
	}
	return faults
}

func (e *explainer) faults(err *jsonschema.ValidationError) (faults Faults) {
	if e.explained++; e.explained > maxExplained {
		return nil
	}
	at := ""
	for _, token := range err.InstanceLocation {
		at = pointer.To(at, clip(token))
	}
	each := func(names []string, remedy string) Faults {
		for _, name := range names[:min(len(names), maxExplained-e.explained+1)] {
			faults = append(faults, Fault{Pointer: pointer.To(at, clip(name)), Remedy: remedy})
		}
		e.explained += len(faults)
		return faults
	}
	switch k := err.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.AllOf, *kind.Reference:
		for _, cause := range err.Causes {
			faults = append(faults, e.faults(cause)...)
		}
		return faults
	case *kind.AnyOf, *kind.OneOf:
		if len(err.Causes) == 0 {
			return Faults{{Pointer: at, Remedy: "must fit only one of its forms, but fits several"}}
		}
		return e.union(at, err.Causes)
	case *kind.Required:
		return each(k.Missing, "is required")
	case *kind.Dependency:
		return each(k.Missing, fmt.Sprintf("is required when %.60q is given", k.Prop))
	case *kind.DependentRequired:
		return each(k.Missing, fmt.Sprintf("is required when %.60q is given", k.Prop))
	case *kind.AdditionalProperties:
		return each(k.Properties, "is unknown and must be left out"+e.knownNames(err.SchemaURL))
	case *kind.PropertyNames:
		// The library lets later steps overwrite this error's location, so only the name is sure.
		why := e.faults(&jsonschema.ValidationError{ErrorKind: &kind.Group{}, Causes: err.Causes})
		return Faults{{Remedy: fmt.Sprintf("must not have the key %.60q, since %s", k.Property, why.Describe("a key there"))}}
	default:
		fault := e.word(err)
		fault.Pointer = at
		return Faults{fault}
	}
}

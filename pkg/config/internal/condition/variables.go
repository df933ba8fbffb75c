package condition

import (
	"errors"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
)

func sharedVariables() []cel.EnvOption {
	return []cel.EnvOption{
		cel.Variable("tool", cel.StringType),
		cel.Variable("userId", cel.StringType),
		cel.Variable("entityId", cel.StringType),
		cel.Variable("populatedConfidence", cel.DoubleType),
		cel.Variable("emptyFieldCount", cel.DoubleType),
	}
}

// An activation gives CEL a subject's variables as it asks for them.
type activation struct {
	subject *docket.Subject
	// converted spares a loop from parsing the same field on each pass.
	converted map[*types.FieldType]ref.Val
}

func (*activation) Parent() cel.Activation { return nil }

func (a *activation) ResolveName(name string) (any, bool) {
	switch sworn := a.subject.Affidavit; name {
	case "tool":
		return a.subject.ToolName, true
	case "userId":
		return a.subject.UserID, true
	case "entityId":
		if sworn.EntityID == nil {
			return "", true
		}
		return *sworn.EntityID, true
	case "populatedConfidence":
		if sworn.PopulatedConfidence == nil {
			return nil, false
		}
		return *sworn.PopulatedConfidence, true
	case "emptyFieldCount":
		return float64(sworn.EmptyFieldCount), true
	default:
		_, isView := views[name]
		return a, isView
	}
}

// A view is a variable with a member for each field. Members are read one at a
// time, so a large field costs nothing to a condition that ignores it.
type view struct {
	has    func(s *docket.Subject, field string) bool
	typeOf func(docket.FieldSpec) *cel.Type
	read   func(*docket.Subject, docket.FieldSpec) (any, error)
}

var views = map[string]view{
	"value": {isSworn, typeOf, func(s *docket.Subject, spec docket.FieldSpec) (any, error) {
		return fieldValue(spec, s.Affidavit.Field(spec.Name).Value)
	}},
	"previous": {hasPrevious, typeOf, func(s *docket.Subject, spec docket.FieldSpec) (any, error) {
		return fieldValue(spec, previous(s, spec.Name))
	}},
	"source": {isSworn, always(cel.StringType), func(s *docket.Subject, spec docket.FieldSpec) (any, error) {
		return string(s.Affidavit.Field(spec.Name).Source()), nil
	}},
	"confidence": {isSworn, always(cel.DoubleType), func(s *docket.Subject, spec docket.FieldSpec) (any, error) {
		return s.Affidavit.Field(spec.Name).Provenance.Current.Confidence, nil
	}},
}

var errAbsent = errors.New("the field is absent or Empty")

func (v view) field(spec docket.FieldSpec) *types.FieldType {
	field := &types.FieldType{Type: v.typeOf(spec)}
	field.IsSet = func(target any) bool {
		a, ok := target.(*activation)
		return ok && v.has(a.subject, spec.Name)
	}
	field.GetFrom = func(target any) (any, error) {
		if !field.IsSet(target) {
			return nil, errAbsent
		}
		a := target.(*activation)
		if a.converted[field] == nil {
			value, err := v.read(a.subject, spec)
			if err != nil {
				value = types.WrapErr(err)
			}
			a.converted[field] = types.DefaultTypeAdapter.NativeToValue(value)
		}
		return a.converted[field], nil
	}
	return field
}

func always(t *cel.Type) func(docket.FieldSpec) *cel.Type {
	return func(docket.FieldSpec) *cel.Type { return t }
}

func isSworn(s *docket.Subject, name string) bool {
	field := s.Affidavit.Field(name)
	return field != nil && field.Source() != affidavit.Empty
}

func hasPrevious(s *docket.Subject, name string) bool { return !previous(s, name).IsNull() }

func previous(s *docket.Subject, name string) affidavit.Value {
	if field := s.Affidavit.Field(name); field != nil {
		return field.PreviousValue
	}
	return s.Untouched[name]
}

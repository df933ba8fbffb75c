package condition

import (
	"cmp"
	"errors"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"

	"github.com/docket/docket/internal/toolschema"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/trace"
)

// The views that other files know by name.
const (
	valueVariable    = "value"
	previousVariable = "previous"
	sourceVariable   = "source"
	originVariable   = "origin"
	recordVariable   = "record"
)

// A view is a variable with a member for each field. Members are read one at a
// time, so a large field costs nothing to a condition that ignores it.
type view struct {
	has  func(s *docket.Subject, field string) bool
	read func(*docket.Subject, field) any
	// celType gives a member's type from its field's. If it is nil, they are the same.
	celType func(*cel.Type) *cel.Type
	// extra is a member that is no field.
	extra string
}

var views = map[string]view{
	valueVariable: {has: isSworn, read: func(s *docket.Subject, f field) any {
		return f.convert(s.Affidavit.Field(f.name).Value)
	}},
	previousVariable: {has: hasPrevious, read: func(s *docket.Subject, f field) any {
		return f.convert(previous(s, f.name))
	}},
	sourceVariable: {has: isSworn, celType: always(cel.StringType), read: func(s *docket.Subject, f field) any {
		return string(s.Affidavit.Field(f.name).Source())
	}},
	"confidence": {has: isSworn, celType: always(cel.DoubleType), read: func(s *docket.Subject, f field) any {
		return s.Affidavit.Field(f.name).Provenance.Current.Confidence
	}},
	originVariable: {has: hasOrigin, celType: always(cel.StringType), extra: trace.EntityID, read: func(s *docket.Subject, f field) any {
		if origin := origin(s, f.name); origin != "" {
			return string(origin)
		}
		return types.NewErr("the value was not traced")
	}},
	recordVariable: {has: hasRecord, celType: typeOfRecord, extra: trace.EntityID, read: func(s *docket.Subject, f field) any {
		return recordsOf(s, f.name)
	}},
}

func always(t *cel.Type) func(*cel.Type) *cel.Type { return func(*cel.Type) *cel.Type { return t } }

func typeOfRecord(id *cel.Type) *cel.Type {
	switch id.Kind() {
	case types.ListKind:
		return cel.ListType(valuesType)
	case types.DynKind:
		return cel.DynType
	default:
		return valuesType
	}
}

func hasRecord(s *docket.Subject, name string) bool {
	return errorIn(recordsOf(s, name)) != errNoRecord
}

var errNoRecord = types.NewErr("the id has no record").(*types.Err)

// recordsOf returns the values of an id's record, or a list of them for a list of ids.
func recordsOf(s *docket.Subject, name string) any {
	valuesAt := func(at string) any {
		if record := s.Trace[at].Record; record != nil {
			return convert(toolschema.Shape{}, record.Values)
		}
		return errNoRecord
	}
	switch field, at := s.Affidavit.Field(name), pointer.To("", name); {
	case field == nil && name == trace.EntityID:
		return valuesAt(trace.EntityID)
	case field == nil || field.Value.Type() != affidavit.TypeArray:
		return valuesAt(at)
	default:
		records := []any{}
		for index := range pointer.Children(field.Value) {
			records = append(records, valuesAt(pointer.To(at, index)))
		}
		return records
	}
}

var errAbsent = errors.New("the field is absent or Empty")

func (v view) member(variable string, f field) *types.FieldType {
	isSet := func(target any) bool {
		a, ok := target.(*activation)
		return ok && v.has(a.subject, f.name)
	}
	celType := f.celType
	if v.celType != nil {
		celType = v.celType(celType)
	}
	return &types.FieldType{Type: celType, IsSet: isSet, GetFrom: func(target any) (any, error) {
		if !isSet(target) {
			return nil, errAbsent
		}
		a := target.(*activation)
		value := a.once(variable, f.name, func() any { return v.read(a.subject, f) })
		if err, unreadable := value.(*types.Err); unreadable {
			return nil, err
		}
		return value, nil
	}}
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

func hasOrigin(s *docket.Subject, name string) bool {
	return isSworn(s, name) || name == trace.EntityID && s.Affidavit.EntityID != nil
}

// origin weighs an argument named entityId together with the entity's id, or else either could stand in for the other.
func origin(s *docket.Subject, name string) trace.Origin {
	weighed := s.Trace
	if entity, traced := s.Trace[trace.EntityID]; traced && name == trace.EntityID {
		argument, _ := s.Trace.Field(name)
		weighed = trace.Trace{"/" + name + "/0": entity, "/" + name + "/1": {Origin: cmp.Or(argument, entity.Origin)}}
	}
	origin, _ := weighed.Field(name)
	return origin
}

package condition

import (
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"

	"github.com/docket/docket/internal/toolschema"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
)

var (
	moneyType  = cel.ObjectType("docket.Money")
	leafType   = cel.ObjectType("docket.Leaf")
	recordType = cel.ObjectType("docket.Record")
	valuesType = cel.MapType(cel.StringType, cel.DynType)
	doubtType  = cel.ObjectType("docket.Doubt")
)

// structs gives CEL the fields of each tool as struct types, so that a misspelt
// field or a wrong type is caught before anything is filed. A member's type is
// worked out when an expression names it, since a schema may refer to itself.
type structs struct {
	types.Provider
	byName map[string]members
}

// members returns nil for a member that a struct does not have.
type members func(name string) *types.FieldType

func fixed(byName map[string]*cel.Type) members {
	return func(name string) *types.FieldType {
		if byName[name] == nil {
			return nil
		}
		return &types.FieldType{Type: byName[name]}
	}
}

func newStructs() (*structs, error) {
	registry, err := types.NewRegistry()
	return &structs{Provider: registry, byName: map[string]members{
		moneyType.TypeName():  fixed(map[string]*cel.Type{"amount": cel.DoubleType, "currency": cel.StringType}),
		recordType.TypeName(): fixed(map[string]*cel.Type{"tool": cel.StringType, "values": valuesType}),
		doubtType.TypeName():  fixed(map[string]*cel.Type{"kind": cel.StringType}),
		leafType.TypeName(): fixed(map[string]*cel.Type{
			"origin": cel.StringType, "tool": cel.StringType, "shown": cel.BoolType, "default": cel.BoolType, "doubts": cel.ListType(doubtType),
			recordVariable: recordType,
		}),
	}}, err
}

func (s *structs) FindStructType(name string) (*types.Type, bool) {
	if s.byName[name] == nil {
		return s.Provider.FindStructType(name)
	}
	return types.NewTypeTypeWithParam(cel.ObjectType(name)), true
}

func (s *structs) FindStructFieldType(name, member string) (*types.FieldType, bool) {
	if s.byName[name] == nil {
		return nil, false
	}
	found := s.byName[name](member)
	return found, found != nil
}

// declare returns the variables whose types depend on the tool.
func (s *structs) declare(t Tool) (variables []cel.EnvOption) {
	for variable, view := range views {
		typeName := variable + " of " + t.Name
		s.byName[typeName] = func(name string) *types.FieldType {
			if !t.hasField(name) && name != view.extra {
				return nil
			}
			return view.member(variable, s.field(t, name))
		}
		variables = append(variables, cel.Variable(variable, cel.ObjectType(typeName)))
	}
	return variables
}

// A field is one argument of a tool, as CEL is told of it and given it.
type field struct {
	name    string
	celType *cel.Type
	convert func(affidavit.Value) any
}

func (s *structs) field(t Tool, name string) field {
	shape, read := t.Shape.Member(name), convert
	if t.Deletes && name == api.DeletedField {
		return field{name, cel.BoolType, func(v affidavit.Value) any { return convert(toolschema.Shape{}, v) }}
	}
	if t.Shape.FromFields() {
		read = convertField
	}
	return field{name, s.typeOf(pointer.To("", name)+" of "+t.Name, shape), func(v affidavit.Value) any { return read(shape, v) }}
}

// typeOf declares a struct under name if the value is an object with known members.
func (s *structs) typeOf(name string, shape toolschema.Shape) *cel.Type {
	switch sole := shape.Types().Sole(); {
	case shape.Kind() == toolschema.KindMoney:
		return moneyType
	case sole == affidavit.TypeString:
		return cel.StringType
	case sole == affidavit.TypeNumber:
		return cel.DoubleType
	case sole == affidavit.TypeBoolean:
		return cel.BoolType
	case sole == affidavit.TypeArray && strings.Count(name, "an item of ") < affidavit.MaxDepth:
		return cel.ListType(s.typeOf("an item of "+name, shape.Item()))
	case sole == affidavit.TypeObject && shape.TakesAnyName():
		return valuesType
	case sole == affidavit.TypeObject:
		s.byName[name] = func(member string) *types.FieldType {
			if !shape.Declares(member) {
				return nil
			}
			return &types.FieldType{Type: s.typeOf(member+" in "+name, shape.Member(member))}
		}
		return cel.ObjectType(name)
	default:
		return cel.DynType
	}
}

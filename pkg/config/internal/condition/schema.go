package condition

import (
	"slices"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/tool"
)

const moneyType = "docket.Money"

// A schema gives CEL the fields of each tool as struct types, so that a
// misspelt field or a wrong type is caught before anything is filed.
type schema struct {
	types.Provider
	structs map[string]map[string]*types.FieldType
}

func newSchema() (*schema, error) {
	registry, err := types.NewRegistry()
	return &schema{Provider: registry, structs: map[string]map[string]*types.FieldType{
		moneyType: {"amount": {Type: cel.DoubleType}, "currency": {Type: cel.StringType}},
	}}, err
}

func (s *schema) FindStructType(name string) (*types.Type, bool) {
	if s.structs[name] == nil {
		return s.Provider.FindStructType(name)
	}
	return types.NewTypeTypeWithParam(cel.ObjectType(name)), true
}

func (s *schema) FindStructFieldType(name, field string) (*types.FieldType, bool) {
	found, ok := s.structs[name][field]
	return found, ok
}

// declare returns the variables whose types depend on the tool.
func (s *schema) declare(t tool.Tool) (variables []cel.EnvOption) {
	specs := t.Fields
	if t.Operation == tool.Delete {
		specs = append(slices.Clip(specs), docket.FieldSpec{Name: tool.DeletedField, Kind: docket.KindBoolean})
	}
	for name, view := range views {
		typeName := name + " of " + t.Name
		s.structs[typeName] = make(map[string]*types.FieldType, len(specs))
		for _, spec := range specs {
			s.structs[typeName][spec.Name] = view.field(spec)
		}
		variables = append(variables, cel.Variable(name, cel.ObjectType(typeName)))
	}
	return variables
}

func typeOf(spec docket.FieldSpec) *cel.Type {
	item := cel.DynType
	switch kindOf(spec) {
	case docket.KindText, docket.KindDate:
		item = cel.StringType
	case docket.KindNumber:
		item = cel.DoubleType
	case docket.KindBoolean:
		item = cel.BoolType
	case docket.KindMoney:
		item = cel.ObjectType(moneyType)
	}
	if spec.List {
		return cel.ListType(item)
	}
	return item
}

// kindOf takes an enum for the kind that all of its choices have.
func kindOf(spec docket.FieldSpec) docket.FieldKind {
	all := func(t affidavit.Type) bool {
		return !slices.ContainsFunc(spec.AllowedValues, func(v affidavit.Value) bool { return v.Type() != t })
	}
	switch {
	case spec.Kind != docket.KindEnum:
		return spec.Kind
	case all(affidavit.TypeString):
		return docket.KindText
	case all(affidavit.TypeNumber):
		return docket.KindNumber
	default:
		return docket.KindJSON
	}
}

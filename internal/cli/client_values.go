package cli

import (
	"maps"
	"slices"
	"strings"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
)

// assign returns values with each field=value of a flag laid over them.
func assign(values map[string]affidavit.Value, flag string, pairs []string, fields []docket.FieldSpec) (map[string]affidavit.Value, error) {
	assigned := map[string]affidavit.Value{}
	for _, pair := range pairs {
		name, text, ok := strings.Cut(pair, "=")
		if !ok {
			return nil, usagef("%s %q must be field=value", flag, pair)
		}
		if _, twice := assigned[name]; twice {
			return nil, usagef("%s gives %q twice", flag, name)
		}
		spec := docket.FieldSpec{Kind: docket.KindText} // The service refuses an unknown field by name.
		if i := slices.IndexFunc(fields, func(f docket.FieldSpec) bool { return f.Name == name }); i >= 0 {
			spec = fields[i]
		}
		value, err := valueOfKind(spec, text)
		if err != nil {
			return nil, usagef("%s %s: %q is not %s", flag, name, text, shapeOfKind(spec))
		}
		assigned[name] = value
	}
	if values == nil && len(assigned) > 0 {
		return assigned, nil
	}
	maps.Copy(values, assigned)
	return values, nil
}

// valueOfKind reads text as its field's kind says, so that 007 stays text and a number keeps its digits.
func valueOfKind(spec docket.FieldSpec, text string) (affidavit.Value, error) {
	words := strings.Fields(text)
	switch {
	case spec.List:
	case spec.Kind == docket.KindText || spec.Kind == docket.KindDate:
		return affidavit.Text(text), nil
	case spec.Kind == docket.KindEnum && !slices.ContainsFunc(spec.AllowedValues, func(v affidavit.Value) bool { return v.String() == text }):
		return affidavit.Text(text), nil
	case spec.Kind == docket.KindMoney && len(words) == 2 && !strings.Contains(text, "{"):
		return affidavit.Object(map[string]affidavit.Value{"amount": affidavit.Text(words[0]), "currency": affidavit.Text(words[1])}), nil
	}
	return affidavit.ParseValue([]byte(text))
}

func shapeOfKind(spec docket.FieldSpec) string {
	switch {
	case spec.List:
		return `a JSON list, such as ["a", "b"]`
	case spec.Kind == docket.KindNumber:
		return "a number, such as 1234.50"
	case spec.Kind == docket.KindBoolean:
		return "true or false"
	case spec.Kind == docket.KindMoney:
		return "money, such as '40.00 USD'"
	default:
		return "JSON"
	}
}

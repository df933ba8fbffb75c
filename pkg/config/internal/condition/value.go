package condition

import (
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/tool"
)

// fieldValue returns v as CEL's checker was told it would be. A clearing of
// text is "". Any other clearing, or a previous value of another kind, is an
// error: compared as it stands, it would simply be unequal to everything.
func fieldValue(spec docket.FieldSpec, v affidavit.Value) (any, error) {
	kind := kindOf(spec)
	if v.IsNull() && kind == docket.KindText && !spec.List {
		return "", nil
	}
	if err := tool.Check(docket.FieldSpec{Kind: kind, List: spec.List}, v); err != nil {
		return nil, err
	}
	return native(v, kind == docket.KindMoney)
}

func native(v affidavit.Value, isMoney bool) (_ any, err error) {
	switch v.Type() {
	case affidavit.TypeString:
		text, _ := v.Text()
		return text, nil
	case affidavit.TypeNumber:
		return exactFloat(v.String())
	case affidavit.TypeBoolean:
		return v.String() == "true", nil
	case affidavit.TypeArray:
		items := []any{}
		for item := range v.Items() {
			converted, err := native(item, isMoney)
			if err != nil {
				return nil, err
			}
			items = append(items, converted)
		}
		return items, nil
	case affidavit.TypeObject:
		members := map[string]any{}
		for name, member := range v.Members() {
			if digits, _ := member.Text(); isMoney && name == "amount" {
				members[name], err = exactFloat(digits)
			} else {
				members[name], err = native(member, false)
			}
			if err != nil {
				return nil, err
			}
		}
		return members, nil
	default:
		return nil, nil
	}
}

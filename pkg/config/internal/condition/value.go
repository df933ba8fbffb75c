package condition

import (
	"errors"
	"strings"

	"cel.dev/cel-go/common/types"

	"github.com/docket/docket/internal/toolschema"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace"
)

// A value that cannot be read is an error in its place. Compared as it stands,
// it would simply be unequal to everything.
var (
	errHidden = errors.New("the value is hidden")
	errMisfit = errors.New("the value is not of its declared type")
)

// convertField reads one of a tool's fields. A clearing of text is "", and any other clearing cannot be read.
func convertField(shape toolschema.Shape, v affidavit.Value) any {
	switch isText := shape.Types().Sole() == affidavit.TypeString && shape.Kind() == ""; {
	case !v.IsNull() || shape.Types() == nil:
		return convert(shape, v)
	case isText:
		return ""
	default:
		return types.WrapErr(errMisfit)
	}
}

// convert returns v as CEL's checker was told it would be. What cannot be read spoils no other part of the value.
func convert(shape toolschema.Shape, v affidavit.Value) any {
	text, isText := v.Text()
	kind := shape.Kind()
	if !v.IsNull() && !shape.Types().Allow(v.Type()) || isText && kind == toolschema.KindDate && !toolschema.IsDate(text) {
		return types.WrapErr(errMisfit)
	}
	switch v.Type() {
	case affidavit.TypeString:
		return unlessHidden(text)
	case affidavit.TypeNumber:
		return number(v.String())
	case affidavit.TypeBoolean:
		return v.String() == "true"
	case affidavit.TypeArray:
		items, itemShape := []any{}, shape.Item()
		for item := range v.Items() {
			items = append(items, convert(itemShape, item))
		}
		return items
	case affidavit.TypeObject:
		members := map[string]any{}
		for name, member := range v.Members() {
			if digits, _ := member.Text(); kind == toolschema.KindMoney && name == "amount" {
				members[name] = number(digits)
			} else if members[name] = convert(shape.Member(name), member); strings.Contains(name, trace.Hidden) {
				return types.WrapErr(errHidden)
			}
		}
		return members
	default:
		return nil
	}
}

func unlessHidden(text string) any {
	if strings.Contains(text, trace.Hidden) {
		return types.WrapErr(errHidden)
	}
	return text
}

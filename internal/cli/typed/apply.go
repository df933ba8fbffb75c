package typed

import (
	"maps"
	"slices"
	"strings"

	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
)

// apply fills in an amendment. Every pointer is into the values as they were proposed.
func (a *Amendment) apply(proposed, set map[string]affidavit.Value, dropped []string) error {
	edited, err := pointer.Set(affidavit.Object(proposed), set)
	if err != nil {
		return err
	}
	a.Values, a.Wire = maps.Collect(without(edited, "", dropped).Members()), affidavit.Amendments{}
	// A pointer cannot take anything away, so a field that loses a part goes whole. One that is dropped goes as null.
	for _, at := range dropped {
		name, _ := pointer.Cut(at)
		a.Wire[name] = a.Values[name]
	}
	for at, value := range set {
		name, inside := pointer.Cut(at)
		if slices.ContainsFunc(dropped, func(p string) bool { return pointer.Within(p, pointer.To("", name)) }) {
			continue
		} else if inside == "" && !value.IsNull() {
			at = name
		}
		a.Wire[at] = value
	}
	return nil
}

// without returns v, which is at a pointer, less some of its members and items. The rest keep their order.
func without(v affidavit.Value, at string, dropped []string) affidavit.Value {
	if !slices.ContainsFunc(dropped, func(p string) bool { return pointer.Within(p, at) }) {
		return v
	}
	var kept []string
	for token, child := range pointer.Children(v) {
		if inner := pointer.To(at, token); !slices.Contains(dropped, inner) {
			text := without(child, inner, dropped).String()
			if v.Type() == affidavit.TypeObject {
				text = affidavit.Text(token).String() + ":" + text
			}
			kept = append(kept, text)
		}
	}
	switch v.Type() {
	case affidavit.TypeObject:
		return affidavit.MustParseValue("{" + strings.Join(kept, ",") + "}")
	case affidavit.TypeArray:
		return affidavit.MustParseValue("[" + strings.Join(kept, ",") + "]")
	default:
		return v
	}
}

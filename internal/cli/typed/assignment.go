package typed

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/docket/docket/internal/card"
	"github.com/docket/docket/internal/toolschema"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
)

// A Call is a tool's arguments, with their schema.
type Call struct {
	Shape        toolschema.Shape
	Values       map[string]affidavit.Value
	DecimalComma bool
	// fields say which arguments a reviewer may not empty. A schema that was made from fields does not.
	fields []docket.FieldSpec
	// removed are the places that a reviewer leaves out or clears.
	removed []string
}

// An assignment is place=text, or place:=JSON, which is exact.
type assignment struct {
	place, text string
	exact       bool
}

func parse(pair string) (a assignment, ok bool) {
	a.place, a.text, ok = strings.Cut(pair, "=")
	a.place, a.exact = strings.CutSuffix(a.place, ":")
	return a, ok
}

func isCurrency(at string) bool { return strings.HasSuffix(at, "/currency") }

// pointerTo returns the pointer to a place, which is a field's name or a pointer already.
func (c Call) pointerTo(place string) string {
	if _, isField := c.Values[place]; !isField && !c.Shape.Declares(place) && pointer.Valid(place) {
		return place
	}
	return pointer.To("", place)
}

// assigned reads a flag's pairs into values by pointer. read is for those that are not exact.
func (c Call) assigned(flag string, pairs []string, read func(Call, string, string) (affidavit.Value, error)) (map[string]affidavit.Value, error) {
	// An amount must agree with the currency that will be written, so the currencies are read first.
	var currencies, others []assignment
	for _, pair := range pairs {
		switch a, ok := parse(pair); {
		case !ok:
			return nil, fmt.Errorf("%s %.60q must be field=value, or /pointer=value", flag, pair)
		case isCurrency(c.pointerTo(a.place)):
			currencies = append(currencies, a)
		default:
			others = append(others, a)
		}
	}
	values := map[string]affidavit.Value{}
	for _, a := range append(currencies, others...) {
		var err error
		at := c.pointerTo(a.place)
		if _, twice := values[at]; twice {
			return nil, fmt.Errorf("%s gives %q twice", flag, a.place)
		}
		if a.exact {
			values[at], err = affidavit.ParseValue([]byte(a.text))
		} else {
			values[at], err = read(c, at, a.text)
		}
		if err != nil {
			return nil, fmt.Errorf("%s %s: %w", flag, a.place, err)
		}
		if isCurrency(at) {
			// A pointer that leads nowhere is refused later, when all the values are set.
			if edited, err := pointer.Set(affidavit.Object(c.Values), values); err == nil {
				c.Values = maps.Collect(edited.Members())
			}
		}
	}
	return values, nil
}

// Assign returns the call's values with each pair of a flag laid over them.
func (c Call) Assign(flag string, pairs []string) (map[string]affidavit.Value, error) {
	if len(pairs) == 0 {
		return c.Values, nil
	}
	values, err := c.assigned(flag, pairs, func(c Call, at, text string) (affidavit.Value, error) {
		slot, _ := c.slot(at)
		return slot.Read(text)
	})
	if err != nil {
		return nil, err
	}
	whole, err := pointer.Set(affidavit.Object(c.Values), values)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", flag, err)
	}
	return maps.Collect(whole.Members()), nil
}

// slot describes the place at a pointer, and says whether the object around it requires it.
func (c Call) slot(at string) (s Slot, required bool) {
	s = Slot{Shape: c.Shape, Held: affidavit.Object(c.Values), DecimalComma: c.DecimalComma}
	s.isCurrency = isCurrency(at)
	code, where := card.CurrencyOf(at, s.Held, c.Shape)
	if s.losesCurrency = slices.ContainsFunc(c.removed, func(place string) bool { return c.pointerTo(place) == where }); !s.losesCurrency {
		s.Currency = code
	}
	for key, rest := "", at; pointer.Valid(rest); {
		key, rest = pointer.Cut(rest)
		if required = s.Shape.Requires(key); s.Held.Type() == affidavit.TypeArray {
			s.Shape = s.Shape.Item()
		} else {
			s.Shape = s.Shape.Child(key)
		}
		s.Held, _ = pointer.Get(s.Held, pointer.To("", key))
	}
	return s, required || slices.ContainsFunc(c.fields, func(f docket.FieldSpec) bool { return f.Required && at == pointer.To("", f.Name) })
}

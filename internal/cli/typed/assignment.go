package typed

import (
	"fmt"
	"maps"
	"strings"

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
}

// An assignment is place=text, or place:=JSON, which is exact.
type assignment struct {
	place, text string
	exact       bool
}

func parse(flag, pair string) (a assignment, err error) {
	place, text, found := strings.Cut(pair, "=")
	if !found {
		return a, fmt.Errorf("%s %.60q must be field=value, or /pointer=value", flag, pair)
	}
	a.text = text
	a.place, a.exact = strings.CutSuffix(place, ":")
	return a, nil
}

// pointerTo returns the pointer to a place, which is a field's name or a pointer already.
func (c Call) pointerTo(place string) string {
	if _, isField := c.Values[place]; !isField && !c.Shape.Declares(place) && pointer.Valid(place) {
		return place
	}
	return pointer.To("", place)
}

// assigned reads a flag's pairs into values by pointer. read is for those that are not exact.
func (c Call) assigned(flag string, pairs []string, read func(Call, string, string) (affidavit.Value, error)) (map[string]affidavit.Value, error) {
	values := map[string]affidavit.Value{}
	// A currency that changes along with an amount is the one that the amount is in.
	for _, pair := range pairs {
		if code, found := strings.CutPrefix(strings.TrimPrefix(pair, "/"), "currency="); found {
			c.Values = maps.Collect(affidavit.Object(c.Values).Members())
			c.Values["currency"] = affidavit.Text(code)
		}
	}
	for _, pair := range pairs {
		a, err := parse(flag, pair)
		if err != nil {
			return nil, err
		}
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

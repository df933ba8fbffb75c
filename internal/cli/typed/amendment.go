package typed

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/docket/docket/internal/card"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
)

// Edits are the flags of an approval that change its values.
type Edits struct{ Amend, Clear, Leave []string }

// An Amendment is what a reviewer's edits come to.
type Amendment struct {
	// Wire is what to send, and Values what would then be written.
	Wire   affidavit.Amendments
	Values map[string]affidavit.Value
	// Kept names the fields of an update that were cleared by name. That only drops them, so their stored values stay.
	Kept []string
}

// Of reads the edits against a card.
func (e Edits) Of(write *card.Call, decimalComma bool) (a Amendment, err error) {
	call := Call{Shape: write.Shape, Values: write.Values, DecimalComma: decimalComma, fields: write.Fields, removed: slices.Concat(e.Clear, e.Leave)}
	if err := call.checkPlaces(e); err != nil {
		return a, err
	}
	set, err := call.assigned("--amend", e.Amend, Call.edit)
	if err != nil {
		return a, err
	}
	var dropped []string
	for i, place := range call.removed {
		at := call.pointerTo(place)
		if slices.ContainsFunc(slices.AppendSeq(slices.Clone(dropped), maps.Keys(set)), func(p string) bool { return pointer.Within(p, at) || pointer.Within(at, p) }) {
			return a, fmt.Errorf("%q is named by two edits", place)
		}
		switch clears := i < len(e.Clear); {
		case clears && at == place:
			set[at] = call.emptied(at, write)
		case clears && write.Updates():
			a.Kept = append(a.Kept, place)
			fallthrough
		default:
			dropped = append(dropped, at)
		}
	}
	// As in the API, null by name drops a field.
	for _, pair := range e.Amend {
		named, _ := parse(pair)
		if at := call.pointerTo(named.place); at != named.place && set[at].IsNull() && !named.exact {
			delete(set, at)
			dropped = append(dropped, at)
		}
	}
	if err := call.check(write, set, dropped); err != nil {
		return a, err
	}
	return a, a.apply(write.Values, set, dropped)
}

// checkPlaces refuses a place with two readings. A field may be named like a pointer into
// another, such as "/rows/0/price". The service refuses it too, but a preview would first show the wrong change.
func (c Call) checkPlaces(e Edits) error {
	places := slices.Clone(c.removed)
	for _, pair := range e.Amend {
		a, _ := parse(pair)
		places = append(places, a.place)
	}
	for _, place := range places {
		for _, at := range []string{place, c.pointerTo(place)} {
			name, _ := pointer.Cut(at)
			_, isField := c.Values[at]
			if _, inField := c.Values[name]; isField && inField && pointer.Valid(at) {
				return fmt.Errorf("%q is both a field's name and a pointer, so the edit could reach the wrong value: use the page, or reject the entry", at)
			}
		}
	}
	return nil
}

// edit reads a reviewer's text for a place. It refuses a blank, which could mean either to empty the value or to leave it out.
func (c Call) edit(at, text string) (affidavit.Value, error) {
	slot, required := c.slot(at)
	switch blank := strings.TrimSpace(text) == ""; {
	case blank && required:
		return affidavit.Value{}, errors.New("it is required, so write a value")
	case blank:
		return affidavit.Value{}, fmt.Errorf("a blank could mean two things: --clear %s empties it, and --leave %[1]s leaves it out of the write", at)
	default:
		return slot.Edit(text)
	}
}

// emptied returns the value that clears a place: null, unless its schema takes only an empty text or list.
func (c Call) emptied(at string, write *card.Call) affidavit.Value {
	slot, _ := c.slot(at)
	_, inside := pointer.Cut(at)
	switch types := slot.Shape.Types(); {
	case types.Allow(affidavit.TypeNull) || !write.HasSchema() && inside == "":
		return affidavit.Value{}
	case types.Sole() == affidavit.TypeString:
		return affidavit.Text("")
	case types.Sole() == affidavit.TypeArray:
		return affidavit.MustParseValue("[]")
	default:
		return affidavit.Value{}
	}
}

// check refuses edits to what is not there, and those that would leave a required value empty.
func (c Call) check(write *card.Call, set map[string]affidavit.Value, dropped []string) error {
	for _, at := range slices.Concat(slices.Sorted(maps.Keys(set)), dropped) {
		name, _ := pointer.Cut(at)
		_, proposed := c.Values[name]
		slot, required := c.slot(at)
		value, isSet := set[at]
		_, exists := pointer.Get(affidavit.Object(c.Values), at)
		switch takesNull := isSet && value.IsNull() && write.HasSchema() && slot.Shape.Types().Allow(affidavit.TypeNull); {
		case !proposed:
			return docket.Refuse(docket.ErrInvalidField, "field %q is not proposed, so it cannot be amended; the fields are %s",
				name, strings.Join(slices.Sorted(maps.Keys(c.Values)), ", "))
		case !isSet && !exists:
			return fmt.Errorf("there is nothing at %s", at)
		case required && value.IsBlank() && !takesNull:
			return fmt.Errorf("%s is required, so it cannot be cleared or left out: give it a value, or reject the entry", strings.TrimPrefix(at, "/"))
		}
	}
	return nil
}

// apply fills in an amendment. Every pointer is into the values as they were proposed.
func (a *Amendment) apply(proposed, set map[string]affidavit.Value, dropped []string) error {
	edited, err := pointer.Set(affidavit.Object(proposed), set)
	if err != nil {
		return err
	}
	a.Values, a.Wire = maps.Collect(without(edited, "", dropped).Members()), affidavit.Amendments{}
	// The API cannot remove a value by pointer, so a field that loses a part is sent whole. A dropped field is sent as null.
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
	// An edit that changes nothing is not sent, since the service would record the reviewer as the value's source.
	maps.DeleteFunc(a.Wire, func(place string, _ affidavit.Value) bool {
		name := place
		if _, isField := proposed[place]; !isField {
			name, _ = pointer.Cut(place)
		}
		now, kept := a.Values[name]
		return kept && now.Equal(proposed[name])
	})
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

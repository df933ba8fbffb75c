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

// edit reads a reviewer's text for a place. A blank never means anything by itself.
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

package typed

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/docket/docket/internal/card"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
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
	call := Call{Shape: write.Shape, Values: write.Values, DecimalComma: decimalComma, fields: write.Fields}
	set, err := call.assigned("--amend", slices.DeleteFunc(slices.Clone(e.Amend), func(pair string) bool {
		place, _, _ := strings.Cut(pair, "=")
		return path.Base(strings.TrimSuffix(place, ":")) != "currency"
	}), Call.edit)
	if err != nil {
		return a, err
	}
	// An amount must agree with the currency that will be written, which the same edits may have changed.
	if edited, err := pointer.Set(affidavit.Object(call.Values), set); err == nil {
		call.Values = maps.Collect(edited.Members())
	}
	if set, err = call.assigned("--amend", e.Amend, Call.edit); err != nil {
		return a, err
	}
	call.Values = write.Values
	var dropped []string
	for i, place := range slices.Concat(e.Clear, e.Leave) {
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
		named, _ := parse("--amend", pair)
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

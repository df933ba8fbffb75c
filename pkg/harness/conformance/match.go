package conformance

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/docket/docket/pkg/affidavit"
)

// What happened is laid out under the keys that fixtures use, as a tree of
// views, lists and tests. Anything else in the tree must equal what is stated.
type (
	// A view is matched in part, by the keys stated. A key that it lacks never matches.
	view map[string]any
	// A list is matched by length, and then item by item.
	list []any
	// A test has its own way of matching.
	test struct {
		actual any
		holds  func(expected affidavit.Value) bool
	}
)

// MarshalJSON shows what the test looked at.
func (t test) MarshalJSON() ([]byte, error) { return valueOf(t.actual).MarshalJSON() }

type differences []Difference

func (d *differences) add(at string, expected affidavit.Value, actual any) {
	*d = append(*d, Difference{At: at, Expected: expected, Actual: valueOf(actual)})
}

func (d *differences) match(at string, expected affidavit.Value, actual any) {
	var holds bool
	switch actual := actual.(type) {
	case view:
		if holds = expected.Type() == affidavit.TypeObject; holds {
			d.matchMembers(at, expected, actual)
		}
	case list:
		items := slices.Collect(expected.Items())
		if holds = expected.Type() == affidavit.TypeArray && len(items) == len(actual); holds {
			for i, item := range items {
				d.match(fmt.Sprintf("%s[%d]", at, i), item, actual[i])
			}
		}
	case test:
		holds = actual.holds(expected)
	default:
		holds = expected.Equal(valueOf(actual))
	}
	if !holds {
		d.add(at, expected, actual)
	}
}

func (d *differences) matchMembers(at string, expected affidavit.Value, actual view) {
	for key, value := range expected.Members() {
		at := strings.TrimPrefix(at+"."+key, ".")
		if part, answerable := actual[key]; answerable {
			d.match(at, value, part)
		} else {
			d.add(at, value, "(absent)")
		}
	}
}

func each[T any](items []T, show func(T) any) list {
	shown := make(list, len(items))
	for i, item := range items {
		shown[i] = show(item)
	}
	return shown
}

// inPart lets a fixture state only some of the members that v has as JSON.
func inPart(v any) any {
	value := valueOf(v)
	if value.Type() != affidavit.TypeObject {
		return value
	}
	members := view{}
	for key, member := range value.Members() {
		members[key] = member
	}
	return members
}

// everyText matches a list of strings, each of which must pass.
func everyText(actual any, passes func(string) bool) test {
	return test{actual, func(expected affidavit.Value) bool {
		for item := range expected.Items() {
			if text, _ := item.Text(); !passes(text) {
				return false
			}
		}
		return true
	}}
}

func member(object affidavit.Value, key string) affidavit.Value {
	return maps.Collect(object.Members())[key]
}

// valueOf returns v as JSON, or else why not, which then matches nothing.
func valueOf(v any) affidavit.Value {
	value, err := affidavit.ValueOf(v)
	if err != nil {
		return affidavit.Text("(" + err.Error() + ")")
	}
	return value
}

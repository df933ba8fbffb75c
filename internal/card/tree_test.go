package card_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
)

// values makes JSON from few keys and leaves, so that two values often overlap.
func values(depth int) *rapid.Generator[any] {
	leaves := rapid.SampledFrom([]any{"a", "b", "1", " ", 1, 2, 0.5, true, "true", "A-1"})
	if depth == 0 {
		return leaves
	}
	inner, keys := values(depth-1), rapid.SampledFrom([]string{"id", "a.b", "a-b", "a/b", "~", "-5", "0", "Name"})
	return rapid.OneOf(leaves, rapid.SliceOfN(inner, 0, 4).AsAny(), rapid.MapOfN(keys, inner, 0, 4).AsAny())
}

func example(t *testing.T, seed int) affidavit.Value {
	value, err := affidavit.ValueOf(values(3).Example(seed))
	check(t, err)
	return value
}

// applied makes the changes of a part to an old value. It takes from the view only what the view says has changed.
func applied(part *api.Part, old any) any {
	if part.Change == api.ChangeSame {
		return old
	}
	switch part.Form {
	case api.FormGroup:
		was, _ := old.(map[string]any)
		now := map[string]any{}
		for _, member := range part.Parts {
			if member.Change != api.ChangeRemoved {
				now[member.Key] = applied(member, was[member.Key])
			}
		}
		return now
	case api.FormList:
		was, _ := old.([]any)
		now := []any{}
		for _, item := range part.Parts {
			var before any
			if item.Was != nil {
				before = was[*item.Was]
			}
			if item.Change != api.ChangeRemoved {
				now = append(now, applied(item, before))
			}
		}
		return now
	default:
		return part.Value
	}
}

func holdsExactly(t *testing.T, got any, want affidavit.Value) bool {
	value, err := affidavit.ValueOf(got)
	check(t, err)
	return value.Equal(want)
}

func TestTheViewHasEveryLeafAndKeyOfTheCall(t *testing.T) {
	view := viewer(t)
	for seed := range 200 {
		value := example(t, seed)
		if got := applied(partAt(view("create", `"args": {"n": 1, "v": `+value.String()+`}`).Call, "/v"), nil); !holdsExactly(t, got, value) {
			t.Fatalf("the view of %s has %v", value, got)
		}
	}
}

func TestTheViewsChangesTurnTheOldValueIntoTheNew(t *testing.T) {
	view := viewer(t)
	for seed := range 400 {
		was, now := example(t, seed), example(t, seed+1000)
		if got := applied(partAt(view("update", change(was.String(), now.String())).Call, "/v"), values(3).Example(seed)); !holdsExactly(t, got, now) {
			t.Fatalf("the changes from %s to %s give %v", was, now, got)
		}
	}
}

package condition

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/docket/docket/internal/toolschema"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace"
)

// maxProbes bounds how often a condition is tried on other values for one proposal. A value that would need more is held.
const maxProbes = 500

// hugelyNegative is below any amount, and still a number that a condition can compare.
var hugelyNegative = "-1" + strings.Repeat("0", 90)

// An Account says what a condition that holds has made of each value of the proposal. It is most of docket.Condition.
type Account struct {
	Expression *Expression
	Input
	// EntityField is the argument that holds the entity's id, if any. Reading one of the two reads both.
	EntityField string
	probes      int
}

// uses reports whether the condition uses the value at a pointer in a way that passes a test.
func (a *Account) uses(at string, test func(use) bool) bool {
	path, isEntity := tokens(at), a.isEntity(at)
	return slices.ContainsFunc(a.Expression.parsed().reads, func(r read) bool {
		return test(r.use) && (r.variable == valueVariable && at != trace.EntityID && r.reaches(path) || r.variable == entityVariable && isEntity)
	})
}

func (a *Account) isEntity(at string) bool {
	return at == trace.EntityID || a.EntityField != "" && at == pointer.To("", a.EntityField)
}

// Mentions implements docket.Condition. Looking inside a list or an object that is empty mentions it too.
func (a *Account) Mentions(at string) bool {
	path := tokens(at)
	return slices.ContainsFunc(a.Expression.parsed().reads, func(r read) bool {
		return r.variable == valueVariable && (r.reaches(path) || len(r.path) > len(path) && covers(r.path[:len(path)], path))
	})
}

// ReadsOrigin implements docket.Condition.
func (a *Account) ReadsOrigin(at string) bool {
	field, _ := pointer.Cut(at)
	return slices.ContainsFunc(a.Expression.parsed().reads, func(r read) bool {
		switch r.variable {
		case originVariable:
			return r.path[0] == field && at != trace.EntityID || r.path[0] == trace.EntityID && a.isEntity(at)
		case traceVariable:
			return r.path[0] == at || r.path[0] == trace.EntityID && a.isEntity(at)
		default:
			return false
		}
	})
}

// Compares implements docket.Condition.
func (a *Account) Compares(ctx context.Context, at string, value affidavit.Value) bool {
	text, isText := value.Text()
	switch path := tokens(at); {
	case !isText || toolschema.IsDate(text) || len(path) > 1 && path[len(path)-1] == "amount" && a.isMoney(path[:len(path)-1]):
		return a.uses(at, func(u use) bool { return u >= weighed })
	case a.uses(at, func(u use) bool { return u == parsed }):
		return true
	}
	// In tags.exists(t, t == "vip") only one tag is compared. Any other could be swapped, and the condition would still hold.
	return a.uses(at, func(u use) bool { return u == equated }) &&
		a.probe(ctx, map[string]affidavit.Value{at: affidavit.Text(text + "\x00")}, Fails, Undecided)
}

func (a *Account) isMoney(path []string) bool {
	return a.Tool.shapeAt(path).Kind() == toolschema.KindMoney
}

// HasFloor implements docket.Condition. Any other negative number is made unreadable for the test,
// since two that are tied together, as a total and its only line are, could fall without end.
func (a *Account) HasFloor(ctx context.Context, at string) bool {
	changes := map[string]affidavit.Value{}
	for other, value := range pointer.Leaves("", affidavit.Object(a.Affidavit.Values())) {
		text, isText := value.Text()
		switch number, err := strconv.ParseFloat(cmp.Or(text, value.String()), 64); {
		case other == at && isText:
			changes[at] = affidavit.Text(hugelyNegative)
		case other == at:
			changes[at] = affidavit.MustParseValue(hugelyNegative)
		case err == nil && number < 0:
			changes[other] = affidavit.Text(trace.Hidden)
		}
	}
	switch {
	case at == trace.EntityID:
		return true // An id is no amount.
	case len(changes) == 1:
		return a.probe(ctx, changes, Fails, Undecided)
	default:
		return a.probe(ctx, changes, Fails)
	}
}

// probe reports whether the condition would come to one of some outcomes if the proposal had other values.
func (a *Account) probe(ctx context.Context, changes map[string]affidavit.Value, outcomes ...Outcome) bool {
	if a.probes++; a.probes > maxProbes {
		return false
	}
	subject, changed := *a.Subject, *a.Affidavit
	for at, value := range changes {
		if id, isText := value.Text(); a.isEntity(at) && isText {
			changed.EntityID = &id
		}
	}
	delete(changes, trace.EntityID)
	values, err := pointer.Set(affidavit.Object(changed.Values()), changes)
	if err != nil {
		return false
	}
	changed.Fields = slices.Clone(changed.Fields)
	for name, value := range values.Members() {
		changed.Field(name).Value = value
	}
	subject.Affidavit = &changed
	// A probe that is cut short is undecided, which must not pass for an answer.
	return slices.Contains(outcomes, a.Expression.Decide(ctx, Input{&subject, a.Tool})) && ctx.Err() == nil
}

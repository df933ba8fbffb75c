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
const maxProbes = 1000

// hugelyNegative are numbers below any amount. The first is lower than any bound that someone would write. The second
// fits an integer, since int() fails on the first, and that failure must not pass for a floor.
var hugelyNegative = [...]string{"-1" + strings.Repeat("0", 90), "-1000000000000000"}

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
	return slices.ContainsFunc(a.Expression.parsed().reads, func(r read) bool { return test(r.use) && a.isRead(at, r) })
}

// isRead reports whether r is of the value at a pointer, or of an object or a list that holds it.
func (a *Account) isRead(at string, r read) bool {
	return r.variable == valueVariable && at != trace.EntityID && r.reaches(tokens(at)) || r.variable == entityVariable && a.isEntity(at)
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
	isBlank := value.IsNull() || slices.Contains([]string{`""`, "[]", "{}"}, value.String())
	switch path := tokens(at); {
	case isBlank && a.uses(at, func(u use) bool { return u == foundBlank }):
		return true
	case !isText || toolschema.IsDate(text) || len(path) > 1 && path[len(path)-1] == "amount" && a.isMoney(path[:len(path)-1]):
		return a.uses(at, func(u use) bool { return u >= weighed })
	case a.uses(at, func(u use) bool { return u == parsed }):
		return true
	}
	// The probe below adds a character, which would also break a pattern that the value matches, and so prove nothing.
	if slices.ContainsFunc(a.Expression.parsed().reads, func(r read) bool {
		return r.use == patterned && a.isRead(at, r) && (r.variable == entityVariable || len(r.path) >= len(tokens(at)))
	}) {
		return false
	}
	// In tags.exists(t, t == "vip") only one tag is compared. Any other could be swapped, and the condition would still hold.
	return a.uses(at, func(u use) bool { return u == equated }) &&
		a.probe(ctx, map[string]affidavit.Value{at: affidavit.Text(text + "\x00")}, Fails, Undecided)
}

func (a *Account) isMoney(path []string) bool {
	return a.Tool.shapeAt(path).Kind() == toolschema.KindMoney
}

// HasFloor implements docket.Condition.
func (a *Account) HasFloor(ctx context.Context, at string) bool {
	return a.refuses(ctx, at, hugelyNegative[0]) && a.refuses(ctx, at, hugelyNegative[1])
}

// refuses reports whether the condition would fail with another number at a pointer. Any other negative number is made unreadable
// for the test. Otherwise total == sum(lines) would look like a floor for both, though they could fall together without end.
func (a *Account) refuses(ctx context.Context, at, lowest string) bool {
	changes := map[string]affidavit.Value{}
	for other, value := range pointer.Leaves("", affidavit.Object(a.Affidavit.Values())) {
		text, isText := value.Text()
		switch number, err := strconv.ParseFloat(cmp.Or(text, value.String()), 64); {
		case other == at && isText:
			changes[at] = affidavit.Text(lowest)
		case other == at:
			changes[at] = affidavit.MustParseValue(lowest)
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

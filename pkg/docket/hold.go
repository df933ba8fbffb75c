package docket

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"

	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/trace"
)

// A Condition says what a Standing Order's condition accounted for in one proposal. The gate holds the
// order back for any value that it overlooked. Each at is a JSON Pointer to a leaf, or trace.EntityID.
type Condition interface {
	// Mentions reports whether the condition looks at the value in any way, and Compares whether an invented value would fail it.
	Mentions(at string) bool
	Compares(ctx context.Context, at string, value affidavit.Value) bool
	// ReadsOrigin reports whether the condition names the leaf's trace, or its field's origin.
	ReadsOrigin(at string) bool
	// HasFloor reports whether the condition would fail if the number were hugely negative.
	HasFloor(ctx context.Context, at string) bool
	// Accepts reports whether the order lets the model write a field freely.
	Accepts(field string) bool
	// Declares reports whether the tool takes an argument there, and Offers whether it leaves the model no room to invent this value.
	Declares(at string) bool
	Offers(at string, value affidavit.Value) bool
}

// A leaf is one value of a write, as the holds see it.
type leaf struct {
	at, field string
	value     affidavit.Value
	traced    trace.Leaf
	// clears means that the write empties it, and it is not known to be empty already.
	clears bool
}

// holdBack returns the first reason why a Standing Order must not approve r unseen. Budgets come later, since they spend.
func (g *Gate) holdBack(ctx context.Context, order *ruling, r *Record, t trace.Trace) (*api.Hold, error) {
	leaves, c, repeats := r.leaves(t), order.Condition, r.hiddenRepeats()
	holdFor := func(kind api.HoldKind, applies bool) *api.Hold {
		if !applies {
			return nil
		}
		return &api.Hold{Policy: order.policy.ID, Kind: kind}
	}
	holdForAny := func(kind api.HoldKind, atFault func(leaf) bool) (hold *api.Hold) {
		for _, l := range leaves {
			if (hold == nil || !slices.Contains(hold.Fields, l.field)) && atFault(l) {
				hold = cmp.Or(hold, &api.Hold{Policy: order.policy.ID, Kind: kind, Pointer: l.at})
				hold.Fields = append(hold.Fields, l.field)
			}
		}
		return hold
	}
	if hold := cmp.Or(
		holdForAny(api.HeldForDoubt, func(l leaf) bool { return len(l.traced.Doubts) > 0 || slices.Contains(repeats, l.at) }),
		holdFor(api.HeldForConcern, len(r.Concerns) > 0),
		holdForAny(api.HeldForUntrusted, func(l leaf) bool { return l.traced.Origin == trace.Untrusted && (c == nil || !c.ReadsOrigin(l.at)) }),
		holdForAny(api.HeldForClearing, func(l leaf) bool { return c != nil && l.clears && !c.Mentions(l.at) }),
		holdFor(api.HeldForRevision, r.Revises != nil),
		holdFor(api.HeldForRepeat, r.Repeats != nil && r.Repeats.Outcome == Unexecuted),
	); hold != nil {
		return hold, nil
	}
	// An order with no condition says that every call of its tool is fine.
	if rejected, err := g.wasRejected(ctx, r); rejected || err != nil || c == nil {
		return holdFor(api.HeldForRejection, rejected), err
	}
	reads := func(l leaf) bool { return c.ReadsOrigin(l.at) || c.Compares(ctx, l.at, l.value) }
	return cmp.Or(
		holdForAny(api.HeldForUndeclared, func(l leaf) bool { return !c.Accepts(l.field) && !r.declaredIn(c, l) }),
		holdForAny(api.HeldForNegative, func(l leaf) bool { return isNegative(l.value) && reads(l) && !c.HasFloor(ctx, l.at) }),
		holdForAny(api.HeldForModel, func(l leaf) bool {
			return l.traced.Origin == trace.Model && !c.Accepts(l.field) && (l.clears || !c.Offers(l.at, l.value)) && !reads(l)
		}),
	), nil
}

// leaves returns the values that r would write, in the order of its fields, and then its entity's id.
func (r *Record) leaves(t trace.Trace) (leaves []leaf) {
	entity := leaf{at: trace.EntityID, field: trace.EntityID, value: affidavit.Text(orEmpty(r.Affidavit.EntityID)), traced: t[trace.EntityID]}
	for _, field := range r.Accepted().Fields {
		var spec FieldSpec
		if i := indexOfField(r.Fields, field.Name); i >= 0 {
			spec = r.Fields[i]
		}
		if spec.NamesEntity {
			entity.field = field.Name
		}
		if spec.Fixed || field.Source() == affidavit.Empty {
			continue
		}
		root := pointer.To("", field.Name)
		clears := r.clearingsOf(field)
		for at, value := range pointer.Leaves(root, field.Value) {
			leaves = append(leaves, leaf{at, field.Name, value, t.Leaf(at), isEmpty(value) && clears(at[len(root):])})
		}
	}
	if r.Affidavit.EntityID == nil {
		return leaves
	}
	if entity.field != trace.EntityID {
		// When an argument holds the entity's id, the origin is judged there. The id's own leaf then counts only for its doubts.
		entity.traced.Origin = ""
	}
	return append(leaves, entity)
}

// clearingsOf returns a test of whether an empty leaf of a field, named by its pointer within the field, is a clearing.
func (r *Record) clearingsOf(field affidavit.Field) func(within string) bool {
	known := !field.PreviousValue.IsNull() || slices.Contains(r.PreviouslyNull, field.Name)
	var before map[string]affidavit.Value
	return func(within string) bool {
		if r.Affidavit.OperationType != affidavit.Update {
			return false
		}
		if before == nil {
			before = maps.Collect(pointer.Leaves("", field.PreviousValue))
		}
		was, found := before[within]
		return !known || !found || !isEmpty(was)
	}
}

// declaredIn reports whether the tool declares a leaf. A sensitive object shows as one placeholder, so its real members are checked too.
func (r *Record) declaredIn(c Condition, l leaf) bool {
	for at := range pointer.Leaves(l.at, r.Secrets[l.at]) {
		if !c.Declares(at) {
			return false
		}
	}
	return true
}

func isEmpty(v affidavit.Value) bool { return v.IsBlank() || v.String() == "[]" || v.String() == "{}" }

// isNegative is also true of a number that is sent as text, as an amount of money often is.
func isNegative(v affidavit.Value) bool {
	digits, isText := v.Text()
	if !isText {
		digits = v.String()
	}
	number, err := strconv.ParseFloat(digits, 64)
	return err == nil && number < 0
}

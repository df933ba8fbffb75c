package docket

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/docket/docket/internal/text/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace"
)

// A Hold says why a policy matched an entry and still did not decide it: a Standing Order found a value that
// it could not account for, or a budget was full.
type Hold struct {
	Policy string   `json:"policy"`
	Kind   HoldKind `json:"kind"`
	// Pointer is the first value at fault, as a JSON Pointer or entityId. It is empty if the cause is not a value.
	Pointer string `json:"pointer,omitzero"`
	// Fields names every field that has a value with the same fault.
	Fields []string     `json:"fields,omitzero"`
	Budget *BudgetState `json:"budget,omitzero"`
}

// A HoldKind is a cause of a Hold.
type HoldKind string

// The causes.
const (
	HeldForDoubt      HoldKind = "doubt"
	HeldForConcern    HoldKind = "concern" // the host raised a concern that names no value of the call
	HeldForUntrusted  HoldKind = "untrusted"
	HeldForClearing   HoldKind = "clearing"
	HeldForRevision   HoldKind = "revision"
	HeldForRejection  HoldKind = "rejection"
	HeldForRepeat     HoldKind = "repeat"     // the same call was claimed before, and its outcome is unknown
	HeldForUndeclared HoldKind = "undeclared" // the tool's schema does not declare an argument
	HeldForNegative   HoldKind = "negative"   // a number is negative, and the condition has no floor for it
	HeldForModel      HoldKind = "model"      // the model supplied a value that the condition does not read
	HeldForBudget     HoldKind = "budget"
	HeldForBusyBudget HoldKind = "busy-budget" // too many filings raced for the budget
)

// HoldKinds returns every cause.
func HoldKinds() []HoldKind {
	return []HoldKind{
		HeldForDoubt, HeldForConcern, HeldForUntrusted, HeldForClearing, HeldForRevision, HeldForRejection,
		HeldForRepeat, HeldForUndeclared, HeldForNegative, HeldForModel, HeldForBudget, HeldForBusyBudget,
	}
}

// A BudgetState is a budget as it stood when it refused an Amount.
type BudgetState struct {
	Description string `json:"description"`
	// Amount is null if it could not be worked out, or was negative.
	Amount affidavit.Value `json:"amount"`
	Max    affidavit.Value `json:"max"`
	// Left is null if the budget was busy.
	Left affidavit.Value `json:"left"`
}

// String is one sentence that says which value held the entry, and what would let it pass.
func (h *Hold) String() string {
	return fmt.Sprintf("Not approved automatically by %s: %s.", h.Policy, h.why())
}

func (h *Hold) why() string {
	const mostNamed = 5
	named := h.Fields[:min(len(h.Fields), mostNamed)]
	fields := strings.Join(named, ", ")
	if len(named) < len(h.Fields) {
		fields += fmt.Sprintf(" and %d more", len(h.Fields)-len(named))
	}
	// A top-level value is called by its name, and a nested one by its pointer.
	value, field := h.Pointer, ""
	if len(named) > 0 {
		field = named[0]
	}
	if _, rest := pointer.Cut(value); rest == "" || !pointer.Valid(value) {
		value = field
	}
	switch h.Kind {
	case HeldForDoubt:
		return "there is a doubt about " + fields + ", which only a person can settle"
	case HeldForConcern:
		return "the agent's host raised a concern, which only a person can settle"
	case HeldForUntrusted:
		return fields + " came from untrusted content, and would pass only with a condition on " + originOf(field)
	case HeldForClearing:
		return "the write clears " + value + ", and would pass only with a condition that reads it"
	case HeldForRevision:
		return "it revises a call that was rejected"
	case HeldForRejection:
		return "the same tool was rejected earlier in this conversation"
	case HeldForRepeat:
		return "the same call was started before, and may have run"
	case HeldForUndeclared:
		return fmt.Sprintf("the tool does not declare %s, which would pass if its schema did, or with accept: [%s]", value, field)
	case HeldForNegative:
		return value + " is negative, and would pass only if the condition gave it a floor, which is a lower bound"
	case HeldForModel:
		return fmt.Sprintf("%s came from the model, and would pass with a condition on its value or on %s, or with accept: [%s]",
			value, originOf(field), strings.Join(named, ", "))
	case HeldForBudget:
		if h.Budget.Amount.IsNull() {
			return "it cannot be counted against the budget of " + h.Budget.Description
		}
		return fmt.Sprintf("it needs %s of the budget of %s, and %s is left", h.Budget.Amount, h.Budget.Description, h.Budget.Left)
	case HeldForBusyBudget:
		return "too many calls were using the budget of " + h.Budget.Description + " at once"
	default:
		return string(h.Kind)
	}
}

// originOf spells the origin of a field as a condition would.
func originOf(field string) string {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
	if strings.IndexAny(field, letters) == 0 && strings.Trim(field, letters+"0123456789") == "" {
		return "origin." + field
	}
	return fmt.Sprintf("origin[%q]", field)
}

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
func (g *Gate) holdBack(ctx context.Context, order *ruling, r *Record, t trace.Trace) (*Hold, error) {
	leaves, c, repeats := r.leaves(t), order.Condition, r.hiddenRepeats()
	holdFor := func(kind HoldKind, applies bool) *Hold {
		if !applies {
			return nil
		}
		return &Hold{Policy: order.policy.ID, Kind: kind}
	}
	holdForAny := func(kind HoldKind, atFault func(leaf) bool) (hold *Hold) {
		for _, l := range leaves {
			if (hold == nil || !slices.Contains(hold.Fields, l.field)) && atFault(l) {
				hold = cmp.Or(hold, &Hold{Policy: order.policy.ID, Kind: kind, Pointer: l.at})
				hold.Fields = append(hold.Fields, l.field)
			}
		}
		return hold
	}
	if hold := cmp.Or(
		holdForAny(HeldForDoubt, func(l leaf) bool { return len(l.traced.Doubts) > 0 || slices.Contains(repeats, l.at) }),
		holdFor(HeldForConcern, len(r.Concerns) > 0),
		holdForAny(HeldForUntrusted, func(l leaf) bool { return l.traced.Origin == trace.Untrusted && (c == nil || !c.ReadsOrigin(l.at)) }),
		holdForAny(HeldForClearing, func(l leaf) bool { return c != nil && l.clears && !c.Mentions(l.at) }),
		holdFor(HeldForRevision, r.Revises != nil),
		holdFor(HeldForRepeat, r.Repeats != nil && r.Repeats.Outcome == Unexecuted),
	); hold != nil {
		return hold, nil
	}
	// An order with no condition says that every call of its tool is fine.
	if rejected, err := g.wasRejected(ctx, r); rejected || err != nil || c == nil {
		return holdFor(HeldForRejection, rejected), err
	}
	reads := func(l leaf) bool { return c.ReadsOrigin(l.at) || c.Compares(ctx, l.at, l.value) }
	return cmp.Or(
		holdForAny(HeldForUndeclared, func(l leaf) bool { return !c.Accepts(l.field) && !r.declaredIn(c, l) }),
		holdForAny(HeldForNegative, func(l leaf) bool { return isNegative(l.value) && reads(l) && !c.HasFloor(ctx, l.at) }),
		holdForAny(HeldForModel, func(l leaf) bool {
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

package docket

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/docket/docket/internal/text/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace"
)

// A Hold is why a Standing Order that matched left an entry to the later policies.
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

// A BudgetState is a budget as it stood when it refused an Amount.
type BudgetState struct {
	Description string          `json:"description"`
	Amount      affidavit.Value `json:"amount"`
	Max         affidavit.Value `json:"max"`
	// Left is null if the budget was busy.
	Left affidavit.Value `json:"left"`
}

// String is one sentence that says which value held the entry, and what would let it pass.
func (h *Hold) String() string {
	return fmt.Sprintf("Not approved automatically by %s: %s.", h.Policy, h.Why())
}

// Why is the part of String that follows the name of the policy.
func (h *Hold) Why() string {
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

// holdBack looks for what a Standing Order must not approve unseen. Budgets come later, since they spend.
func (g *Gate) holdBack(ctx context.Context, order *ruling, r *Record, t trace.Trace) (*Hold, error) {
	doubted, untrusted := overlooked(order, r, t)
	for _, hold := range []Hold{
		{Kind: HeldForDoubt, Fields: doubted},
		{Kind: HeldForUntrusted, Fields: untrusted},
		{Kind: HeldForClearing, Fields: unreadClearings(order, r)},
	} {
		if hold.Policy = order.policy.ID; len(hold.Fields) > 0 {
			return &hold, nil
		}
	}
	if r.Revises != nil {
		return &Hold{Policy: order.policy.ID, Kind: HeldForRevision}, nil
	}
	if rejected, err := g.wasRejected(ctx, r); !rejected {
		return nil, err
	}
	return &Hold{Policy: order.policy.ID, Kind: HeldForRejection}, nil
}

// overlooked names the fields that have a doubt, and the untrusted ones whose origin the order does not weigh.
func overlooked(order *ruling, r *Record, t trace.Trace) (doubted, untrusted []string) {
	for _, at := range r.hiddenRepeats() {
		field, _ := pointer.Cut(at)
		doubted = append(doubted, field)
	}
	if !r.Scrutinized {
		t = nil
	}
	for key, leaf := range t {
		field, _ := pointer.Cut(key)
		if key == trace.EntityID {
			field = r.entityField()
		}
		if len(leaf.Doubts) > 0 {
			doubted = append(doubted, field)
		}
		if leaf.Origin == trace.Untrusted && !slices.Contains(order.ReadsOrigins, field) {
			untrusted = append(untrusted, field)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(doubted))), slices.Compact(slices.Sorted(slices.Values(untrusted)))
}

// entityField returns the name under which a condition weighs the entity's id: its argument, if it has one.
func (r *Record) entityField() string {
	if i := slices.IndexFunc(r.Fields, func(spec FieldSpec) bool { return spec.NamesEntity }); i >= 0 {
		return r.Fields[i].Name
	}
	return trace.EntityID
}

func unreadClearings(order *ruling, r *Record) (names []string) {
	if !order.Conditional || r.Affidavit.OperationType != affidavit.Update {
		return nil
	}
	for _, field := range r.Accepted().Fields {
		if field.Source() != affidavit.Empty && !slices.Contains(order.ReadsValues, field.Name) && r.clears(field) {
			names = append(names, field.Name)
		}
	}
	return names
}

// clears reports whether a field, or something in it, is emptied that is not known to be empty already.
func (r *Record) clears(field affidavit.Field) bool {
	known := !field.PreviousValue.IsNull() || slices.Contains(r.PreviouslyNull, field.Name)
	if known && field.Value.Equal(field.PreviousValue) {
		return false
	}
	var before map[string]affidavit.Value
	for at, leaf := range pointer.Leaves("", field.Value) {
		if !isEmpty(leaf) {
			continue
		}
		if before == nil {
			before = maps.Collect(pointer.Leaves("", field.PreviousValue))
		}
		if was, found := before[at]; !known || !found || !isEmpty(was) {
			return true
		}
	}
	return false
}

func isEmpty(v affidavit.Value) bool { return v.IsBlank() || v.String() == "[]" || v.String() == "{}" }

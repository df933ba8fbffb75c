package api

import (
	"fmt"
	"strings"

	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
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
	return fmt.Sprintf("Not approved automatically by %s: %s.", h.Policy, h.Cause())
}

// Cause is the part of that sentence which follows the name of the policy.
func (h *Hold) Cause() string {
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

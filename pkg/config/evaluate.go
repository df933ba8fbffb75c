package config

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/docket/docket/internal/text/glob"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/config/internal/condition"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/trace"
)

// A policy gives one verdict to the proposals that it matches.
type policy struct {
	info    docket.PolicyInfo
	verdict docket.Verdict
	// tools is nil for every tool, and when is nil for every proposal.
	tools []string
	when  *condition.Expression
	// accept names the fields that the model may write freely.
	accept  []string
	catalog *catalog
}

func (p *policy) Describe() docket.PolicyInfo { return p.info }

// Evaluate leaves it to the gate to weigh a condition that cannot be decided against the later policies.
func (p *policy) Evaluate(ctx context.Context, subject docket.Subject) (*docket.Verdict, error) {
	if !p.covers(subject.ToolName) {
		return nil, nil
	}
	outcome, kind := condition.Holds, p.verdict.Requirement.Kind
	if p.when != nil {
		if kind == deny && subject.RecordsUnknown && p.when.RecordsRead() != nil {
			return nil, nil
		}
		outcome = p.when.Decide(ctx, p.catalog.input(&subject))
	}
	switch {
	case outcome == condition.Undecided && ctx.Err() != nil:
		return nil, ctx.Err()
	case outcome == condition.Fails, outcome == condition.Undecided && kind == docket.StandingOrder:
		return nil, nil
	case kind == deny:
		return nil, p.denial(outcome, subject.Trace)
	}
	verdict := p.verdict
	verdict.Requirement.Approvers, verdict.Escalations = slices.Clone(verdict.Requirement.Approvers), slices.Clone(verdict.Escalations)
	if verdict.Undecided = outcome == condition.Undecided; p.when != nil && kind == docket.StandingOrder {
		verdict.Condition = p.accountOf(&subject)
	}
	return &verdict, nil
}

func (p *policy) covers(toolName string) bool { return p.tools == nil || glob.Any(p.tools, toolName) }

func (p *policy) denial(outcome condition.Outcome, traced trace.Trace) error {
	refusal := docket.Refuse(docket.ErrPolicyDenied, "%s", cmp.Or(p.verdict.Reason, "Policy "+p.info.ID+" does not allow this call."))
	if outcome != condition.Undecided {
		return refusal
	}
	for _, at := range slices.Sorted(maps.Keys(traced)) {
		if traced[at].Origin == trace.Reviewer && slices.ContainsFunc(p.when.RecordsRead(), func(id string) bool { return pointer.Within(at, id) }) {
			refusal.Pointer = at
			refusal.Detail = fmt.Sprintf("Policy %s needs the record behind %s, and an amended id has none. Reject the entry, and give the right id as the reason.", p.info.ID, at)
			return refusal
		}
	}
	refusal.Detail += " (The condition of policy " + p.info.ID + " could not be decided, so it applies. A value or a record that it reads may be missing, or a number may have too many digits.)"
	return refusal
}

// A budgetedPolicy is a policy with limits on its running totals.
type budgetedPolicy struct {
	*policy
	budgets []budget
}

// Charges implements docket.Budgeted.
func (p budgetedPolicy) Charges(ctx context.Context, subject docket.Subject) (charges []docket.Charge) {
	if !p.covers(subject.ToolName) {
		return nil
	}
	in := p.catalog.input(&subject)
	for _, b := range p.budgets {
		charge, keyed := b.charge, true
		if b.sum != nil {
			charge.Amount = b.sum.Amount(ctx, in)
		}
		if b.per != nil {
			charge.Per, keyed = b.per.Key(ctx, in)
		}
		if !keyed {
			charge.Amount = affidavit.Value{}
		}
		charges = append(charges, charge)
	}
	return charges
}

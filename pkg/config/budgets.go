package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/docket/docket/internal/value/yamlfile"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/config/internal/condition"
	"github.com/docket/docket/pkg/docket"
)

const (
	// maxBudgets bounds the writes that one filing makes for a policy.
	maxBudgets = 10

	countsApprovals = "approvals"
	countsFilings   = "filings"
)

var one = affidavit.MustParseValue("1")

// A budget limits a running total.
type budget struct {
	// charge is all that is the same for every proposal.
	charge docket.Charge
	// Without sum, each proposal counts as one. Without per, the tenant has one total.
	sum, per *condition.Expression
}

func (r *reader) readBudgets(n *yamlfile.Node, p *policy) (budgets []budget) {
	kind := p.verdict.Requirement.Kind
	if list := n.Get("budgets"); list.Given() && kind == deny {
		list.Failf("Deny files nothing, so it takes no budgets")
	}
	seen := firstLines{}
	for i, item := range someOf(n, "budgets") {
		b := r.readBudget(item, p)
		seen.declare(item, "budget", fmt.Sprintf("%s in %s, filings: %t", b.charge.Budget, b.charge.Window, b.charge.Filings))
		if counts := item.Get("counts"); counts.Given() && kind != docket.StandingOrder {
			counts.Failf("only a StandingOrder's budget takes counts; this one counts what its policy routes")
		}
		if i == maxBudgets {
			item.Failf("a policy has at most %d budgets", maxBudgets)
		}
		budgets = append(budgets, b)
	}
	return budgets
}

func (r *reader) readBudget(n *yamlfile.Node, p *policy) budget {
	n.Keys("sum", "max", "per", "window", "counts")
	sum, per, limit, window := n.Get("sum"), n.Get("per"), n.Need("max"), n.Need("window")
	b := budget{
		sum: r.compile(p, sum, "the sum of a budget", condition.Number),
		per: r.compile(p, per, "the per of a budget", condition.Key),
		charge: docket.Charge{
			// Laying an expression out anew must not start its total again.
			Budget:  strings.Join(strings.Fields(sum.Text()), "") + " per " + strings.Join(strings.Fields(per.Text()), ""),
			Amount:  one,
			Max:     limit.Value(),
			Window:  window.Duration(),
			Filings: yamlfile.OneOf(n.Get("counts"), "counts", countsApprovals, countsFilings) == countsFilings,
		},
	}
	if b.charge.Max.Type() != affidavit.TypeNumber || b.charge.Max.Canonical()[0] == '-' {
		limit.Failf("max must be a number that is not negative, such as 500 or 99.50")
	}
	b.charge.Description = describeBudget(b.charge, sum.Text(), per.Text(), window.Text(), p.verdict.Requirement.Kind)
	return b
}

// checkOverflow makes sure that what passes the budget of a policy that people review has somewhere stricter to go.
// Otherwise it would fall to the proposer's own confirmation.
func (r *reader) checkOverflow(n *yamlfile.Node, candidate docket.Policy, later []docket.Policy) {
	p, budgeted := candidate.(budgetedPolicy)
	if !budgeted || p.verdict.Requirement.Kind == docket.StandingOrder || n.Get("budgets").Failed() {
		return
	}
	patterns := p.tools
	if patterns == nil {
		for _, t := range r.Tools {
			patterns = append(patterns, t.Name)
		}
	}
	for _, pattern := range patterns {
		i := slices.IndexFunc(later, func(other docket.Policy) bool {
			next, unbudgeted := other.(*policy)
			return unbudgeted && next.when == nil && next.verdict.Requirement.Kind != docket.StandingOrder && next.covers(pattern)
		})
		if i < 0 || !later[i].(*policy).namesReviewersOrDenies() {
			n.Get("budgets").Failf("what passes the budget of policy %q needs somewhere to go: add a later policy for %s, with no condition and no budget, that names its reviewers or denies", p.info.ID, pattern)
			return
		}
	}
}

func (p *policy) namesReviewersOrDenies() bool {
	return p.verdict.Requirement.Kind == deny || p.verdict.Reviewer != docket.Reviewer{} || p.verdict.Requirement.Approvers != nil
}

// describeBudget words a budget for a card, as in "500 in total for each user within 24h".
func describeBudget(c docket.Charge, sum, per, window string, kind docket.RequirementKind) string {
	inWords := func(expression string) string {
		if expression == "userId" {
			return "user"
		}
		return strings.ReplaceAll(strings.Join(strings.Fields(expression), " "), "value.", "")
	}
	text := string(c.Max.Canonical())
	switch {
	case sum != "":
		text += " in " + inWords(sum)
	case c.Filings || kind != docket.StandingOrder:
		text += " filed"
	default:
		text += " approved"
	}
	if per != "" {
		text += " for each " + inWords(per)
	}
	return text + " within " + window
}

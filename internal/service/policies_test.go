package service_test

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/docket/docket/pkg/affidavit"
)

// This file is a model of policies that shares no code with the gate or with CEL, and whose numbers are exact.

type values = map[string]affidavit.Value

// A clause is part of a condition, as CEL and as Go.
type clause struct {
	cel   string
	holds func(value, previous values) bool
}

func limitIs(operator string, bound int64) clause {
	return clause{fmt.Sprintf("has(value.limit) && value.limit %s %d", operator, bound), func(value, _ values) bool {
		limit, given := new(big.Rat).SetString(value["limit"].String())
		return given && limit.Cmp(big.NewRat(bound, 1)) == map[string]int{"<": -1, ">": 1}[operator]
	}}
}

var (
	enterprise = affidavit.Text("enterprise")
	clauses    = []clause{
		limitIs("<", 100), limitIs(">", 1000), limitIs(">", 100),
		{`has(previous.plan) && previous.plan == "enterprise"`, func(_, previous values) bool { return previous["plan"] == enterprise }},
		{`has(value.plan) && value.plan == "enterprise"`, func(value, _ values) bool { return value["plan"] == enterprise }},
	}
	limits = []string{"5", "60", "500", "5000", "50.000000000000000001", "5000.000000000000000001"}
	groups = map[string][]string{"ana": {"finance"}, "bo": {}, "fay": {"finance"}, "gil": {"finance"}, "lee": {"legal"}, "con": {"controllers"}, "root": {"legal"}}
)

const budget = 100

type policy struct {
	id, require, group  string
	when                []clause
	escalates, budgeted bool
}

var anyPolicy = rapid.Custom(func(t *rapid.T) policy {
	p := policy{
		require: rapid.SampledFrom([]string{"ReviewerConfirmation", "ReferralRequired", "StandingOrder", "ReviewerConfirmation", "MultiParty", "Deny"}).Draw(t, "require"),
		when:    rapid.SliceOfN(rapid.SampledFrom(clauses), 0, 2).Draw(t, "when"),
	}
	switch p.require {
	case "StandingOrder":
		p.budgeted = rapid.Bool().Draw(t, "budgeted")
	case "ReviewerConfirmation":
		p.group = rapid.SampledFrom([]string{"", "finance", "legal"}).Draw(t, "group")
		p.budgeted = p.group != "" && rapid.Bool().Draw(t, "budgeted")
	case "MultiParty":
		p.group = rapid.SampledFrom([]string{"", "finance"}).Draw(t, "group")
	case "ReferralRequired":
		p.group = rapid.SampledFrom([]string{"finance", "legal"}).Draw(t, "group")
	}
	p.escalates = p.group != "" && p.require != "MultiParty" && rapid.Bool().Draw(t, "escalates")
	return p
})

func (p policy) String() string {
	text := fmt.Sprintf("  - id: %s\n    version: \"1\"\n    require: %s\n", p.id, p.require)
	var when []string
	for _, c := range p.when {
		when = append(when, c.cel)
	}
	for line, wanted := range map[string]bool{
		"when: '" + strings.Join(when, " && ") + "'":                               when != nil,
		"reviewerGroup: " + p.group:                                                p.group != "",
		"approvers: [ana, fay, lee]":                                               p.require == "MultiParty" && p.group == "",
		"required: 2":                                                              p.require == "MultiParty",
		"escalate: [{after: 1m, reviewerGroup: controllers}]":                      p.escalates,
		fmt.Sprintf("budgets: [{sum: value.limit, max: %d, window: 30d}]", budget): p.budgeted,
	} {
		if wanted {
			text += "    " + line + "\n"
		}
	}
	return text
}

// routes reports whether the policy has a budget for what it sends to people.
func (p policy) routes() bool { return p.budgeted && p.require != "StandingOrder" }

func (p policy) matches(value, previous values) bool {
	return !slices.ContainsFunc(p.when, func(c clause) bool { return !c.holds(value, previous) })
}

// needed returns the policy that a fresh filing would come under. A Standing Order, or a
// policy that routes, counts only if it may fire. One that may not leaves the filing to the later policies of other kinds.
func needed(policies []policy, value, previous values, mayFire func(policy) bool) policy {
	held := false
	for _, p := range policies {
		switch {
		case !p.matches(value, previous):
		case p.routes() && mayFire(p), !p.routes() && (p.require != "StandingOrder" || !held && mayFire(p)):
			return p
		case !p.cannotRead(value):
			held = true
		}
	}
	return policy{require: "ReviewerConfirmation"}
}

// cannotRead reports whether a Standing Order does not match, because it reads a limit that is absent or too long.
func (p policy) cannotRead(value values) bool {
	reads := p.budgeted || slices.ContainsFunc(p.when, func(c clause) bool { return strings.Contains(c.cel, "limit") })
	return reads && (value["limit"].IsNull() || len(value["limit"].String()) > 17)
}

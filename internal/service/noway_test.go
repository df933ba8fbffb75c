package service_test

import (
	"context"
	"flag"
	"fmt"
	"log/slog"
	"maps"
	"math/big"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/service"
	"github.com/docket/docket/internal/test/seeded"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/memstore"
	"github.com/docket/docket/pkg/tool"
)

const accountTool = `
tools:
  - name: update_account
    entityType: Account
    operation: update
    fields: [{name: plan, kind: text}, {name: limit, kind: number}]
policies:
`

var (
	bot    = &auth.Identity{TenantID: "acme", UserID: "bot", Roles: []api.Role{api.RoleAgent}}
	people = slices.Sorted(maps.Keys(groups))
)

func person(id string) *auth.Identity {
	who := &auth.Identity{TenantID: "acme", UserID: id, Roles: []api.Role{api.RoleReviewer}, Groups: groups[id]}
	if id == "root" {
		who.Roles = append(who.Roles, api.RoleAdmin)
	}
	return who
}

// A trial is one config, on which everyone tries to get writes approved.
type trial struct {
	*service.Service
	t        *rapid.T
	ctx      context.Context
	policies []policy
	now      time.Time
	spent    map[string]*big.Rat
	// rejected is an entry's id by conversation, and seen counts the sorts of approval.
	rejected map[string]string
	seen     map[string]int
}

// An attempt is one call, through its resubmissions.
type attempt struct {
	id, conversation string
	previous         values
	revises          bool
	// heldAtFiling means that no Standing Order could fire on the latest entry.
	heldAtFiling bool
}

func TestNobodyApprovesWhatAFreshFilingWouldHaveSentToSomeoneElse(t *testing.T) {
	seen := map[string]int{}
	if checks := flag.Lookup("rapid.checks"); checks.Value.String() == checks.DefValue {
		_ = checks.Value.Set("300") // A way round needs a rare config and a rare act together.
	}
	seeded.Check(t, func(draw *rapid.T) {
		tr := &trial{t: draw, ctx: t.Context(), now: time.Unix(1e9, 0), spent: map[string]*big.Rat{}, rejected: map[string]string{}, seen: seen}
		yaml := accountTool
		drawn := rapid.SliceOfN(anyPolicy, 2, 4).Draw(draw, "policies")
		if slices.ContainsFunc(drawn, policy.routes) {
			drawn = slices.DeleteFunc(drawn, func(p policy) bool { return len(p.when) == 0 && p.group == "" })
			drawn = append(drawn, policy{require: "MultiParty", group: "finance"}) // What passes such a budget needs somewhere to go.
		}
		for i, p := range drawn {
			p.id = fmt.Sprint("p", i)
			tr.policies, yaml = append(tr.policies, p), yaml+p.String()
		}
		cfg, err := config.Parse("docket.yaml", []byte(yaml))
		if draw.Log(yaml); err == nil {
			tr.Service, err = service.New(service.Options{Config: cfg, Store: memstore.New(), Log: slog.New(slog.DiscardHandler), Now: func() time.Time { return tr.now }})
		}
		if err != nil {
			draw.Fatal(err)
		}
		for n := range 30 {
			tr.try(n)
		}
	})
	for _, sort := range []string{"by an order", "within a budget", "amended", "handed over", "escalated", "resubmitted", "revised", "by several",
		"within a budget that routes", "by a group's quorum", "handed over again"} {
		if seen[sort] < 5 {
			t.Errorf("only %d approvals were %s, so the property was hardly tried", seen[sort], sort)
		}
	}
}

func pick[T any](tr *trial, what string, from ...T) T {
	return rapid.SampledFrom(from).Draw(tr.t, what)
}

// some draws values for the fields. A null stands for what is given.
func (tr *trial) some(null func(values, string)) values {
	drawn := values{
		"plan":  affidavit.MustParseValue(pick(tr, "plan", `"pro"`, "null", `"enterprise"`)),
		"limit": affidavit.MustParseValue(pick(tr, "limit", append(slices.Clone(limits), "null")...)),
	}
	for name, value := range drawn {
		if value.IsNull() {
			null(drawn, name)
		}
	}
	return drawn
}

func leftOut(v values, name string) { delete(v, name) }

func (tr *trial) try(n int) {
	a := &attempt{conversation: pick(tr, "conversation", fmt.Sprint("own-", n), "shared"), previous: values{"plan": affidavit.Text(pick(tr, "was", "enterprise", "pro"))}}
	request := &api.FileRequest{
		Tool: "update_account", ConversationID: a.conversation, UserID: "ana", IdempotencyKey: fmt.Sprint(n),
		ReviewerUserID: pick(tr, "delegate", "", "bo"), Revises: pick(tr, "revises", "", "", tr.rejected["shared"]),
		Call: tool.Call{EntityID: "A-1", Args: tr.some(leftOut), Previous: a.previous},
	}
	a.revises = request.Revises != ""
	filing, err := tr.File(tr.ctx, bot, request)
	for steps := 0; err == nil && tr.filed(a, filing) && steps < 3; steps++ {
		filing, err = tr.review(a)
	}
}

// filed reports whether the entry is still to be decided.
func (tr *trial) filed(a *attempt, filing *api.Filing) bool {
	if filing == nil {
		return false
	}
	a.id, a.heldAtFiling = filing.Entry.EntryID, a.revises || tr.rejected[a.conversation] != ""
	if filing.Entry.Status == docket.Approved {
		tr.judge(a, &filing.Record)
	}
	return filing.Entry.Status == docket.Pending
}

// review lets everyone try something on an entry, and returns its successor if it was left to expire.
func (tr *trial) review(a *attempt) (*api.Filing, error) {
	switch pick(tr, "first", "nothing", "nothing", "refer", "escalate", "expire", "reject") {
	case "refer":
		for range pick(tr, "times", 1, 3) {
			by := person(pick(tr, "by", "root", "ana", "bo", "fay"))
			_, _ = tr.Refer(tr.ctx, by, a.id, &api.ReferRequest{ReviewerUserID: pick(tr, "to", people...), Reason: "away"})
		}
	case "escalate":
		tr.now = tr.now.Add(time.Minute)
		_, _ = tr.Gate().Sweep(tr.ctx)
	case "expire":
		tr.now = tr.now.Add(docket.DefaultTTL)
		tr.everyone(a, api.DecideRequest{Decision: docket.Approve, Amendments: tr.some(leftOut)})
		return tr.Resubmit(tr.ctx, pick(tr, "resubmitter", bot, person("ana")), a.id)
	case "reject":
		if tr.everyone(a, api.DecideRequest{Decision: docket.Reject}) {
			tr.rejected[a.conversation] = a.id
		}
	}
	edits := pick(tr, "edits", tr.some(func(values, string) {}), tr.some(leftOut), nil)
	tr.everyone(a, api.DecideRequest{Decision: docket.Approve, Amendments: edits})
	return nil, nil
}

func (tr *trial) everyone(a *attempt, decision api.DecideRequest) (settled bool) {
	for _, id := range rapid.Permutation(people).Draw(tr.t, "order") {
		if r, err := tr.Decide(tr.ctx, person(id), a.id, &decision); err == nil && r.Entry.Status != docket.Pending {
			if r.Entry.Status == docket.Approved {
				tr.judge(a, r)
			}
			return true
		}
	}
	return false
}

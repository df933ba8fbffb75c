package httpapi_test

import (
	"strings"
	"testing"
	"time"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/docket/memstore"
)

const team = payTool + `
people: [{id: di, tenant: acme, groups: [finance]}]
policies:
  - {id: support, version: "1", when: value.amount > 0 && value.amount <= 500, require: ReviewerConfirmation, reviewerGroup: support,
     budgets: [{sum: value.amount, max: 500, per: value.order, window: 30d}]}
  - ` + smallOrder + `}
  - {id: finance, version: "1", require: MultiParty, reviewerGroup: finance, required: 2}
`

func TestAnyTwoOfAGroupApproveAndOnePersonCountsOnce(t *testing.T) {
	w := startOn(t, team)
	relay, di := w.as("", "bot", api.RoleRelay), w.person("di", "finance")
	path := w.file(pay(900, "A1")).Has("entry.requirement.approvers", `["docket:seat:1","docket:seat:2"]`, "reviewerGroup", "finance").Path()
	w.person("ana", "finance").Post(path+"/decide", approve).IsProblem(403, "decision-unauthorized")
	w.person("docket:seat:1").Post(path+"/decide", approve).IsProblem(403, "approver-not-listed")
	relay.Post(path+"/decide", relayed("stranger")).IsProblem(403, "approver-not-listed")
	relay.Get(path+"/card").IsProblem(403, "forbidden")
	relay.Get(path+"/card?for=stranger").IsProblem(403, "forbidden")
	di.Get(path+"/card?for=di").IsProblem(403, "forbidden")
	relay.Get(path+"/card?for=di").Is(200).Has("may.decide", "true")

	relay.Post(path+"/decide", relayed("di")).Is(200).Has("entry.status", "pending")
	di.Post(path+"/decide", approve).IsProblem(409, "approver-already-decided")
	di.Get("/v1/inbox").Has("items.#", "0")
	di.Get(path+"/card").Has("card.multiParty.approvers.0.decided", "approve", "card.multiParty.approvers.1.decided", "null")
	w.person("ed", "finance").Post(path+"/decide", approve).Is(200).Has("entry.status", "approved", "steps.0.reviewerId", "di", "steps.1.reviewerId", "ed")
}

func TestAnApproverWhoWasTakenOffThePolicyCannotVote(t *testing.T) {
	store := memstore.New()
	listing := func(id, approvers string) string {
		return payTool + "policies: [{id: " + id + `, version: "1", require: MultiParty, required: 2, approvers: ` + approvers + "}]"
	}
	path := restartOn(t, store, listing("two", "[bo, cy, di]")).file(pay(900, "A1")).Path()
	w := restartOn(t, store, listing("two", "[cy, di, ed]"))
	w.person("bo").Get(path+"/card").Has("may.decide", "false")
	w.person("bo").Post(path+"/decide", approve).IsProblem(403, "approver-not-listed").Says("no longer")
	w.person("ed").Post(path+"/decide", approve).IsProblem(403, "approver-not-listed")
	restartOn(t, store, listing("renamed", "[cy, di]")).person("bo").Post(path+"/decide", approve).Is(200)
}

func TestASecondRefundOnOneOrderGoesOnToFinance(t *testing.T) {
	w := startOn(t, team)
	sam := w.person("sam", "support")
	sam.Post(w.file(pay(499, "A1")).Has("policy.id", "support").Path()+"/decide", reject).Is(200)
	second := w.file(pay(498, "A1")).Has("policy.id", "finance")
	if warnings := w.agent.Get(second.Path() + "/card").Get("card.warnings"); !strings.Contains(warnings, "Passed on by support: it needs 498 of the budget of 500 in amount for each order within 30d, and 1 is left.") {
		t.Errorf("the warnings are %s", warnings)
	}
	w.file(strings.Replace(pay(2, "A1"), `"c"`, `"another"`, 1)).Has("policy.id", "finance", "entry.status", "pending")

	// A resubmission is not counted again.
	path := w.file(pay(300, "B2")).Path()
	w.Advance(time.Hour)
	path = w.agent.Post(path+"/resubmit", "").Is(201).Has("policy.id", "support").Path()
	other := w.file(pay(100, "B2")).Has("policy.id", "support").Path()

	// An amendment is charged what it adds, or in full under another key.
	sam.Post(other+"/decide", amend(`{"amount":201}`)).IsProblem(422, "amendment-needs-review")
	sam.Post(path+"/decide", amend(`{"order":"A1"}`)).IsProblem(422, "amendment-needs-review")
	sam.Post(other+"/decide", amend(`{"amount":200}`)).Is(200)
	sam.Post(path+"/decide", amend(`{"amount":301}`)).IsProblem(422, "amendment-needs-review")
	sam.Post(path+"/decide", amend(`{"amount":250}`)).Is(200)
}

func TestABudgetThatRoutesNeedsSomewhereStricterToGo(t *testing.T) {
	for _, last := range []string{"require: ReviewerConfirmation", "when: value.amount > 5, require: Deny", "require: StandingOrder"} {
		text := strings.Replace(team, "require: MultiParty, reviewerGroup: finance, required: 2", last, 1)
		if _, err := config.Parse("docket.yaml", []byte(text)); err == nil || !strings.Contains(err.Error(), "needs somewhere to go") {
			t.Errorf("with %s: %v", last, err)
		}
	}
}

func TestACardListsTheWritesAroundIt(t *testing.T) {
	w := startOn(t, strings.Replace(team, "{name: pay,", `{name: pay, summary: "{amount} on {order}",`, 1))
	sam := w.person("sam", "support")
	w.file(pay(900, "A1"))
	rejected := w.file(pay(100, "A1"))
	sam.Post(rejected.Path()+"/decide", reject).Is(200)
	w.file(strings.Replace(pay(7, "C3"), `"ana"`, `"bo"`, 1))
	sam.Get(w.file(pay(200, "A1")).Path()+"/card").Has("related.#", "2",
		"related.0.docketId", rejected.Get("entry.entryId"), "related.0.reviewStatus", "Rejected", "related.0.summary", "100 on A1",
		"related.1.toolName", "pay", "related.1.summary", absent)
}

func TestWhoeverHandedAnEntryOverCanTakeItBackUntilAnAdminMovesIt(t *testing.T) {
	w := start(t)
	path := w.file(refund("400")).Path()
	w.ana.Post(path+"/refer", to("Bo")).Is(200)
	w.ana.Post(path+"/refer", to("ana")).Is(200)
	w.ana.Get(path+"/card").Has("may.decide", "true")
	w.ana.Post(path+"/refer", to("bo")).Is(200)
	w.admin().Post(path+"/refer", to("cy")).Is(200)
	w.ana.Post(path+"/refer", to("bo")).IsProblem(403, "decision-unauthorized")
}

package httpapi_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/docket/docket/internal/test/rawapi"
	"github.com/docket/docket/internal/test/testserver"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/memstore"
)

const (
	because = `{"reason":"second thoughts"}`
	payTool = `
tools: [{name: pay, sensitive: [/pin], schema: {properties: {amount: {type: number}, order: {type: string}, pin: {}}}}]
`
	smallOrder = `{id: small, version: "1", when: value.amount > 0 && value.amount <= 50, accept: ["*"], require: StandingOrder`
)

// pay returns a filing in which ana asks for just what is proposed.
func pay(amount int, order string, extra ...string) string {
	return fmt.Sprintf(`{"tool":"pay","conversationId":"c","userId":"ana","utterance":"Pay %d on %s","args":{"amount":%[1]d,"order":%[2]q}%s}`,
		amount, order, strings.Join(append([]string{""}, extra...), ","))
}

func (w *world) admin() rawapi.Caller { return w.as("", "root", api.RoleAdmin) }

// restartOn returns another service on the same store, with another config.
func restartOn(t *testing.T, store docket.Store, yaml string) *world {
	return startWith(t, testserver.Options{Store: store, Config: parseConfig(t, yaml)})
}

func TestAnApprovalEndsAfterADay(t *testing.T) {
	w := startOn(t, payTool+"policies: ["+smallOrder+"}]")
	fresh, stale := w.file(pay(10, "A1")).Path(), w.file(pay(11, "A1")).Path()
	w.Advance(24*time.Hour - time.Minute)
	w.bearer(w.Agent()).Post(fresh+"/claim", claim("t")).Is(200)
	w.Advance(2 * time.Minute)
	w.bearer(w.Agent()).Post(stale+"/claim", claim("t")).IsProblem(409, "approval-stale")
	w.bearer(w.Agent()).Post(fresh+"/claim", claim("t")).Is(200)
}

func TestADenyAtTheTopStopsWhatWasAlreadyFiled(t *testing.T) {
	store, two := memstore.New(), `{id: two, version: "1", when: value.amount > 900, require: MultiParty, approvers: [bo, cy], required: 2}`
	before := restartOn(t, store, payTool+"policies: ["+smallOrder+"}, "+two+"]")
	approved, claimed, pending, voted := before.file(pay(10, "A1")).Path(), before.file(pay(11, "A1")).Path(), before.file(pay(400, "A1")).Path(), before.file(pay(950, "A1")).Path()
	before.agent.Post(claimed+"/claim", claim("t")).Is(200)

	w := restartOn(t, store, payTool+`policies: [{id: stop, version: "1", require: Deny, reason: Frozen.}, `+smallOrder+"}, "+two+"]")
	w.agent.Post(approved+"/claim", claim("t")).IsProblem(403, "policy-denied").Says("Frozen.")
	w.ana.Post(pending+"/decide", approve).IsProblem(403, "policy-denied")
	w.person("bo").Post(voted+"/decide", approve).IsProblem(403, "policy-denied")
	w.agent.Get(pending).Has("version", "1")
	w.agent.Post(claimed+"/claim", claim("t")).Is(200)
	w.ana.Post(pending+"/decide", reject).Is(200)

	// A Deny behind the policy that matches is never reached.
	w = restartOn(t, store, payTool+"policies: ["+smallOrder+`}, {id: rest, version: "1", require: Deny}]`)
	w.agent.Post(approved+"/claim", claim("t")).Is(200)
}

func TestItsApproverItsProposerOrAnAdminRevokesAnUnclaimedApproval(t *testing.T) {
	w := startOn(t, payTool+`policies: [{id: r, version: "1", require: ReferralRequired, reviewerGroup: finance}]`)
	bo := w.person("bo", "finance")
	for i, revoker := range []rawapi.Caller{bo, w.ana, w.agent, w.admin()} {
		path := w.file(pay(100+i, "A1")).Path()
		revoker.Post(path+"/revoke", because).Is(map[bool]int{true: 403, false: 409}[i == 0])
		bo.Post(path+"/decide", approve).Is(200)
		w.person("cy", "finance").Post(path+"/revoke", because).IsProblem(403, "decision-unauthorized")
		revoker.Get(path+"/card").Has("may.revoke", "true")
		revoker.Post(path+"/revoke", `{}`).IsProblem(400, "invalid-request")
		revoker.Post(path+"/revoke", because).Is(200).Has("entry.execution", "failed", "entry.executionDetail.code", "revoked")
		w.agent.Post(path+"/claim", claim("t")).IsProblem(409, "execution-already-recorded").Says("revoked")
	}
	path := w.file(pay(200, "A1")).Path()
	bo.Post(path+"/decide", approve).Is(200)
	w.agent.Post(path+"/claim", claim("t")).Is(200)
	bo.Post(path+"/revoke", because).IsProblem(409, "execution-claimed")
	w.admin().Get("/v1/entries?execution=unexecuted&claimed=true").Has("items.#", "1")
}

func TestAnAgentFindsOnlyItsOwnEntriesUnlessAgentsAreListed(t *testing.T) {
	w := startOn(t, payTool+"policies: ["+smallOrder+"}]")
	other, approved, rejected := w.as("", "other", api.RoleAgent), w.file(pay(10, "A1")).Path(), w.file(pay(400, "A1"))
	w.ana.Post(rejected.Path()+"/decide", reject).Is(200)
	other.Get(approved).IsProblem(404, "entry-not-found")
	other.Post(approved+"/claim", claim("t")).IsProblem(404, "entry-not-found")
	other.Get("/v1/entries").Has("items.#", "0")
	other.Get("/v1/conversations/c/open").Has("items.#", "0")
	other.Post("/v1/entries", pay(10, "A1")).IsProblem(403, "forbidden")
	other.Post("/v1/entries", pay(30, "A1", `"revises":"`+rejected.Get("entry.entryId")+`"`)).IsProblem(400, "invalid-request")
}

func TestAFilingClaimsWhatAnOrderApproves(t *testing.T) {
	w := startOn(t, payTool+"policies: ["+smallOrder+"}]")
	call := func(amount int, token string) string {
		return strings.Replace(pay(amount, "A1", `"idempotencyKey":"k"`, `"claimToken":"`+token+`"`), `"args":{`, `"args":{"pin":7391,`, 1)
	}
	filed := w.file(call(10, "mine"))
	filed.Has("claimed", "true", "version", "1", "claim.by", "support-bot", "values.pin", "7391")
	path := filed.Path()
	w.agent.Post("/v1/entries", call(10, "mine")).Is(200).Has("claimed", "true", "values.pin", "7391")
	w.agent.Post("/v1/entries", call(10, "theirs")).Is(200).Has("claimed", absent, "values.pin", "[sensitive]")
	w.agent.Post("/v1/entries", call(11, "mine")).Is(200).Has("differs", "true", "claimed", absent, "values.pin", "[sensitive]")
	w.agent.Post(path+"/claim", claim("t")).IsProblem(409, "execution-claimed")
	w.agent.Post(path+"/report", `{"outcome":"executed","claimToken":"mine"}`).Is(200)
	w.agent.Post("/v1/entries", call(10, "mine")).Is(200).Has("differs", absent, "values.pin", "[sensitive]")
	w.file(pay(400, "A1", `"claimToken":"mine"`)).Has("claimed", absent, "claim", "null")
}

func TestAnObservedCallSaysWhatWouldHaveHappenedAndDoesNothing(t *testing.T) {
	const observe = `"observe":true`
	w := startOn(t, payTool+`policies: [{id: no, version: "1", when: "has(value.amount) && value.amount > 900", require: Deny, reason: Too much.}, `+smallOrder+", budgets: [{max: 1, window: 1h}]}]")
	socket := w.ana.Connect()
	for filing, want := range map[string][]string{
		pay(10, "A1", observe):  {"observed.outcome", "approved", "observed.policy", "small"},
		pay(11, "A1", observe):  {"observed.outcome", "approved"},
		pay(400, "A1", observe): {"observed.outcome", "review"},
		pay(950, "A1", observe): {"observed.outcome", "denied", "observed.policy", "no", "observed.reason", "Too much."},
		strings.Replace(pay(12, "A1", observe), ":12", `:"12"`, 1): {"observed.outcome", "refused", "observed.reason", "/amount must be a number"},
		`{"tool":"login","conversationId":"c","observe":true,"args":{"dbPassword":"swordfish","note":"use ghp_0123456789abcdefghij"}}`: {
			"observed.outcome", "review", "entry.affidavit.fields.dbPassword.value", "[sensitive]", "entry.affidavit.fields.note.value", "[sensitive]"},
	} {
		seen := w.file(filing)
		seen.Has(want...).Has("reviewStatus", "Observed", "entry.status", "withdrawn", "entry.requirement.kind", "ReviewerConfirmation", "values", "null")
		w.agent.Post(seen.Path()+"/claim", claim("t")).Is(409)
	}
	socket.Send(`{"action":"ping"}`).Next().Has("type", "pong")
	w.ana.Get("/v1/inbox?history=addressed").Has("items.#", "0")
	w.file(pay(10, "A1")).Has("reviewStatus", "Approved")
	w.admin().Get("/v1/entries?outcome=observed").Has("items.#", "6")
}

func TestInsightsCountOutcomesHoldsAndTimes(t *testing.T) {
	w := startOn(t, payTool+"policies: ["+smallOrder+", budgets: [{max: 1, window: 1h}]}]")
	w.file(pay(10, "A1"))
	w.ana.Post(w.file(pay(11, "A1")).Path()+"/decide", approve).Is(200)
	slow := w.file(pay(400, "A1")).Path()
	w.Advance(2 * time.Minute)
	w.ana.Post(slow+"/decide", amend(`{"amount":300}`)).Is(200)
	total := map[string]int{}
	var page api.Insights
	if err := json.Unmarshal([]byte(w.admin().Get("/v1/insights").Is(200).Text), &page); err != nil {
		t.Fatal(err)
	}
	for _, row := range page.Items {
		for outcome, n := range row.Outcomes {
			total[string(outcome)] += n
		}
		total["held"], total["in 5s"], total["in 5m"] = total["held"]+row.Holds[api.HeldForBudget], total["in 5s"]+row.Decisions[0], total["in 5m"]+row.Decisions[4]
	}
	if want := (map[string]int{"unseen": 1, "approved": 1, "amended": 1, "held": 1, "in 5s": 1, "in 5m": 1}); !maps.Equal(total, want) {
		t.Errorf("got %v, want %v", total, want)
	}
	w.admin().Get("/v1/entries?hold=budget&outcome=approved").Has("items.#", "1")
	w.Advance(31 * 24 * time.Hour)
	w.admin().Get("/v1/insights").Has("items.#", "0")
}

func TestACallOffCountsHoweverTheUtteranceOverlapsTheMessages(t *testing.T) {
	w := startOn(t, payTool+"policies: ["+smallOrder+"}]")
	for i, c := range []struct {
		said            []string
		utterance, want string
	}{
		{[]string{"Pay 40 now"}, "no", "Pending"},
		{[]string{"never mind", "Pay 40"}, "never mind", "Pending"},
		{[]string{"Pay 40", "Wait, do not pay 40"}, "Pay 40", "Pending"},
		{[]string{"Pay 40", "Wait, do not pay 40"}, "Pay 40\n", "Pending"},
		{[]string{"Hi\r\nPay 40", "Wait, do not pay 40"}, "Hi\nPay 40", "Pending"},
		{[]string{"Do not pay 40"}, "pay 40", "Pending"},
		{[]string{"Pay 40", "Thanks"}, "Pay 40", "Approved"},
		{[]string{"Do not pay 40"}, "Fine, pay 40 after all", "Approved"},
	} {
		var messages []string
		for _, text := range c.said {
			messages = append(messages, fmt.Sprintf(`{"role":"user","content":%q}`, text))
		}
		t.Log(c)
		w.file(fmt.Sprintf(`{"tool":"pay","conversationId":"c-%d","userId":"ana","args":{"amount":40},"utterance":%q,"messages":[%s]}`,
			i, c.utterance, strings.Join(messages, ","))).Has("reviewStatus", c.want)
	}
}

func TestACallIsObservedWhateverItsShape(t *testing.T) {
	w := startOn(t, "ttl: 1h")
	for call, outcome := range map[string]string{
		`"args":{"plan":"pro"},"entityId":"C-1","previous":{"password":"swordfish"}`: "review",
		`"args":{"plan":"pro"},"previous":{"password":"swordfish"}`:                  "refused",
		`"args":{"":1,"password":"swordfish"}`:                                       "refused",
		`"args":{"password":"swordfish","swordfish":1}`:                              "refused",
	} {
		seen := w.file(`{"tool":"set","conversationId":"`+fmt.Sprint(len(call))+`","observe":true,"utterance":"Set swordfish",`+call+"}").Has("observed.outcome", outcome)
		if strings.Contains(seen.Text, "swordfish") {
			t.Errorf("the password is in %s", seen.Text)
		}
	}
}

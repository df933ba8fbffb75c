package httpapi_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/docket/docket/internal/test/testserver"
	"github.com/docket/docket/pkg/api"
)

const accountTool = `
tools:
  - name: update_account
    entityType: Account
    operation: update
    fields: [{name: plan, kind: text}, {name: limit, kind: number}, {name: nickname, kind: text}, {name: tags, kind: text, list: true}]
`

func startOn(t *testing.T, yaml string) *world {
	return startWith(t, testserver.Options{Config: parseConfig(t, yaml)})
}

// account is an update for ana. Each extra is one more member, as JSON text.
func account(args string, extra ...string) string {
	body := `{"tool":"update_account","conversationId":"c-1","userId":"ana","entityId":"A-1","args":` + args
	for _, member := range extra {
		body += "," + member
	}
	return body + "}"
}

func TestDroppingAFieldHidesNothingFromTheRecheck(t *testing.T) {
	w := startOn(t, accountTool+`policies:
  - id: big
    version: "1"
    when: has(previous.plan) && previous.plan == "enterprise" && value.limit > 1000
    require: ReferralRequired
    reviewerGroup: finance`)
	path := w.file(account(`{"plan":"pro","limit":500}`, `"previous":{"plan":"enterprise"}`)).Path()
	w.ana.Post(path+"/decide", amend(`{"plan":null,"limit":50000}`)).IsProblem(422, "amendment-needs-review")
	w.ana.Post(path+"/decide", amend(`{"plan":null,"limit":600}`)).Is(200).Has("values", `{"limit":600}`)
}

func TestANumberThatAConditionCannotReadGoesToTheHarderReviewerOrNowhere(t *testing.T) {
	const policies = `policies:
  - {id: small, version: "1", when: value.limit < 100, require: ReviewerConfirmation%s}
  - {id: rest, version: "1", require: ReviewerConfirmation, reviewerGroup: finance}`
	vast := account(`{"limit":5000.000000000000000001}`)

	w := startOn(t, accountTool+fmt.Sprintf(policies, ""))
	w.file(vast).Has("reviewerGroup", "finance")
	w.ana.Post(w.file(account(`{"limit":50}`)).Path()+"/decide", amend(`{"limit":5000.000000000000000001}`)).IsProblem(422, "amendment-needs-review")

	w = startOn(t, accountTool+fmt.Sprintf(policies, ", reviewerGroup: support"))
	w.agent.Post("/v1/entries", vast).IsProblem(422, "policy-undecided").Says(`"small"`).Says(`"rest"`)
}

func TestEveryFilerOfAResubmittedReferralStaysExcluded(t *testing.T) {
	w := startListing(t, "bo", "cy", "di")
	path := w.as("", "bo", api.RoleAgent).Post("/v1/entries", refund("2000")).Is(201).Path()
	for _, resubmitter := range []string{"cy", "di"} {
		w.Advance(5 * time.Hour)
		path = w.as("", resubmitter, api.RoleAgent).Post(path+"/resubmit", "").Is(201).Path()
	}
	for _, filer := range []string{"bo", "cy", "di"} {
		w.person(filer, "finance").Post(path+"/decide", approve).IsProblem(403, "decision-unauthorized")
	}
	w.person("ed", "finance").Post(path+"/decide", approve).Is(200)
}

func TestResubmittingDoesNotChangeWhoAConditionSeesAsTheFiler(t *testing.T) {
	w := startOn(t, accountTool+`policies: [{id: bots, version: "1", when: filedBy == "support-bot", require: ReferralRequired, reviewerGroup: finance}]`)
	path := w.file(account(`{"limit":5}`)).Path()
	w.Advance(time.Hour)
	w.ana.Post(path+"/resubmit", "").Is(201).Has("filedBy", "ana", "reviewerGroup", "finance")
}

func TestAStandingOrderApprovesNoClearingThatItsConditionDoesNotRead(t *testing.T) {
	w := startOn(t, accountTool+`policies: [{id: nick, version: "1", when: size(value.nickname) < 20, accept: ["*"], require: StandingOrder}]`)
	for args, want := range map[string]string{
		`{"nickname":"Kimmy"}`:             "approved",
		`{"nickname":""}`:                  "approved",
		`{"nickname":"Kimmy","plan":null}`: "pending",
		`{"nickname":"Kimmy","plan":""}`:   "pending",
		`{"nickname":"Kimmy","plan":" "}`:  "pending",
		`{"nickname":"Kimmy","tags":[]}`:   "pending",
	} {
		w.file(account(args)).Has("entry.status", want)
	}
	w.file(account(`{"nickname":"Kim","plan":null}`, `"previous":{"plan":null}`)).Has("entry.status", "approved")
	held := w.file(account(`{"nickname":"K","plan":null,"limit":null}`))
	w.ana.Get(held.Path()+"/card").Has("hold.kind", "clearing", "hold.fields", `["plan","limit"]`)
}

func TestARejectedCallCannotBeRetriedSmallerUnseen(t *testing.T) {
	w := start(t)
	rejected := w.file(refund("400"))
	w.ana.Post(rejected.Path()+"/decide", reject).Is(200)

	w.ana.Get(w.file(refund("40")).Path()+"/card").Has("reviewStatus", "Pending", "hold.kind", "rejection")
	w.Advance(25 * time.Hour)
	w.file(refund("41")).Has("reviewStatus", "Approved")

	revised := w.file(refund("42", `"revises":"`+rejected.Get("entry.entryId")+`"`))
	w.ana.Get(revised.Path()+"/card").Has("reviewStatus", "Pending", "hold.kind", "revision",
		"revises.rejection.by", "ana", "revises.rejection.reason", "no", "revises.was", `{"amount":400}`)
	for _, id := range []string{revised.Get("entry.entryId"), "8f14e45f-ceea-467e-bd76-000000000001", "17"} {
		w.agent.Post("/v1/entries", refund("43", `"revises":"`+id+`"`)).IsProblem(400, "invalid-request").Says("revises")
	}
}

func TestAPolicyCanDenyAndCanAskForAReason(t *testing.T) {
	w := startOn(t, accountTool+`policies:
  - {id: never, version: "1", when: value.limit > 1000, require: Deny, reason: Ask the bank.}
  - {id: rest, version: "1", require: ReviewerConfirmation, requireReason: true}`)
	for _, undecidableOrOver := range []string{`{"limit":5000}`, `{"plan":"pro"}`} {
		w.agent.Post("/v1/entries", account(undecidableOrOver)).IsProblem(403, "policy-denied").Says("Ask the bank.")
	}
	w.agent.Get("/v1/entries").Has("items.#", "0")

	path := w.file(account(`{"limit":5}`)).Path() + "/decide"
	w.ana.Post(path, `{"decision":"approve","reason":"more","amendments":{"limit":5000}}`).IsProblem(403, "policy-denied")
	w.ana.Post(path, `{"decision":"reject","reason":" "}`).IsProblem(400, "invalid-request").Says("reason")
	w.ana.Post(path, approve).IsProblem(400, "invalid-request").Says("reason")
	w.ana.Post(path, `{"decision":"approve","reason":"agreed by phone"}`).Is(200)
}

func TestALateEditThatIsDeniedDoesNotBlockTheResubmission(t *testing.T) {
	w := startOn(t, accountTool+`policies: [{id: never, version: "1", when: value.limit > 1000, require: Deny}]`)
	path := w.file(account(`{"limit":5}`)).Path()
	w.Advance(time.Hour)
	w.ana.Post(path+"/decide", amend(`{"limit":5000}`)).IsProblem(409, "decision-expired").Says("not kept")
	w.ana.Post(path+"/decide", amend(`{"limit":6}`)).IsProblem(409, "decision-expired")
	w.agent.Post(path+"/resubmit", "").Is(201).Has("entry.affidavit.fields.limit.value", "6")
}

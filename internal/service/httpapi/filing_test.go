package httpapi_test

import (
	"strings"
	"testing"
	"time"

	"github.com/docket/docket/internal/test/testenv"
	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/api"
)

const fields = "entry.affidavit.fields."

func TestAFilingIsGradedAgainstThePersonsWords(t *testing.T) {
	w := start(t)
	filed := w.file(refund("400", `"confidence":{"amount":0.9}`))
	filed.Has(
		"reviewStatus", "Pending", "version", "1", "replayed", "false", "userId", "ana", "filedBy", "support-bot",
		"reviewerUserId", "null", "reviewerGroup", "null", "policy", "null", "steps", "[]", "claim", "null", "values", "null",
		"reviewUrl", w.URL+"/#/entries/"+filed.Get("entry.entryId"),
		fields+"orderId.provenance.current.source", "Conversation",
		fields+"amount.provenance.current.binding.ref.offset", "7",
		fields+"amount.provenance.current.confidence", "0.9",
		fields+"reason.provenance.current.source", "Inferred",
		"entry.affidavit.aggregateConfidence", "0.5",
	)
	if got := window(t, filed.Get("entry.filedAt"), filed.Get("entry.expiresAt")); got != 10*time.Minute {
		t.Errorf("the window is %v", got)
	}
	w.ana.Get(filed.Path()+"/card").Is(200).Has(
		"type", "card", "utterance", "Refund 400 on ORD-17, the box was crushed", "card.hostOperation", "Create",
		"card.warnings.0", "No confidence was reported for orderId, reason; 0.5 is assumed.",
	)
}

func window(t *testing.T, from, to string) time.Duration {
	t.Helper()
	start, err1 := time.Parse(time.RFC3339, from)
	end, err2 := time.Parse(time.RFC3339, to)
	if err1 != nil || err2 != nil {
		t.Fatal(err1, err2)
	}
	return end.Sub(start)
}

func TestAReplayReturnsTheStoredEntryAndSaysIfItDiffers(t *testing.T) {
	w := start(t)
	first := w.file(refund("400"))
	w.Advance(time.Minute)
	w.agent.Post("/v1/entries", refund("400")).Is(200).Has(
		"replayed", "true", "differs", absent, "entry.entryId", first.Get("entry.entryId"), "entry.expiresAt", first.Get("entry.expiresAt"))

	for _, key := range []string{`"idempotencyKey":"call_1"`, `"entryId":"8F14E45F-CEEA-467E-BD76-000000000001"`} {
		w.file(refund("400", key))
		w.agent.Post("/v1/entries", refund("900", key)).Is(200).Has("differs", "true", fields+"amount.value", "400")
	}
	w.agent.Get("/v1/entries/8f14e45f-ceea-467e-bd76-000000000001").Is(200)
}

func TestACreateProposesItsRequiredFieldsAndWhateverWasGiven(t *testing.T) {
	start(t).file(`{"tool":"issue_refund","conversationId":"c","userId":"ana","args":{"amount":5}}`).Has(
		fields+"#", "2", fields+"orderId.provenance.current.source", "Empty", fields+"amount.provenance.current.source", "Inferred",
		"entry.affidavit.emptyFieldCount", "1", "reviewStatus", "Pending")
}

func customer(members string) string {
	return `{"tool":"update_customer","conversationId":"c","userId":"ana","entityId":"cus_1",` + members + `}`
}

func TestAnUpdateKeepsListsObjectsAndClearingsWhole(t *testing.T) {
	w := start(t)
	const args = `{"creditLimit":{"amount":"40.00","currency":"USD"},"email":"","newsletter":true,"plan":null,` +
		`"preferences":{"id":9007199254740993},"renewsOn":"2027-01-31","tags":["a","b"]}`
	filed := w.file(customer(`"utterance":"true from 2027-01-31","previous":{"email":"a@example.com"},"args":` + args))
	filed.Has(
		fields+"email.previousValue", "a@example.com", fields+"email.provenance.current.source", "Inferred",
		fields+"plan.value", "null", fields+"plan.provenance.current.source", "Inferred",
		fields+"creditLimit.kind", "number", fields+"newsletter.kind", "enum", fields+"preferences.kind", "text",
		fields+"renewsOn.provenance.current.source", "Conversation", fields+"tags.provenance.current.source", "Inferred",
	)
	w.ana.Post(filed.Path()+"/decide", approve).Is(200).Has("values", args)
}

func TestADeleteIsAnUpdateThatNobodyCanAmendIntoSomethingElse(t *testing.T) {
	w := start(t)
	filed := w.file(`{"tool":"close_account","conversationId":"c","userId":"ana","entityId":"acc_1","utterance":"true","previous":{"reason":"none"}}`)
	filed.Has("entry.affidavit.operationType", "update", fields+"deleted.value", "true", fields+"deleted.provenance.current.source", "Inferred")
	w.ana.Get(filed.Path()+"/card").Has("card.hostOperation", "Delete", "untouched.reason", "none")
	w.ana.Post(filed.Path()+"/decide", amend(`{"deleted":false}`)).IsProblem(422, "invalid-field").Says("deleted")
}

func TestEvidenceNeedsItsRoleAndABinding(t *testing.T) {
	w := start(t)
	evidence := func(members string) string {
		return refund("400", `"evidence":{"amount":{"value":399.99,`+members+`}}`)
	}
	const binding = `"binding":{"kind":"external-ref","ref":{"system":"shop","recordId":"ORD-17"}}`

	w.as("", "bot", api.RoleAgent).Post("/v1/entries", evidence(`"source":"External",`+binding)).IsProblem(403, "forbidden")
	for _, bad := range []string{
		`"source":"External"`,
		`"source":"UserStated",` + binding,
		`"source":"External","binding":{"kind":"form-input","ref":{"field":"amount"}}`,
		`"source":"External","binding":{"kind":"external-ref","ref":{"system":"shop"}}`,
		`"source":"External","confidence":2,` + binding,
	} {
		w.agent.Post("/v1/entries", evidence(bad)).IsProblem(422, "invalid-field").Says("amount")
	}
	w.agent.Post("/v1/entries", refund("400", `"evidence":{"amount":{"source":"External",`+binding+`}}`)).IsProblem(422, "invalid-field").Says("no value")
	w.file(evidence(`"source":"External","note":"the order's total",`+binding)).Has(
		fields+"amount.value", "399.99", fields+"amount.provenance.current.source", "External",
		fields+"amount.provenance.current.confidence", "1", fields+"amount.provenance.prior.0.source", "Conversation")
}

func TestADraftLetsAnEarlierTurnKeepItsGrade(t *testing.T) {
	w := start(t)
	draft := w.agent.Post("/v1/drafts", customer(`"utterance":"Move them to pro","messageId":"m1","args":{"plan":"pro"}`)).Is(200)
	testenv.Conforms(t, "draft", wire.Raw(draft.Text))

	const later = `"utterance":"Yes, do it","args":{"plan":"pro"}`
	w.file(customer(later)).Has(fields+"plan.provenance.current.source", "Conversation", fields+"plan.provenance.current.binding.ref.messageId", "m1")
	w.file(customer(later+`,"idempotencyKey":"again"`)).Has(fields+"plan.provenance.current.source", "Inferred")
	w.agent.Post("/v1/drafts", refund("400")).IsProblem(400, "invalid-request").Says("drafts")
}

func TestABodyAsEditorsSaveItFilesTheSameEntry(t *testing.T) {
	w := start(t)
	clean := w.file(refund("400"))
	saved := "\uFEFF\r\n" + strings.ReplaceAll(refund("400"), `,"`, ",\r\n\t\"") + "\r\n\r\n"
	w.agent.Post("/v1/entries", saved).Is(200).Has("entry.entryId", clean.Get("entry.entryId"), "differs", absent)
}

func TestBadFilingsAreRefusedByNameAndStoreNothing(t *testing.T) {
	w := start(t)
	withArgs := func(args string) string { return customer(`"args":` + args) }
	long := func(n int) string { return `"` + strings.Repeat("x", n) + `"` }
	for _, c := range []struct {
		body       string
		status     int
		code, says string
	}{
		{``, 400, "invalid-request", "empty"},
		{`{"tool":`, 400, "invalid-request", "invalid JSON"},
		{`[]`, 400, "invalid-request", "must be an object"},
		{refund("400") + `{}`, 400, "invalid-request", "invalid JSON"},
		{refund("400", `"tenantId":"other"`), 400, "invalid-request", `unknown key "tenantId"`},
		{refund("400", `"channel":7`), 400, "invalid-request", `"channel" must be a string`},
		{refund("400", "\"channel\":\"\xff\""), 400, "invalid-request", "UTF-8"},
		{refund("400", `"entryId":"17"`), 400, "invalid-request", "entryId"},
		{refund("400", `"idempotencyKey":`+long(4097)), 400, "invalid-request", "idempotencyKey"},
		{refund("400", `"reviewerUserId":" "`), 400, "invalid-request", "white space"},
		{refund("400", `"metadata":[1]`), 400, "invalid-request", "metadata"},
		{refund("400", `"entityId":"r1"`), 400, "invalid-request", "entityId"},
		{refund("1e100"), 400, "invalid-request", `"args.amount": a number has more than 100 digits`},
		{refund("1e-999999999999"), 400, "invalid-request", "100 digits"},
		{`{"tool":"issue_refund","args":{"amount":5}}`, 400, "invalid-request", "conversationId"},
		{`{"tool":"update_customer","conversationId":"c","args":{"plan":"pro"}}`, 400, "invalid-request", "entityId"},
		{withArgs(`{"plan":"pro","plan":"free"}`), 400, "invalid-request", "duplicate"},
		{withArgs(`{"preferences":` + strings.Repeat("[", 33) + strings.Repeat("]", 33) + `}`), 400, "invalid-request", "32 levels"},
		{withArgs(`{"preferences":` + strings.Repeat("[", 100_000) + `}`), 400, "invalid-request", "depth"},
		{`{"tool":"wire_money","conversationId":"c"}`, 422, "unknown-tool", "wire_money"},
		{withArgs(`{"nickname":"x"}`), 422, "invalid-field", "nickname"},
		{withArgs(`{"email":5}`), 422, "invalid-field", "email"},
		{withArgs(`{"plan":"gold"}`), 422, "invalid-field", `"free", "pro" or "enterprise"`},
		{withArgs(`{"newsletter":"yes"}`), 422, "invalid-field", "newsletter"},
		{withArgs(`{"renewsOn":"2027-02-30"}`), 422, "invalid-field", "renewsOn"},
		{withArgs(`{"creditLimit":{"amount":40,"currency":"USD"}}`), 422, "invalid-field", "creditLimit"},
		{withArgs(`{"creditLimit":{"amount":"40"}}`), 422, "invalid-field", "creditLimit"},
		{withArgs(`{"tags":"a"}`), 422, "invalid-field", "must be an array"},
		{withArgs(`{"tags":["a",2]}`), 422, "invalid-field", `/tags/1 must be a string`},
		{strings.Replace(refund("400"), `"ORD-17"`, `"17"`, 1), 422, "invalid-field", "orderId"},
		{refund("400", `"confidence":{"amount":90}`), 422, "invalid-field", "confidence"},
		{withArgs(`{}`), 422, "substance-refused", "Empty"},
		{refund("400", `"metadata":{"k":`+long(api.MaxNoteBytes)+`}`), 413, "too-large", "metadata"},
		{withArgs(`{"email":` + long(api.MaxBodyBytes) + `}`), 413, "too-large", "body"},
	} {
		t.Run(c.says, func(t *testing.T) {
			agent := w.agent
			agent.T = t
			agent.Post("/v1/entries", c.body).IsProblem(c.status, c.code).Says(c.says)
		})
	}
	w.agent.Get("/v1/entries").Has("items", "[]", "nextCursor", "null")
}

func TestValuesAtTheLimitsAreAccepted(t *testing.T) {
	w := start(t)
	w.file(customer(`"args":{"preferences":` + strings.Repeat("[", 32) + "1e99" + strings.Repeat("]", 32) + `}`))
	body := customer(`"args":{"email":"PAD"}`)
	w.file(strings.Replace(body, "PAD", strings.Repeat("<", api.MaxBodyBytes-len(body)+len("PAD")), 1))
}

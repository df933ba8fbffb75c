package stores_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/docket/docket/internal/test/clerk"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

func TestWhatFormat2StoredIsStillReadAndCarriedOn(t *testing.T) {
	written, err := os.ReadFile("testdata/format-2/records.jsonl")
	check(t, err)
	eachSample(t, "testdata/format-2", func(t *testing.T, store docket.Store) {
		rewritten := recordLines(t, everyRecord(t, store))
		// Format 3 dropped only the flag that turned the holds on, since they now apply to every entry.
		upgraded := strings.NewReplacer(`{"format":2,`, `{"format":3,`, `"scrutinized":true,`, "").Replace(string(written))
		same(t, "the records, read and written again", strings.Split(string(rewritten), "\n"), strings.Split(upgraded, "\n"))

		d := storyClerk(t, store)
		d.Now = sampledAt.Add(time.Minute)
		checkPointerAmendment(t, d)
		checkHandOverGoesOn(t, d)
		checkDocuments(t, d)
		checkHoldsGoOn(t, d)
	})
}

func checkPointerAmendment(t *testing.T, d *clerk.Clerk) {
	r := d.Must(d.Gate.Get(t.Context(), d.Tenant, tracedID))
	values, err := r.RevealedValues()
	check(t, err)
	same(t, "the values", affidavit.Object(values).String(),
		`{"apiKey":"not-a-real-key","iban":"LT601010012345678901","lines":[{"qty":6,"sku":"SKU-4471"}],"memo":null,"total":1200.5}`)
	for pointer, origin := range map[string]string{"/total": "person", "/lines/0/sku": "system", "/iban": "untrusted", "/lines/0/qty": "reviewer"} {
		same(t, "the origin of "+pointer, string(r.Trace()[pointer].Origin), origin)
	}
}

func checkHandOverGoesOn(t *testing.T, d *clerk.Clerk) {
	wantInbox := func(reviewer docket.Reviewer, want ...string) {
		t.Helper()
		page, err := d.Gate.List(t.Context(), docket.Filter{TenantID: d.Tenant, Audience: []docket.Reviewer{reviewer}, Statuses: []docket.Status{docket.Pending}}, docket.Paging{})
		check(t, err)
		same(t, "the inbox of "+reviewer.String(), clerk.IDs(page.Records...), want)
	}
	wantInbox(docket.Reviewer{UserID: "bo"}, handedOverID, revisionID)
	wantInbox(docket.Reviewer{Group: "finance"}, handedOverID)
	wantInbox(docket.Reviewer{Group: "controllers"})

	d.Now = d.Now.Add(time.Minute)
	_, err := d.Gate.Sweep(t.Context())
	check(t, err)
	wantInbox(docket.Reviewer{Group: "controllers"}, handedOverID)

	d.Must(d.Gate.Decide(t.Context(), d.As("cy"), revisionID, docket.Review{Decision: docket.Approve}))
	wantInbox(docket.Reviewer{UserID: "bo"}, handedOverID)
}

func checkHoldsGoOn(t *testing.T, d *clerk.Clerk) {
	same(t, "a cent past the budget", d.Propose("Pay 39.91", call("", "pay", `{"amount": 39.91}`)).Status, docket.Pending)
	same(t, "the rest of the budget", d.Propose("Pay 39.90", call("", "pay", `{"amount": 39.90}`)).Status, docket.Approved)

	d.Verdict = &docket.Verdict{Requirement: docket.Requirement{Kind: docket.StandingOrder}}
	retry := d.Propose("Refund 1", call("", "issue_refund", `{"amount": 1}`))
	same(t, "a retry of what was rejected", retry.Hold, &api.Hold{Policy: "clerk", Kind: api.HeldForRejection})
}

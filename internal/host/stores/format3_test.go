package stores_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

func TestWhatFormat3StoredIsStillReadAndCarriedOn(t *testing.T) {
	written, err := os.ReadFile("testdata/format-3/records.jsonl")
	check(t, err)
	eachSample(t, "testdata/format-3", func(t *testing.T, store docket.Store) {
		rewritten := recordLines(t, everyRecord(t, store))
		same(t, "the records, read and written again", strings.Split(string(rewritten), "\n"), strings.Split(string(written), "\n"))

		d := storyClerk(t, store)
		d.Now = sampledAt.Add(time.Minute)
		checkPointerAmendment(t, d)
		checkHandOverGoesOn(t, d)
		checkDocuments(t, d)
		checkHoldsGoOn(t, d)

		quorum := d.Must(d.Gate.Decide(t.Context(), treasurer(d, "eve"), quorumID, docket.Review{Decision: docket.Approve}))
		same(t, "after the group's second vote", quorum.Status, docket.Approved)
		same(t, "the order's record", quorum.Trace()["/order_id"].Record.Values.String(), `{"order_id":"W-1042","status":"delivered"}`)
		same(t, "the concern", quorum.Concerns[0].Text, "Unusually high")

		revoked := d.Must(d.Gate.Get(t.Context(), d.Tenant, revokedID))
		same(t, "the revoked approval", []any{*revoked.Execution, revoked.Erased}, []any{docket.Failed, true})
		observed, err := d.Gate.List(t.Context(), docket.Filter{TenantID: d.Tenant, Outcome: api.OutcomeObserved}, docket.Paging{})
		check(t, err)
		same(t, "the observed calls", len(observed.Records), 1)
	})
}

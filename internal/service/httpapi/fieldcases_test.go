package httpapi_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/docket/docket/internal/exampleconfig"
	"github.com/docket/docket/internal/test/eachstore"
	"github.com/docket/docket/internal/test/rawapi"
	"github.com/docket/docket/internal/test/testserver"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/memstore"
)

// Each test here is a kind of fault that other approval systems have had.

// race sends n requests at once, and returns the one reply with the winning status and the rest.
func race(t *testing.T, n, winning int, send func(i int) rawapi.Reply) (winner rawapi.Reply, losers []rawapi.Reply) {
	t.Helper()
	replies := make([]rawapi.Reply, n)
	var all sync.WaitGroup
	for i := range replies {
		all.Go(func() { replies[i] = send(i) })
	}
	all.Wait()
	for _, reply := range replies {
		if reply.Status == winning {
			winner = reply
		} else {
			losers = append(losers, reply)
		}
	}
	if len(losers) != n-1 {
		t.Fatalf("%d of %d requests won", n-len(losers), n)
	}
	return winner, losers
}

func TestRacingRetriesFileOneEntry(t *testing.T) {
	eachstore.Run(t, func(t *testing.T, store docket.Store) {
		w := startWith(t, testserver.Options{Store: store})
		first, replays := race(t, 8, 201, func(int) rawapi.Reply { return w.agent.Post("/v1/entries", refund("400")) })
		for _, replay := range replays {
			replay.Is(200).Has("entry", first.Get("entry"))
		}
	})
}

func TestAResumedAgentGetsTheExecutedEntryAndCannotRunItAgain(t *testing.T) {
	w := start(t)
	path := w.file(refund("400")).Path()
	w.ana.Post(path+"/decide", approve).Is(200)
	w.agent.Post(path+"/report", `{"outcome":"executed"}`).Is(200)
	w.agent.Post("/v1/entries", refund("400")).Is(200).Has("replayed", "true", "entry.execution", "executed")
	w.agent.Post(path+"/claim", claim("again")).IsProblem(409, "execution-already-recorded")
}

func TestOfApproveAndRejectTogetherOneAppliesAndTheOtherIsToldWhich(t *testing.T) {
	eachstore.Run(t, func(t *testing.T, store docket.Store) {
		w := startWith(t, testserver.Options{Store: store})
		path := w.file(refund("400")).Path()
		winner, losers := race(t, 8, 200, func(i int) rawapi.Reply { return w.ana.Post(path+"/decide", []string{approve, reject}[i%2]) })
		for _, loser := range losers {
			loser.Is(409).Has("record.entry", winner.Get("entry"))
		}
	})
}

func TestOfSeveralWorkersOneClaimsAndGetsTheAmendedValuesToTheDigit(t *testing.T) {
	eachstore.Run(t, func(t *testing.T, store docket.Store) {
		w := startWith(t, testserver.Options{Store: store})
		path := w.file(customer(`"args":{"plan":"pro","preferences":{"id":9007199254740993,"rate":0.10000000000000000000001}}`)).Path()
		w.ana.Post(path+"/decide", amend(`{"plan":"free"}`)).Is(200)
		winner, losers := race(t, 8, 200, func(i int) rawapi.Reply { return w.agent.Post(path+"/claim", claim(fmt.Sprint("worker", i))) })
		winner.Has("values", `{"plan":"free","preferences":{"id":9007199254740993,"rate":0.10000000000000000000001}}`)
		for _, loser := range losers {
			loser.IsProblem(409, "execution-claimed")
		}
	})
}

func TestAnApprovalThatAClientMakesUpReleasesNoValues(t *testing.T) {
	w := start(t)
	w.agent.Post("/v1/entries", refund("400", `"status":"approved"`)).IsProblem(400, "invalid-request")
	path := w.file(refund("400", `"metadata":{"approved":true}`)).Path()
	w.agent.Post(path+"/claim", claim("x")).IsProblem(409, "decision-not-pending").Has("record.values", "null")
	w.agent.Post(path+"/report", `{"outcome":"executed"}`).IsProblem(409, "decision-not-pending")
}

func TestTwoPendingCallsToOneToolAreDecidedApart(t *testing.T) {
	w := start(t)
	first, second := w.file(refund("400", `"idempotencyKey":"call_1"`)), w.file(refund("400", `"idempotencyKey":"call_2"`))
	w.ana.Post(first.Path()+"/decide", approve).Is(200)
	w.agent.Get(second.Path()).Has("reviewStatus", "Pending")
}

func TestARejectedCallStaysRejectedWhenItsPolicyIsRemoved(t *testing.T) {
	store := memstore.New()
	before := startWith(t, testserver.Options{Store: store})
	before.person("fay", "finance").Post(before.file(refund("5000")).Path()+"/decide", reject).Is(200)

	cfg := exampleconfig.Load()
	cfg.Policies = nil
	startWith(t, testserver.Options{Store: store, Config: cfg}).agent.Post("/v1/entries", refund("5000")).Is(200).Has("reviewStatus", "Rejected")
}

func TestAnEditCannotChangeTheToolOrTheEntity(t *testing.T) {
	w := start(t)
	path := w.file(customer(`"args":{"plan":"pro"}`)).Path()
	for _, name := range []string{"tool", "entityId", "email"} {
		w.ana.Post(path+"/decide", amend(`{"`+name+`":"other"}`)).IsProblem(422, "invalid-field").Says(name)
	}
}

func TestALateApprovalSaysExpiredAndKeepsItsEdits(t *testing.T) {
	w := start(t)
	old := w.file(refund("400", `"metadata":{"thread":7}`))
	w.ana.Post(old.Path()+"/resubmit", "").IsProblem(409, "decision-not-pending")
	w.Advance(10 * time.Minute)
	w.ana.Post(old.Path()+"/decide", amend(`{"amount":250}`)).IsProblem(409, "decision-expired").Has("record.entry.preservedAmendments.amendments.amount", "250")

	w.person("bo").Post(old.Path()+"/resubmit", "").IsProblem(403, "decision-unauthorized")
	next := w.ana.Post(old.Path()+"/resubmit", "").Is(201)
	next.Has(fields+"amount.value", "250", fields+"amount.provenance.current.source", "UserStated", "entry.lineage.supersedes", old.Get("entry.entryId"))
	w.agent.Post(old.Path()+"/resubmit", "").Is(200).Has("entry.entryId", next.Get("entry.entryId"), "metadata.thread", "7", "differs", absent)
	w.agent.Get(old.Path()).Has("entry.lineage.supersededBy", next.Get("entry.entryId"))
	w.ana.Get(next.Path()+"/card").Has("card.priorAmendments.amount", "250")
}

func TestOnePersonCountsOnceDirectlyOrThroughARelay(t *testing.T) {
	w := start(t)
	decide := w.file(refund("50000")).Path() + "/decide"
	w.person("bo").Post(decide, approve).Is(200)
	w.person("bo").Post(decide, approve).IsProblem(409, "approver-already-decided")
	w.as("", "slack", api.RoleRelay).Post(decide, relayed("bo")).IsProblem(409, "approver-already-decided").Has("record.reviewStatus", "Pending")
	w.as("", "slack", api.RoleRelay).Post(decide, relayed(strings.ToUpper("bo"))).IsProblem(403, "approver-not-listed")
}

func TestAnAmendmentThatCouldMeanTwoValuesIsRefused(t *testing.T) {
	w := startOn(t, `tools: [{name: order, schema: {type: object, additionalProperties: true}}]`)
	path := w.file(`{"tool":"order","conversationId":"c","userId":"ana","args":{"rows":[{"price":1}],"/rows/0/price":7}}`).Path()
	w.ana.Post(path+"/decide", amend(`{"/rows/0/price":4}`)).IsProblem(422, "invalid-field").Says("both a field's name and a pointer")
	w.ana.Post(path+"/decide", amend(`{"/~1rows~10~1price":4}`)).Is(200).Has("values", `{"/rows/0/price":4,"rows":[{"price":1}]}`)
}

package docket_test

import (
	"testing"
	"time"

	"github.com/docket/docket/pkg/docket"
)

func TestRacingFilingsMakeOneEntryWithTheFirstDeadline(t *testing.T) {
	g := newRig(t)
	var first *docket.Record
	g.store.overtake = func() {
		g.pass(time.Minute)
		first = g.stored(g.file("40"))
	}
	second := must(g.File(t.Context(), saying("Refund ORD-17"), refund("40")))

	wantEqual(t, "replayed", second.Replayed, true)
	wantEqual(t, "differs", second.Differs, false)
	wantEqual(t, "the deadline", second.Record.ExpiresAt, first.ExpiresAt)
	wantEqual(t, "the count", len(must(g.List(t.Context(), docket.Filter{TenantID: tenant}, docket.Paging{})).Records), 1)
}

func TestAFilingWhoseReplyWasLostIsNotAReplay(t *testing.T) {
	g := newRig(t)
	g.store.loseReply = func() { must(g.decide("ana", g.file("40"), approve)) }
	filing := must(g.File(t.Context(), saying("Refund ORD-17"), refund("40")))
	wantEqual(t, "replayed", filing.Replayed, false)
}

func TestTheLoserOfARaceIsToldTheOutcome(t *testing.T) {
	acts := map[docket.Status]func(*rig, string) error{
		docket.Approved:  func(g *rig, id string) error { return failure(g.decide("ana", id, approve)) },
		docket.Rejected:  func(g *rig, id string) error { return failure(g.decide("ana", id, reject)) },
		docket.Withdrawn: func(g *rig, id string) error { return failure(g.Withdraw(t.Context(), agent, id, "cancelled")) },
	}
	for outcome, winner := range acts {
		for _, loser := range acts {
			g := newRig(t)
			id := g.file("40")
			g.store.overtake = func() { wantEqual(t, "the winner's error", winner(g, id), nil) }

			refusal := wantRefusal(t, loser(g, id), docket.ErrDecisionLostRace)
			wantEqual(t, "the outcome told", refusal.Record.Status, outcome)
			wantEqual(t, "the outcome stored", g.stored(id).Status, outcome)
			wantEqual(t, "the version", g.stored(id).Version(), 2)
		}
	}
}

func TestADecisionWhoseReplyWasLostIsNotToldThatItLost(t *testing.T) {
	g := newRig(t)
	id := g.file("40")
	g.store.loseReply = func() { must(g.Claim(t.Context(), agent, id, "token")) }
	r, err := g.decide("ana", id, approve)
	if err != nil || r.Status != docket.Approved {
		t.Fatalf("got %v, want the approval", err)
	}
}

func TestRacingApprovalsBothCountAndFoldOnce(t *testing.T) {
	g := newRig(t, byAmount(map[string]docket.Verdict{"40": twoOfThree}))
	id := g.file("40")
	g.store.overtake = func() { must(g.decide("cy", id, approve)) }
	r := must(g.decide("bo", id, approve))

	wantEqual(t, "the status", r.Status, docket.Approved)
	wantEqual(t, "the first attestor", r.Attestation.By.Approvers[0].ID, "cy")
	wantEqual(t, "who folded it", r.Decision.By, "bo")
	wantRefusal(t, failure(g.decide("di", id, reject)), docket.ErrDecisionNotPending)
}

func TestWhoeverIsToldExpiredIsNeverContradicted(t *testing.T) {
	ctx := t.Context()
	for name, ask := range map[string]func(*rig, string) docket.Status{
		"read":   func(g *rig, id string) docket.Status { return must(g.Get(ctx, tenant, id)).Status },
		"replay": func(g *rig, _ string) docket.Status { return must(g.File(ctx, saying(""), refund("40"))).Record.Status },
		"decide": func(g *rig, id string) docket.Status {
			return wantRefusal(t, failure(g.decide("ana", id, reject)), docket.ErrDecisionExpired).Record.Status
		},
		"withdraw": func(g *rig, id string) docket.Status {
			return wantRefusal(t, failure(g.Withdraw(ctx, agent, id, "cancelled")), docket.ErrDecisionExpired).Record.Status
		},
		"claim": func(g *rig, id string) docket.Status {
			return wantRefusal(t, failure(g.Claim(ctx, agent, id, "token")), docket.ErrDecisionNotPending).Record.Status
		},
	} {
		g := newRig(t)
		id := g.file("40")
		g.store.overtake = func() {
			g.pass(docket.DefaultTTL)
			wantEqual(t, "what "+name+" is told", ask(g, id), docket.Expired)
		}
		wantRefusal(t, failure(g.decide("ana", id, approve)), docket.ErrDecisionExpired)
		wantEqual(t, "the status after "+name, g.stored(id).Status, docket.Expired)
	}
}

func TestASweepLeavesAloneWhatAnApprovalReachedFirst(t *testing.T) {
	g := newRig(t)
	id := g.file("40")
	g.pass(docket.DefaultTTL)
	g.store.overtake = func() {
		g.pass(-time.Second)
		_, _ = g.decide("ana", id, approve)
		g.pass(time.Second)
	}
	wantEqual(t, "the sweep", must(g.Sweep(t.Context())), docket.Swept{})
	wantEqual(t, "the status", g.stored(id).Status, docket.Approved)
}

func TestOneExecutorGetsTheApprovedValuesDigitForDigit(t *testing.T) {
	const amended = "9007199254740993.10"
	g := newRig(t)
	id := g.file("40")
	approved := must(g.decide("ana", id, amending("amount", amended)))
	g.store.overtake = func() { must(g.Claim(t.Context(), agent, id, "first")) }
	wantRefusal(t, failure(g.Claim(t.Context(), agent, id, "second")), docket.ErrExecutionClaimed)

	claimed := must(g.Claim(t.Context(), agent, id, "first"))
	wantEqual(t, "the amount", claimed.Accepted().Values()["amount"].String(), amended)
	wantEqual(t, "the hash", must(claimed.Accepted().Hash()), approved.CanonicalHash)
	wantRefusal(t, failure(g.Report(t.Context(), agent, id, docket.Report{Outcome: docket.Failed, ClaimToken: "second"})), docket.ErrExecutionClaimed)
}

func TestAResubmissionThatDiedHalfWayCanBeRepeated(t *testing.T) {
	g := newRig(t)
	id := g.file("40")
	g.pass(docket.DefaultTTL)
	must(g.Get(t.Context(), tenant, id))
	g.store.failing = id
	if _, err := g.Resubmit(t.Context(), agent, id); err == nil {
		t.Fatal("the link was not written, and no error came")
	}
	g.store.failing = ""
	again := must(g.Resubmit(t.Context(), agent, id))
	wantEqual(t, "replayed", again.Replayed, true)
	wantEqual(t, "the link", *g.stored(id).Lineage.SupersededBy, again.Record.EntryID)
}

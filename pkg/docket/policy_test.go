package docket_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

func TestACallersChoiceOfReviewerDoesNotBeatAPolicy(t *testing.T) {
	g := newRig(t, byAmount(map[string]docket.Verdict{"5000": toCy}))
	for amount, want := range map[string]string{"40": "friend", "5000": "cy"} {
		p := refund(amount)
		p.ReviewerUserID = "friend"
		wantEqual(t, "the reviewer", must(g.File(t.Context(), saying(""), p)).Record.Reviewer.UserID, want)
	}
}

func TestAnAmendmentThatNeedsSomeoneElseIsRefused(t *testing.T) {
	toNobody := docket.Verdict{Requirement: toCy.Requirement}
	g := newRig(t, byAmount(map[string]docket.Verdict{"5": standingOrder, "5000": toCy, "6000": toCy, "7000": toNobody, "50000": twoOfThree}))
	id := g.file("40")
	for _, amount := range []string{"5000", "7000", "50000"} {
		wantRefusal(t, failure(g.decide("ana", id, amending("amount", amount))), docket.ErrAmendmentNeedsReview)
	}
	wantEqual(t, "the version", g.stored(id).Version(), 1)
	wantEqual(t, "a lower amount", must(g.decide("ana", id, amending("amount", "5"))).ReviewStatus(), api.ReviewAmended)

	referred := g.file("5000")
	wantRefusal(t, failure(g.decide("cy", referred, amending("amount", "50000"))), docket.ErrAmendmentNeedsReview)
	wantEqual(t, "within their own remit", must(g.decide("cy", referred, amending("amount", "6000"))).Status, docket.Approved)
}

func TestALateAmendmentMeetsThePoliciesOnResubmission(t *testing.T) {
	g := newRig(t, byAmount(map[string]docket.Verdict{"5000": toCy}))
	id := g.file("40")
	g.pass(docket.DefaultTTL)
	wantRefusal(t, failure(g.decide("ana", id, amending("amount", "5000"))), docket.ErrDecisionExpired)
	wantRefusal(t, failure(g.decide("ana", id, amending("amount", "1"))), docket.ErrDecisionExpired)

	successor := must(g.Resubmit(t.Context(), agent, id)).Record
	wantEqual(t, "the first late amount", successor.Affidavit.Values()["amount"], val("5000"))
	wantEqual(t, "the review status", successor.ReviewStatus(), api.ReviewDeferred)
}

func TestALateAmendmentOfAMultiPartyEntryIsNotKept(t *testing.T) {
	g := newRig(t, byAmount(map[string]docket.Verdict{"40": twoOfThree}))
	id := g.file("40")
	g.pass(docket.DefaultTTL)
	wantRefusal(t, failure(g.decide("bo", id, amending("amount", "41"))), docket.ErrDecisionExpired)
	wantEqual(t, "what was kept", g.stored(id).PreservedAmendments, nil)
}

func TestABadAmendmentChangesNothing(t *testing.T) {
	g := newRig(t)
	p := refund("40")
	p.Fields[0].Fixed = true
	id := must(g.File(t.Context(), saying(""), p)).Record.EntryID
	wantRefusal(t, failure(g.decide("ana", id, amending("colour", `"red"`))), docket.ErrInvalidField)
	wantRefusal(t, failure(g.decide("ana", id, amending("order", `"ORD-18"`))), docket.ErrInvalidField)
	wantEqual(t, "the version", g.stored(id).Version(), 1)
}

func TestAnEntryOutlivesItsPolicy(t *testing.T) {
	g := newRig(t, byAmount(map[string]docket.Verdict{"5000": toCy}))
	id := g.file("5000")
	g.rewire(byAmount(map[string]docket.Verdict{"5000": {}}))
	wantEqual(t, "a replay under a broken policy", failure(g.File(t.Context(), saying(""), refund("5000"))), nil)

	g.rewire()
	wantRefusal(t, failure(g.decide("ana", id, approve)), docket.ErrDecisionUnauthorized)
	wantEqual(t, "the status", must(g.decide("cy", id, amending("amount", "4000"))).Status, docket.Approved)
}

func TestTheLargestEntryHasRoomToFinish(t *testing.T) {
	const dynamoDBItem, largestBody, largestNote = 400 << 10, 128 << 10, 4 << 10
	g := newRig(t)
	g.store.bulk = true
	var id string
	for size := dynamoDBItem; id == ""; size -= 4 << 10 {
		// A control character takes six bytes once encoded.
		filing, err := g.File(t.Context(), saying(strings.Repeat("\x01", size/6)), refund("40"))
		if err == nil {
			id = filing.Record.EntryID
		} else {
			wantRefusal(t, err, docket.ErrTooLarge)
		}
	}
	review := amending("order", fmt.Sprintf("%q", strings.Repeat("x", largestBody)))
	review.Reason = strings.Repeat("\x01", largestNote)
	must(g.decide("ana", id, review))
	must(g.Claim(t.Context(), agent, id, "token"))
	detail := val(fmt.Sprintf(`{"code":%q}`, strings.Repeat("x", largestNote)))
	done := must(g.Report(t.Context(), agent, id, docket.Report{Outcome: docket.Executed, Detail: detail, ClaimToken: "token"}))
	if size := len(must(done.MarshalBinary())); size > dynamoDBItem {
		t.Errorf("the finished entry takes %d bytes", size)
	}
}

func TestAnInvalidVerdictFilesNothing(t *testing.T) {
	quorum := func(required int, approvers ...string) docket.Verdict {
		return docket.Verdict{Requirement: docket.Requirement{Kind: docket.MultiParty, Approvers: approvers, Required: required}}
	}
	for _, verdict := range []docket.Verdict{
		{}, quorum(1, "bo"), quorum(2, "bo", "bo"), quorum(2, "bo", "cy", "bo"), quorum(0, "bo", "cy"), quorum(3, "bo", "cy"),
		{Requirement: standingOrder.Requirement, TTL: -time.Second},
		{Requirement: standingOrder.Requirement, Threshold: new(0.5)},
	} {
		g := newRig(t, byAmount(map[string]docket.Verdict{"40": verdict}))
		wantRefusal(t, failure(g.File(t.Context(), saying(""), refund("40"))), docket.ErrWireupInvalid)
		wantEqual(t, "the count", len(must(g.List(t.Context(), docket.Filter{TenantID: tenant}, docket.Paging{})).Records), 0)
	}
}

func TestACancelledFilingIsNotBlamedOnThePolicy(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	g := newRig(t, func(cfg *docket.Config) {
		cfg.Policies = []docket.Policy{policyFunc(func(docket.Subject) (*docket.Verdict, error) { cancel(); return nil, ctx.Err() })}
	})
	wantEqual(t, "the error", failure(g.File(ctx, saying(""), refund("40"))), context.Canceled)
}

func TestAnOldApprovalCannotBeClaimed(t *testing.T) {
	g := newRig(t, byAmount(map[string]docket.Verdict{"1": standingOrder, "2": standingOrder}), func(cfg *docket.Config) { cfg.ExecuteWithin = time.Hour })
	inTime, late := g.file("1"), g.file("2")
	g.pass(time.Hour)
	must(g.Claim(t.Context(), agent, inTime, "token"))
	g.pass(time.Millisecond)
	wantRefusal(t, failure(g.Claim(t.Context(), agent, late, "token")), docket.ErrApprovalStale)
	wantEqual(t, "repeating a claim", failure(g.Claim(t.Context(), agent, inTime, "token")), nil)
}

package docket_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/docket/docket/pkg/docket"
)

// A fixed policy gives every proposal the same verdict.
type fixed struct {
	docket.PolicyInfo
	docket.Verdict
}

func (f fixed) Describe() docket.PolicyInfo { return f.PolicyInfo }

func (f fixed) Evaluate(context.Context, docket.Subject) (*docket.Verdict, error) {
	return &f.Verdict, nil
}

func named(id string, verdict docket.Verdict) fixed {
	return fixed{docket.PolicyInfo{ID: id, Version: "1"}, verdict}
}

func policies(all ...docket.Policy) func(*docket.Config) {
	return func(cfg *docket.Config) { cfg.Policies = all }
}

var confirmation = docket.Verdict{Requirement: docket.Requirement{Kind: docket.ReviewerConfirmation}}

func escalating(escalations ...docket.Escalation) func(*docket.Config) {
	verdict := confirmation
	verdict.Escalations = escalations
	return policies(named("slow", verdict))
}

func TestADecisionThatAHandOverOvertakesIsJudgedAgain(t *testing.T) {
	g := newRig(t)
	id := g.file("40")
	g.store.overtake = func() { must(g.Refer(t.Context(), person("ana"), id, docket.Reviewer{UserID: "bo"}, "away")) }
	wantRefusal(t, failure(g.decide("ana", id, approve)), docket.ErrDecisionUnauthorized)
	wantEqual(t, "the status", g.stored(id).Status, docket.Pending)
}

func TestAnEntryIsHandedOverFiveTimesAtMost(t *testing.T) {
	g := newRig(t)
	id, holder := g.file("40"), "ana"
	for n := range 5 {
		next := fmt.Sprint("reviewer-", n)
		r := must(g.Refer(t.Context(), person(holder), id, docket.Reviewer{UserID: next}, "not mine"))
		step := r.Steps()[n]
		wantEqual(t, "the step", fmt.Sprint(step.ReviewerID, " ", step.Status, " ", step.ReferredTo), holder+" Deferred user:"+next)
		holder = next
	}
	wantRefusal(t, failure(g.Refer(t.Context(), person(holder), id, docket.Reviewer{UserID: "ana"}, "back")), docket.ErrInvalidRequest)
	wantEqual(t, "the steps", len(must(g.decide(holder, id, approve)).Steps()), 6)
}

func TestOneSweepMakesEveryEscalationThatIsDueAndMovesNoDeadline(t *testing.T) {
	to := func(after time.Duration, user string) docket.Escalation {
		return docket.Escalation{After: after, To: docket.Reviewer{UserID: user}}
	}
	g := newRig(t, escalating(to(2*time.Minute, "cy"), to(time.Minute, "bo"), to(5*time.Minute, "di"), to(time.Hour, "never")))
	id := g.file("40")
	deadline := g.stored(id).ExpiresAt
	wantRefusal(t, failure(g.decide("bo", id, approve)), docket.ErrDecisionUnauthorized)

	g.pass(2 * time.Minute)
	wantEqual(t, "the sweep", must(g.Sweep(t.Context())), docket.Swept{Escalated: 2})
	wantEqual(t, "the audience", fmt.Sprint(g.stored(id).Audience()), "[user:ana user:bo user:cy]")
	g.pass(7 * time.Minute)
	wantEqual(t, "the next sweep", must(g.Sweep(t.Context())), docket.Swept{Escalated: 1, Warned: 1})
	wantEqual(t, "the deadline", must(g.decide("di", id, approve)).ExpiresAt, deadline)
}

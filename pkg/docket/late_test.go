package docket_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/docket/docket/pkg/docket"
)

func TestEditsThatComeAfterAResubmissionAreOfferedOnItAndNotCalledKept(t *testing.T) {
	g := newRig(t)
	id := g.file("40")
	g.pass(docket.DefaultTTL)
	successor := must(g.Resubmit(t.Context(), agent, id)).Record.EntryID

	refusal := wantRefusal(t, failure(g.decide("ana", id, amending("amount", "35"))), docket.ErrDecisionExpired)
	if !strings.Contains(refusal.Detail, "not kept") || !strings.Contains(refusal.Detail, successor) || refusal.Record.PreservedAmendments != nil {
		t.Errorf("got %q, with %v preserved", refusal.Detail, refusal.Record.PreservedAmendments)
	}
	r := g.stored(successor)
	wantEqual(t, "the offer", fmt.Sprint(r.Offered.By, r.Offered.Amendments), "anamap[amount:35]")
	wantEqual(t, "the amount", r.Values()["amount"], val("40"))
}

func TestEditsThatRaceAResubmissionAreOfferedOnIt(t *testing.T) {
	g := newRig(t)
	id := g.file("40")
	g.pass(docket.DefaultTTL)
	must(g.Sweep(t.Context()))
	g.store.overtake = func() {
		wantRefusal(t, failure(g.decide("ana", id, amending("amount", "35"))), docket.ErrDecisionExpired)
	}
	successor := must(g.Resubmit(t.Context(), agent, id)).Record.EntryID
	wantEqual(t, "the offer", g.stored(successor).Offered.Amendments["amount"], val("35"))
}

func TestASuccessorKeepsNothingOfTheEarlierReview(t *testing.T) {
	g := newRig(t)
	id := g.file("40")
	must(g.Refer(t.Context(), person("ana"), id, docket.Reviewer{UserID: "bo"}, "away"))
	g.pass(docket.DefaultTTL)
	r := must(g.Resubmit(t.Context(), person("ana"), id)).Record
	wantEqual(t, "the audience and the steps", fmt.Sprint(r.Audience(), r.Steps()), "[user:ana] []")
	wantEqual(t, "the filers", fmt.Sprint(r.Filers()), "[bot ana]")
}

func TestRacingDraftsLoseNothing(t *testing.T) {
	g := newRig(t)
	var specs []docket.FieldSpec
	for n := range 16 {
		specs = append(specs, docket.FieldSpec{Name: fmt.Sprint("f", n), Kind: docket.KindText})
	}
	draft := func(name string) *docket.Draft {
		p := &docket.Proposal{ToolName: "form", EntityType: "Form", Fields: specs, Args: val(`{"` + name + `":"said"}`)}
		return must(g.Draft(t.Context(), saying("said"), p))
	}
	var racers sync.WaitGroup
	for _, spec := range specs {
		racers.Go(func() { draft(spec.Name) })
	}
	racers.Wait()
	wantEqual(t, "the number of fields", len(draft("f0").Fields), len(specs))
}

func TestLateEditsThatFindOthersKeptAreToldThatTheyWereNot(t *testing.T) {
	g := newRig(t)
	id := g.file("40")
	g.pass(docket.DefaultTTL)
	for i, c := range []struct {
		amount string
		kept   bool
	}{{"35", true}, {"35", true}, {"20", false}} {
		refusal := wantRefusal(t, failure(g.decide("ana", id, amending("amount", c.amount))), docket.ErrDecisionExpired)
		if strings.Contains(refusal.Detail, "not kept") == c.kept {
			t.Errorf("edit %d got %q", i, refusal.Detail)
		}
	}
}

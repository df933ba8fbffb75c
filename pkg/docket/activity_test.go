package docket_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/docket/docket/internal/test/testenv"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

func TestTelemetryAndNoticesHandleEveryKindOfActivity(t *testing.T) {
	kinds := testenv.StringConstants(t, "api")["api.ActivityKind"]
	if len(kinds) == 0 {
		t.Fatal("found no kinds")
	}
	for _, kind := range kinds {
		for channel, handled := range docket.Told(api.ActivityKind(kind)) {
			if !handled {
				t.Errorf("%s does not handle %q", channel, kind)
			}
		}
	}
}

func TestAHistoryNamesEachActWithItsActorTimeAndAudience(t *testing.T) {
	g := newRig(t, escalating(docket.Escalation{After: 2 * time.Minute, To: docket.Reviewer{Group: "controllers"}}))
	start, id := g.now, g.file("40")
	for _, act := range []func(){
		func() { must(g.Refer(t.Context(), person("ana"), id, docket.Reviewer{UserID: "bo"}, "away")) },
		func() { must(g.Sweep(t.Context())) },
		func() { must(g.decide("bo", id, approve)) },
		func() { must(g.Claim(t.Context(), agent, id, "token")) },
		func() {
			must(g.Report(t.Context(), person("root"), id, docket.Report{Outcome: docket.Failed, ClaimToken: "token"}))
		},
	} {
		g.pass(time.Minute)
		act()
	}
	var story []string
	for _, a := range g.stored(id).History() {
		story = append(story, fmt.Sprint(a.At.Time().Sub(start), " ", a.Kind, " ", a.By, " ", a.Before, a.After))
	}
	wantEqual(t, "the story", strings.Join(story, "\n"), `0s filed bot [] [user:ana]
1m0s referred ana [user:ana] [user:bo]
2m0s escalated  [user:bo] [user:bo group:controllers]
3m0s approved bo [user:bo group:controllers] [user:bo group:controllers]
4m0s claimed bot [user:bo group:controllers] [user:bo group:controllers]
5m0s failed root [user:bo group:controllers] [user:bo group:controllers]`)
}

func TestTheWriteHookHearsOfEachVersionOnceAndCanStopIt(t *testing.T) {
	var heard []string
	var refusal error
	g := newRig(t, func(cfg *docket.Config) {
		cfg.BeforeWrite = func(_ context.Context, r *docket.Record) (func(bool), error) {
			return func(applied bool) { heard = append(heard, fmt.Sprint(r.LastActivity().Kind, " ", applied)) }, refusal
		}
	})
	id := g.file("40")
	g.file("40")
	refusal = errStore
	wantEqual(t, "the error", failure(g.decide("ana", id, reject)), errStore)
	refusal, g.store.loseReply = nil, func() {}
	must(g.decide("ana", id, approve))
	wantEqual(t, "what was heard", strings.Join(heard, ", "), "filed true, filed false, approved true")
}

func TestPruningCountsFromTheLastWrite(t *testing.T) {
	g := newRig(t)
	id := g.file("40")
	must(g.decide("ana", id, approve))
	g.pass(100 * time.Hour)
	must(g.Report(t.Context(), agent, id, docket.Report{Outcome: docket.Executed}))
	pruned := func() (n int) {
		for _, err := range docket.Prune(t.Context(), g.store, tenant, g.now.Add(-time.Hour), g.now) {
			wantEqual(t, "the error", err, nil)
			n++
		}
		return n
	}
	wantEqual(t, "the number pruned a moment after the report", pruned(), 0)
	g.pass(2 * time.Hour)
	wantEqual(t, "the number pruned later", pruned(), 1)
}

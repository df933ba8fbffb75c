package mcpproxy_test

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/pkg/api"
)

func TestACancelledCallIsWithdrawn(t *testing.T) {
	r := newRig(t)
	p := r.connect()
	call := p.startCall("pay", payment)
	id := r.card()
	p.cancel(call)
	r.awaitState(id, "withdrawn")
	p.wantRuns("pay", 0)
}

func TestACallThatIsCancelledWhileDocketAnswersNeverRuns(t *testing.T) {
	for route, want := range map[string]string{"/entries": "withdrawn", "/claim": "failed"} {
		t.Run(want, func(t *testing.T) {
			r := newRig(t)
			reached, release := make(chan struct{}), make(chan struct{})
			holdBack := sync.OnceFunc(func() { close(reached); <-release })
			r.opts.Docket = r.as(r.Agent(), network(func(req *http.Request) (*http.Response, error) {
				if strings.HasSuffix(req.URL.Path, route) {
					defer holdBack()
				}
				return http.DefaultTransport.RoundTrip(req)
			}))
			p := r.connect()
			call := p.startCall("pay", payment)
			id := r.card()
			if route == "/claim" {
				r.approve(`{}`)
			}
			<-reached
			p.cancel(call)
			p.wantRuns("pay", 0)
			close(release)
			r.awaitState(id, want)
			p.wantRuns("pay", 0)
		})
	}
}

func TestTheEndOfTheRunClosesEveryEntry(t *testing.T) {
	r := newRig(t)
	r.opts.Wait = 0
	p := r.connect()
	p.call("pay", payment)
	approved := r.approve(`{}`)
	p.call("other", `{}`)
	pending := r.card()

	patient := *r
	patient.opts.Wait, patient.opts.User = patience, "bo"
	patient.ana = r.as(r.Reviewer("bo"), nil)
	q := patient.connect()
	q.startCall("pay", payment)
	waitedFor := patient.card()

	if p.end() != nil || q.end() != nil {
		t.Error("a proxy failed")
	}
	r.wantState(approved, "failed")
	r.wantState(pending, "withdrawn")
	r.wantState(waitedFor, "withdrawn")
}

func TestAWriteThatIsUnderWayAtTheEndIsReportedTruly(t *testing.T) {
	r := newRig(t)
	p := r.connect()
	p.start("tools/call", `{"name": "slow", "_meta": {"progressToken": 1}}`)
	id := r.approve(`{}`)
	for p.next().Params.Total == 0 {
		continue
	}
	_ = p.end()
	r.wantState(id, "executed")
}

func TestAClientThatHangsUpWithdrawsItsCall(t *testing.T) {
	r := newRig(t)
	url := r.listen()
	ctx, hangUp := context.WithCancel(t.Context())
	go post(ctx, url, nil, sessionless(1, "tools/call", `"name": "pay", "arguments": `+payment))
	id := r.card()
	hangUp()
	r.awaitState(id, "withdrawn")
}

func TestAWriteThatIsCancelledAsItRunsIsReportedTruly(t *testing.T) {
	r := newRig(t)
	p := r.connect()
	call := p.start("tools/call", `{"name": "slow", "_meta": {"progressToken": 1}}`)
	id := r.approve(`{}`)
	for p.next().Params.Total == 0 {
		continue
	}
	p.cancel(call)
	r.awaitState(id, "executed")
}

func TestTheRetryOfACancelledWriteGetsItsResult(t *testing.T) {
	r := newRig(t)
	r.opts.Wait = 0
	p := r.connect()
	p.call("late", payment)
	id := r.approve(`{}`)
	call := p.startCall("late", payment)
	eventually(t, "the write began", func() bool { return p.received(`"late"`) != nil })
	p.cancel(call)
	r.awaitState(id, "executed")

	p.call("late", payment).wantDone(t, "done", "not sent again")
	r.wantEntries(1)
	p.call("late", payment).wantError(t, "waiting")
	p.wantRuns("late", 1)
}

func TestAnAdminsProxyLeavesAnothersClaimAlone(t *testing.T) {
	r := newRig(t)
	r.opts.Wait, r.opts.Docket = 0, r.as(r.Token(auth.Identity{UserID: "support-bot", Roles: []api.Role{api.RoleAgent, api.RoleAdmin}}), nil)
	p := r.connect()
	p.call("pay", payment)
	id := r.approve(`{}`)
	must(r.opts.Docket.Claim(t.Context(), id, "the-token-of-another-worker"))
	p.call("pay", payment).wantError(t, "Not run")
	_ = p.end()
	r.wantState(id, "unexecuted")
}

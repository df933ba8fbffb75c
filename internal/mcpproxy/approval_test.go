package mcpproxy_test

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/client"
	"github.com/docket/docket/pkg/docket"
)

const payUnseen = `{tools: [{name: "mcp.*"}], policies: [{id: pay, version: "1", tools: [mcp.test.pay], require: StandingOrder}]}`

func (r *rig) onlyEntry() (only api.Record) {
	r.t.Helper()
	r.wantEntries(1)
	for record, err := range r.agent.List(r.t.Context(), client.Filter{}) {
		only = *must(r.agent.Get(r.t.Context(), must(record, err).Entry.EntryID))
	}
	return only
}

func TestAWriteThatAStandingOrderApprovesTakesTwoRequests(t *testing.T) {
	t.Parallel()
	r := rigWith(t, payUnseen)
	var mu sync.Mutex
	var requests []string
	r.opts.Docket = r.as(r.Agent(), network(func(req *http.Request) (*http.Response, error) {
		mu.Lock()
		defer mu.Unlock()
		requests = append(requests, path.Base(req.URL.Path))
		return http.DefaultTransport.RoundTrip(req)
	}))
	p := r.connect()
	if answer := p.call("pay", payment); answer.Result.IsError || len(answer.Result.Content) != 1 {
		t.Errorf("got %s", answer.raw)
	}
	_ = p.end()
	if !slices.Equal(requests, []string{"entries", "report"}) {
		t.Errorf("the requests were %v", requests)
	}
	r.wantState(r.onlyEntry().Entry.EntryID, "executed")
}

func TestAFilingWhoseReplyIsLostIsResumedOrClosed(t *testing.T) {
	for name, c := range map[string]struct {
		tool  string
		again bool
		want  string
	}{
		"claimed, and called again": {"pay", true, "executed"},
		"claimed, and given up":     {"pay", false, "failed"},
		"pending, and given up":     {"other", false, "withdrawn"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := rigWith(t, payUnseen)
			var seen atomic.Int32
			r.opts.Docket = r.as(r.Agent(), network(func(req *http.Request) (*http.Response, error) {
				response, err := http.DefaultTransport.RoundTrip(req)
				if err == nil && seen.Add(1) <= 2 {
					response.Body.Close()
					return nil, io.ErrUnexpectedEOF
				}
				return response, err
			}))
			p := r.connect()
			p.call(c.tool, payment).wantError(t, "could not be reached")
			if c.again {
				p.call(c.tool, payment).wantDone(t)
				p.wantRuns(c.tool, 1)
			}
			_ = p.end()
			r.wantState(r.onlyEntry().Entry.EntryID, c.want)
		})
	}
}

func TestTheModelGetsTheReasonOfAnApproval(t *testing.T) {
	r := newRig(t)
	p := r.connect()
	p.startCall("pay", payment)
	must(r.ana.Decide(t.Context(), r.card(), api.DecideRequest{Decision: docket.Approve, Reason: "Tell Noor afterwards"}))
	p.answer().wantDone(t, "done", "ana approved this call, and wrote: Tell Noor afterwards")
}

func TestTheModelIsToldThatAnApprovalHasEnded(t *testing.T) {
	r := newRig(t)
	r.opts.Wait = 0
	p := r.connect()
	p.call("pay", payment)
	must(r.ana.Revoke(t.Context(), r.approve(`{}`), "wrong account"))
	p.call("pay", payment).wantError(t, "ana revoked the approval", "wrong account")

	p.call("pay", payment).wantError(t, "waiting")
	r.approve(`{}`)
	r.Advance(25 * time.Hour)
	p.call("pay", payment).wantError(t, "the approval ended before it was used")
	p.call("pay", payment).wantError(t, "waiting")
	p.wantRuns("pay", 0)
}

func TestParallelWritesAfterALargeResultAllFile(t *testing.T) {
	const writes = 40
	r := newRig(t)
	var underWay atomic.Int32
	r.opts.Wait, r.opts.Docket = 0, r.as(r.Agent(), network(func(req *http.Request) (*http.Response, error) {
		if strings.HasSuffix(req.URL.Path, "/entries") {
			defer underWay.Add(-1)
			if underWay.Add(1) > 4 {
				t.Error("more than four filings were sent at once")
			}
		}
		return http.DefaultTransport.RoundTrip(req)
	}))
	p := r.connect()
	p.call("echo", `{"filler": 1300000}`)
	for i := range writes {
		p.startCall("pay", fmt.Sprintf(`{"to": "Acme", "amount": %d}`, i))
	}
	for range writes {
		p.answer().wantError(t, "waiting")
	}
	r.wantEntries(writes)
}

func TestTheManualsPolicyPassesOnlyWhatTheShopReturned(t *testing.T) {
	t.Parallel()
	_, yaml, _ := strings.Cut(string(must(os.ReadFile("../../docs/mcp.md"))), "```yaml\n")
	yaml, _, _ = strings.Cut(yaml, "```")
	r := rigWith(t, strings.ReplaceAll(yaml, "get_order", "echo"))
	r.opts.Name, r.opts.Wait = "shop", 0
	p := r.connect()
	p.call("echo", escaped(`{"structuredContent": {"orderId": "ORD-10001", "amount": 42.5}}`))
	p.call("refund", `{"orderId": "ORD-99999", "amount": 42.5}`).wantError(t, "waiting")
	p.call("refund", `{"orderId": "ORD-10001", "amount": 42.5}`).wantDone(t)
	p.call("refund", `{"orderId": "ORD-10001", "amount": 42.5}`).wantError(t, "waiting")
}

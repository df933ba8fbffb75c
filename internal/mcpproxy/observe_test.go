package mcpproxy_test

import (
	"net/http"
	"testing"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/trace"
)

func TestAnObservedWriteRunsAtOnceAndIsRecordedWithNoConfig(t *testing.T) {
	t.Parallel()
	r := rigWith(t, `{}`)
	r.opts.Observe = true
	p := r.connect()
	p.call("mail", `{}`).wantDone(t)
	const args = `{"to": "LT601010012345678901", "amount": 1.50}`
	p.call("pay", args).wantDone(t)
	wantText(t, p.wantRuns("pay", 1)[0], args)
	_ = p.end()

	got := r.onlyEntry()
	if got.Entry.ToolName != "mcp.test.pay" || got.ReviewStatus != api.ReviewObserved || got.Trace["/to"].Origin != trace.Untrusted {
		t.Errorf("%s is %s, with the trace %+v", got.Entry.ToolName, got.ReviewStatus, got.Trace)
	}
}

func TestEachObservedCallIsRecordedOnceHoweverManyRoundsItTakes(t *testing.T) {
	r := newRig(t)
	r.opts.Observe = true
	p := r.connect()
	for range 2 {
		p.call("ask", `{}`).wantDone(t, "input_required")
		p.ask("tools/call", `{"name": "ask", "arguments": {}, "requestState": "round-2"}`).wantDone(t, "done")
	}
	_ = p.end()
	r.wantEntries(2)
}

func TestObservedWritesRunWhileDocketHangs(t *testing.T) {
	r := newRig(t)
	mended := make(chan struct{})
	r.opts.Observe, r.opts.Docket = true, r.as(r.Agent(), network(func(req *http.Request) (*http.Response, error) {
		<-mended
		return http.DefaultTransport.RoundTrip(req)
	}))
	p := r.connect()
	for range 3 {
		p.call("pay", payment).wantDone(t)
	}
	p.call("pay", `[]`).wantDone(t)
	close(mended)
	_ = p.end()
	r.wantEntries(3)
}

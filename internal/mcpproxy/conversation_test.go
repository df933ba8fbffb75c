package mcpproxy_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/trace"
)

// escaped returns the arguments that make echo give a result, without the model having passed its values.
func escaped(text string) string {
	return fmt.Sprintf(`{"hex": "%x"}`, text)
}

// cardFor files a write of one value, and returns its card.
func (r *rig) cardFor(p *peer, value string) *api.CardFrame {
	r.t.Helper()
	p.call("note", `{"account": "`+value+`"}`).wantError(r.t, "waiting")
	card := must(r.ana.Card(r.t.Context(), r.card()))
	must(r.ana.Decide(r.t.Context(), card.DocketID, api.DecideRequest{Decision: docket.Reject}))
	p.call("note", `{"account": "`+value+`"}`).wantError(r.t, "rejected")
	return card
}

func TestResultsAreTheConversationThatAWriteIsTracedAgainst(t *testing.T) {
	r := newRig(t)
	r.opts.Wait, r.opts.Pass = 0, []string{"store"}
	p := r.connect()
	p.call("mail", `{}`)
	p.ask("resources/read", `{"uri": "file:///a"}`)
	p.call("store", `{"account": "ACC-60006"}`)
	p.call("pay", `{"account": "ACC-70007"}`).wantError(t, "refused")
	for _, result := range []string{
		`{"content": [], "structuredContent": {"account": "ACC-10001"}}`,
		textResult(`{"account": "ACC-20002"}`),
		`{"content": [{"type": "text", "text": "Found:"}, {"type": "text", "text": "{\"account\": \"ACC-30003\"}"}]}`,
		`{"isError": true, "content": [{"type": "text", "text": "ACC-40004"}]}`,
		`{"content": [{"type": "resource", "resource": {"uri": "file:///b", "text": "ACC-50005"}}]}`,
		`{"content": [], "structuredContent": {"account": "ACC-60006"}}`,
		`{"content": [], "structuredContent": {"account": "ACC-70007"}}`,
	} {
		p.call("echo", escaped(result))
	}

	for value, want := range map[string]trace.Origin{
		"LT601010012345678901": trace.Untrusted, "DE89370400440532013000": trace.Untrusted,
		"ACC-10001": trace.System, "ACC-20002": trace.System, "ACC-30003": trace.System, "ACC-70007": trace.System,
		"ACC-40004": trace.Untrusted, "ACC-50005": trace.Untrusted, "XYZ-98765": trace.Model,
	} {
		if got := r.cardFor(p, value).Trace["/account"].Origin; got != want {
			t.Errorf("%s is %s, want %s", value, got, want)
		}
	}
	if got := r.cardFor(p, "ACC-60006").Trace["/account"].Origin; got == trace.System {
		t.Error("a value that the model had stored came back as the system's")
	}
}

func TestNoResultStopsLaterWrites(t *testing.T) {
	r := newRig(t)
	r.opts.Wait = 0
	p := r.connect()
	for _, result := range []string{
		`{"content": [{"type": "text", "text": "cut \ud83d"}]}`,
		`{"structuredContent": {"a": 1, "a": 2}}`,
		`{"structuredContent": {"n": 1e999999}}`,
		`{"structuredContent": ` + strings.Repeat("[", 9997) + strings.Repeat("]", 9997) + `}`,
		`{"content": "not a list"}`,
		textResult("\x00\xff"),
		textResult(strings.Repeat("\x01", 300_000)),
		`{"structuredContent": ["` + strings.Repeat("語", 500_000) + `"]}`,
	} {
		p.startCall("echo", escaped(result))
		p.line()
		r.cardFor(p, "ACC-1")
	}
	p.call("mail", `{"cut": "\ud83d"}`)
	p.call("mail", `"not an object"`)
	p.call(strings.Repeat("long", 100), `{}`).wantError(t, "256 bytes")
	r.cardFor(p, "ACC-1")
}

func TestALongRunKeepsTheNewestResultsAndSaysSo(t *testing.T) {
	r := newRig(t)
	r.opts.Wait, r.opts.Pass = 0, []string{"store"}
	p := r.connect()
	p.call("store", `{"account": "ACC-60006"}`)
	if r.cardFor(p, "ACC-1").Truncated {
		t.Error("a short conversation is called truncated")
	}
	for range 5 {
		p.call("echo", `{"filler": 500000}`)
	}
	p.call("echo", escaped(`{"structuredContent": ["ACC-10001", "ACC-60006"]}`))
	if card := r.cardFor(p, "ACC-10001"); !card.Truncated || card.Trace["/account"].Origin != trace.System {
		t.Errorf("truncated is %t, and the trace %+v", card.Truncated, card.Trace)
	}
	if r.cardFor(p, "ACC-60006").Trace["/account"].Origin == trace.System {
		t.Error("the call that stored a value was forgotten with its result")
	}
}

func TestMemoryStaysBoundedHoweverLongTheRun(t *testing.T) {
	r := startRig(t)
	r.opts.Wait = 0
	p := r.connect()
	args := `{"filler": 2000, "query": "` + strings.Repeat("q", 1000) + `"}`
	heapAfter := func(reads int) (bytes int64, goroutines int) {
		for range reads {
			p.call("echo", args)
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc), runtime.NumGoroutine()
	}
	full, running := heapAfter(1000)
	if later, nowRunning := heapAfter(4000); later-full > 300_000 || nowRunning > running+10 {
		t.Errorf("the heap grew by %d bytes, and the goroutines by %d", later-full, nowRunning-running)
	}
	if !r.cardFor(p, "ACC-1").Truncated {
		t.Error("the card does not say that results were left out")
	}
}

func TestAValueFromAForgottenCallNeverComesBackAsTheSystems(t *testing.T) {
	for name, c := range map[string]struct {
		filler func(i int) string
		// fresh is the origin of a value that the model never passed.
		fresh trace.Origin
	}{
		"while its values can be kept": {func(int) string { return strings.Repeat("q ", 30_000) }, trace.System},
		"once they are too many":       {func(i int) string { return fmt.Sprint(i, strings.Repeat(" q", 30_000)) }, trace.Untrusted},
		"after one vast call":          {func(i int) string { return strings.Repeat("q ", i/15*300_000) }, trace.Untrusted},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.opts.Wait, r.opts.Pass = 0, []string{"store"}
			p := r.connect()
			p.call("store", `{"accounts": [{"id": "ACC-60006"}]}`)
			for i := range 16 {
				p.call("store", `{"text": "`+c.filler(i)+`"}`)
			}
			p.call("echo", escaped(`{"structuredContent": ["ACC-10001", "ACC-60006"]}`))
			if r.cardFor(p, "ACC-60006").Trace["/account"].Origin == trace.System {
				t.Error("a value that the model had stored came back as the system's")
			}
			if got := r.cardFor(p, "ACC-10001").Trace["/account"].Origin; got != c.fresh {
				t.Errorf("a fresh value is %s, want %s", got, c.fresh)
			}
		})
	}
}

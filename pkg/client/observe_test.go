package client_test

import (
	"log/slog"
	"net/http"
	"strings"
	"testing"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/client"
)

func TestAnObservedCallRunsAndIsRecorded(t *testing.T) {
	d, written := newRig(t), new(ledger)
	observer := must(client.New(client.Config{URL: d.URL, Tokens: client.Token(d.Agent()), Observe: true}))
	must(written.tool(observer).Call(t.Context(), turn, proposed))
	written.wantOnly(t, "400")
	wantCode(t, observer.Flush(t.Context()), nil)
	if observed := ids(d.agent.List(t.Context(), client.Filter{Outcome: api.OutcomeObserved})); len(observed) != 1 {
		t.Errorf("observed: %v", observed)
	}
}

func TestCallsRunWhileDocketHangsAndWhatIsDroppedIsLogged(t *testing.T) {
	d, written, log := newRig(t), new(ledger), new(strings.Builder)
	over := make(chan struct{})
	hanging := network(func(r *http.Request) (*http.Response, error) {
		<-over
		return answer(http.StatusCreated, `{}`)(r)
	})
	observer := must(client.New(client.Config{
		URL: d.URL, Tokens: client.Token(d.Agent()), Observe: true, HTTPClient: &http.Client{Transport: hanging}, Log: slog.New(slog.NewTextHandler(log, nil)),
	}))
	const calls = 1100
	for range calls {
		must(written.tool(observer).Call(t.Context(), turn, proposed))
	}
	close(over)
	wantCode(t, observer.Flush(t.Context()), nil)
	if len(written.written) != calls || !strings.Contains(log.String(), "too many are waiting") {
		t.Errorf("%d calls ran, and the log has %.300q", len(written.written), log)
	}
}

func TestAnObservedCallUnderTheKeyOfAnotherIsLoggedAsDropped(t *testing.T) {
	d, log := newRig(t), new(strings.Builder)
	observer := must(client.New(client.Config{URL: d.URL, Tokens: client.Token(d.Agent()), Log: slog.New(slog.NewTextHandler(log, nil))}))
	first, second := d.refund("400"), d.refund("40")
	second.IdempotencyKey = first.IdempotencyKey
	observer.Observe(first)
	observer.Observe(second)
	wantCode(t, observer.Flush(t.Context()), nil)
	if strings.Count(log.String(), "belongs to another call") != 1 {
		t.Errorf("the log has %q", log)
	}
}

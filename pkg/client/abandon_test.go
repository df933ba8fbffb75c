package client_test

import (
	"context"
	"net/http"
	"testing"

	"github.com/docket/docket/pkg/client"
	"github.com/docket/docket/pkg/docket"
)

// after calls then once the service has answered a request, and before the client hears of it.
func after(then func()) network {
	return func(r *http.Request) (*http.Response, error) {
		defer then()
		return http.DefaultTransport.RoundTrip(r)
	}
}

func (d *rig) onlyEntry() string { return ids(d.agent.List(d.t.Context(), client.Filter{}))[0] }

func TestACallThatIsGivenUpWithdrawsItsEntry(t *testing.T) {
	d := newRig(t)
	ctx, cancel := context.WithCancel(t.Context())
	_, err := new(ledger).tool(d.as(d.Agent(), once(t, "/entries", after(cancel)))).Call(ctx, turn, proposed)
	wantCode(t, err, context.Canceled)
	if got := must(d.agent.Get(t.Context(), d.onlyEntry())).Entry.Status; got != docket.Withdrawn {
		t.Errorf("the entry is %s", got)
	}
}

func TestAnApprovalThatComesAsTheCallerGoesIsReportedAsFailed(t *testing.T) {
	d := newRig(t)
	var books ledger
	ctx, cancel := context.WithCancel(t.Context())
	late := once(t, "/entries", after(func() { d.approve(d.onlyEntry(), `{}`); cancel() }))
	_, err := books.tool(d.as(d.Agent(), late)).Call(ctx, turn, proposed)
	wantCode(t, err, context.Canceled)
	if detail := d.wantExecution(d.onlyEntry(), docket.Failed).Entry.ExecutionDetail.String(); detail != `{"code":"caller-gone"}` || books.written != nil {
		t.Errorf("the detail is %s, and %v was written", detail, books.written)
	}
}

func TestNoWriteStartsAfterItsCallerHasGone(t *testing.T) {
	d := newRig(t)
	var books ledger
	id := d.approved(`{}`)
	ctx, cancel := context.WithCancel(t.Context())
	_, err := books.tool(d.as(d.Agent(), once(t, "/claim", after(cancel)))).Execute(ctx, id)
	wantCode(t, err, context.Canceled)
	d.wantExecution(id, docket.Failed)
	if books.written != nil {
		t.Errorf("%v was written", books.written)
	}
}

func TestAbandonLeavesAnotherWorkersClaimAlone(t *testing.T) {
	d := newRig(t)
	id := d.approved(`{}`)
	must(d.agent.Claim(t.Context(), id, "another worker's token"))
	if err := d.agent.Abandon(t.Context(), id, "gone"); err != nil {
		t.Fatal(err)
	}
	d.wantExecution(id, docket.Unexecuted)
}

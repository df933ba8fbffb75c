package client_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/client"
	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/tool"
)

type refund struct {
	OrderID string      `json:"orderId"`
	Amount  json.Number `json:"amount"`
}

var (
	proposed = refund{"ORD-17", "400"}
	turn     = api.FileRequest{ConversationID: "c-1", UserID: "ana", Utterance: "Refund 400 on ORD-17", IdempotencyKey: "call-1"}
)

// A ledger is the system that the gated tool writes to.
type ledger struct {
	mu      sync.Mutex
	written []refund
}

func (l *ledger) tool(c *client.Client) *client.Tool[refund, string] {
	return client.Gate(c, "issue_refund", func(_ context.Context, r refund, _ *api.Record) (string, error) {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.written = append(l.written, r)
		return "refunded", nil
	})
}

func (l *ledger) wantOnly(t *testing.T, amount json.Number) {
	t.Helper()
	if len(l.written) != 1 || l.written[0] != (refund{"ORD-17", amount}) {
		t.Errorf("written: %v, want one refund of %s", l.written, amount)
	}
}

func echo[Args any](_ context.Context, args Args, _ *api.Record) (Args, error) { return args, nil }

func (d *rig) approved(amendments string) string {
	id := d.file("400")
	d.approve(id, amendments)
	return id
}

func (d *rig) wantExecution(id string, want docket.Execution) *api.Record {
	d.t.Helper()
	record := must(d.agent.Get(d.t.Context(), id))
	if *record.Entry.Execution != want {
		d.t.Errorf("the write is %s, want %s", *record.Entry.Execution, want)
	}
	return record
}

func TestSixteenWorkersRunOneApprovalOnceWithTheAmendedValues(t *testing.T) {
	d := newRig(t)
	const workers, amended = 16, "350.000000000000000000001"
	var books ledger
	var waiting sync.WaitGroup
	results := make(chan error)
	for range workers {
		waiting.Add(1)
		asleep := sync.OnceFunc(waiting.Done)
		worker := d.as(d.Agent(), network(func(r *http.Request) (*http.Response, error) {
			if r.URL.Query().Has("wait") {
				asleep()
			}
			return http.DefaultTransport.RoundTrip(r)
		}))
		go func() {
			_, err := books.tool(worker).Call(t.Context(), turn, proposed)
			results <- err
		}()
	}
	waiting.Wait()
	id := ids(d.ana.Inbox(t.Context()))[0]
	d.approve(id, `{"amount": `+amended+`}`)

	ran := 0
	for range workers {
		if err := <-results; err == nil {
			ran++
		} else if !errors.Is(err, docket.ErrExecutionClaimed) && !errors.Is(err, docket.ErrExecutionAlreadyRecorded) {
			t.Error(err)
		}
	}
	if ran != 1 {
		t.Errorf("%d workers were told that they ran it", ran)
	}
	books.wantOnly(t, amended)
	d.wantExecution(id, docket.Executed)
}

func TestAWorkerThatLosesAReplyCarriesOn(t *testing.T) {
	d := newRig(t)
	for _, route := range []string{"/claim", "/report"} {
		var books ledger
		id := d.approved(`{"amount": 350}`)
		if got, err := books.tool(d.as(d.Agent(), once(t, route, loseReply))).Execute(t.Context(), id); got != "refunded" || err != nil {
			t.Errorf("%s: got %q, %v", route, got, err)
		}
		books.wantOnly(t, "350")
		d.wantExecution(id, docket.Executed)
	}
}

func TestAClaimThatComesBackAfterAReportRunsNothing(t *testing.T) {
	d := newRig(t)
	id := d.approved(`{}`)
	admin := d.as(d.Token(auth.Identity{UserID: "ops", Roles: []api.Role{api.RoleAdmin}}), nil)
	slow := once(t, "/claim", func(r *http.Request) (*http.Response, error) {
		defer func() { must(admin.Report(t.Context(), id, api.ReportRequest{Outcome: docket.Failed})) }()
		return loseReply(r)
	})
	got, err := new(ledger).tool(d.as(d.Agent(), slow)).Execute(t.Context(), id)
	wantCode(t, err, docket.ErrExecutionAlreadyRecorded)
	if got != "" {
		t.Error("the write ran")
	}
}

func TestAReplayRunsNothingIfItDiffersOrWasExecuted(t *testing.T) {
	d := newRig(t)
	var books ledger
	gated := books.tool(d.agent)
	d.approve(must(gated.File(t.Context(), turn, proposed)).Entry.EntryID, `{}`)

	_, err := gated.Call(t.Context(), turn, refund{"ORD-17", "900"})
	wantCode(t, err, client.ErrReplayDiffers)
	must(gated.Call(t.Context(), turn, proposed))
	_, err = gated.Call(t.Context(), turn, proposed)
	wantCode(t, err, docket.ErrExecutionAlreadyRecorded)
	books.wantOnly(t, "400")
}

func TestWhatIsNotApprovedDoesNotRunAndSaysWhy(t *testing.T) {
	d := newRig(t)
	rejected, withdrawn, expired := d.file("400"), d.file("400"), d.file("400")
	must(d.ana.Decide(t.Context(), rejected, api.DecideRequest{Decision: docket.Reject, Reason: "too much"}))
	must(d.agent.Withdraw(t.Context(), withdrawn, "a mistake"))
	d.Advance(time.Hour)

	for id, why := range map[string]string{rejected: "rejected by ana: too much", withdrawn: "withdrawn by support-bot: a mistake", expired: "expired"} {
		got, err := new(ledger).tool(d.agent).Execute(t.Context(), id)
		wantCode(t, err, client.ErrNotApproved)
		if got != "" || !strings.Contains(err.Error(), why) {
			t.Errorf("got %q, %v; want %q", got, err, why)
		}
	}
}

func TestAWriteIsReportedAsFailedOnlyIfItIsKnownToHaveFailed(t *testing.T) {
	for name, c := range map[string]struct {
		err     error
		cancels bool
		want    docket.Execution
	}{
		"declined":            {errors.New("card 4111 was declined"), false, docket.Failed},
		"cancelled under way": {errors.New("request cancelled"), true, docket.Unexecuted},
		"timed out":           {fmt.Errorf("calling the bank: %w", context.DeadlineExceeded), false, docket.Unexecuted},
		"connection lost":     {io.ErrUnexpectedEOF, false, docket.Unexecuted},
		"broken pipe":         {syscall.EPIPE, false, docket.Unexecuted},
		"stream reset":        {&url.Error{Op: "Post", Err: errors.New("stream error: INTERNAL_ERROR")}, false, docket.Unexecuted},
		"never connected":     {&url.Error{Op: "Post", Err: &net.OpError{Op: "dial", Err: syscall.ECONNREFUSED}}, false, docket.Failed},
		"a 5xx, in words":     {errors.New("the bank returned 502"), false, docket.Unexecuted},
		"inner call claimed":  {docket.ErrExecutionClaimed, false, docket.Unexecuted},
		"inner call ran":      {client.ErrUnreported, false, docket.Unexecuted},
		"says it is unsure":   {client.ErrOutcomeUnknown, false, docket.Unexecuted},
	} {
		t.Run(name, func(t *testing.T) {
			d := newRig(t)
			id := d.approved(`{}`)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			_, err := client.Gate(d.agent, "issue_refund", func(context.Context, refund, *api.Record) (any, error) {
				if c.cancels {
					cancel()
				}
				return nil, c.err
			}).Execute(ctx, id)
			wantCode(t, err, c.err)
			r := d.wantExecution(id, c.want)
			if unknown := c.want == docket.Unexecuted; errors.Is(err, client.ErrOutcomeUnknown) != unknown || r.Claim == nil || strings.Contains(r.Entry.ExecutionDetail.String(), "4111") {
				t.Errorf("the error is %v, the claim %v and the detail %s", err, r.Claim, r.Entry.ExecutionDetail)
			}
		})
	}
}

func TestAWriteThatCannotBeReportedKeepsItsResult(t *testing.T) {
	d := newRig(t)
	refusing := d.as(d.Agent(), once(t, "/report", answer(http.StatusUnauthorized, "")))
	got, err := new(ledger).tool(refusing).Execute(t.Context(), d.approved(`{}`))
	wantCode(t, err, client.ErrUnreported)
	if got != "refunded" {
		t.Errorf("got %q", got)
	}
}

func TestValuesThatArgsCannotHoldAreLeftUnclaimed(t *testing.T) {
	d := newRig(t)
	type rounding struct {
		OrderID string  `json:"orderId"`
		Amount  float64 `json:"amount"`
	}
	type partial struct {
		OrderID string `json:"orderId"`
	}
	const exact = "350.000000000000000000001"
	id := d.approved(`{"amount": ` + exact + `}`)

	_, err := client.Gate(d.agent, "issue_refund", echo[rounding]).Execute(t.Context(), id)
	wantCode(t, err, client.ErrArgsMismatch)
	_, err = client.Gate(d.agent, "issue_refund", echo[partial]).Execute(t.Context(), id)
	wantCode(t, err, client.ErrArgsMismatch)
	_, err = client.Gate(d.agent, "close_account", echo[refund]).Execute(t.Context(), id)
	wantCode(t, err, client.ErrArgsMismatch)

	if got := must(client.Gate(d.agent, "issue_refund", echo[map[string]any]).Execute(t.Context(), id)); got["amount"] != json.Number(exact) {
		t.Errorf("got %v", got)
	}
	if got := must(client.Gate(d.agent, "issue_refund", echo[rounding]).Execute(t.Context(), d.approved(`{"amount": 19.90}`))); got.Amount != 19.9 {
		t.Errorf("got %v", got)
	}
}

func TestADeleteNeedsNoFieldForItsMark(t *testing.T) {
	d := newRig(t)
	type closing struct {
		Reason string `json:"reason"`
	}
	gated := client.Gate(d.agent, "close_account", func(_ context.Context, args closing, approved *api.Record) (string, error) {
		return *approved.Entry.Affidavit.EntityID + " " + args.Reason, nil
	})
	id := must(gated.File(t.Context(), api.FileRequest{ConversationID: "c-1", UserID: "ana", Call: tool.Call{EntityID: "ACC-1"}}, closing{"moved"})).Entry.EntryID
	d.approve(id, `{}`)
	if got := must(gated.Execute(t.Context(), id)); got != "ACC-1 moved" {
		t.Errorf("got %q", got)
	}
}

func TestAWholeNumberFitsAnIntHoweverItIsWritten(t *testing.T) {
	d := newRig(t)
	type whole struct {
		OrderID string `json:"orderId"`
		Amount  int64  `json:"amount"`
	}
	gated := client.Gate(d.agent, "issue_refund", echo[whole])
	for written, want := range map[string]int64{"30.0": 30, "3e1": 30, "300E-1": 30, "-0.0": 0, "9007199254740993.00": 9007199254740993} {
		if got, err := gated.Execute(t.Context(), d.approved(`{"amount": `+written+`}`)); err != nil || got.Amount != want {
			t.Errorf("%s: got %d, %v", written, got.Amount, err)
		}
	}
	for _, lossy := range []string{"30.5", "1e19"} {
		_, err := gated.Execute(t.Context(), d.approved(`{"amount": `+lossy+`}`))
		wantCode(t, err, client.ErrArgsMismatch)
	}
}

func TestAKeyInAnotherCaseCannotChangeAValue(t *testing.T) {
	d := rigWith(t, must(config.Parse("docket.yaml", []byte(`tools: [{name: "issue_*"}]`))))
	type untagged struct {
		OrderID string
		Amount  float64
	}
	for args, want := range map[string]error{
		`{"orderId": "ORD-17", "amount": 1.5}`:                    nil,
		`{"orderId": "ORD-17", "orderid": "ORD-18"}`:              client.ErrArgsMismatch,
		`{"orderId": "ORD-17", "amount": 1.00000000000000000001}`: client.ErrArgsMismatch,
	} {
		filing := d.refund("1")
		filing.Args = values(args)
		id := must(d.agent.File(t.Context(), filing)).Entry.EntryID
		d.approve(id, `{}`)
		_, err := client.Gate(d.agent, "issue_refund", echo[untagged]).Execute(t.Context(), id)
		if !errors.Is(err, want) {
			t.Errorf("%s: got error %v, want %v", args, err, want)
		}
	}
}

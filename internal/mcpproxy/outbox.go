package mcpproxy

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/client"
	"github.com/docket/docket/pkg/docket"
)

const (
	// outageTime is how long a report or a withdrawal is tried while the run lasts, and flushTime how long after.
	outageTime = 10 * time.Minute
	flushTime  = 3 * time.Second
	// reportTime is how long a result is kept from the client while its report is on its way.
	reportTime = 2 * time.Second
	// maxSending bounds the requests that the end of a run makes at once.
	maxSending = 16
)

// The server's own text is not reported, since it may hold anything.
var writeFailed = affidavit.MustParseValue(`{"code": "write-failed"}`)

// An outbox tells Docket what became of entries, and keeps trying while Docket is down.
type outbox struct {
	docket  *client.Client
	log     *slog.Logger
	life    context.Context
	end     context.CancelFunc
	slots   chan struct{}
	pending sync.WaitGroup
}

func newOutbox(c *client.Client, log *slog.Logger) *outbox {
	o := &outbox{docket: c, log: log, slots: make(chan struct{}, maxSending)}
	o.life, o.end = context.WithCancel(context.Background())
	return o
}

func (o *outbox) report(id, claimToken string, failed bool) {
	report := api.ReportRequest{Outcome: docket.Executed, ClaimToken: claimToken}
	if failed {
		report.Outcome, report.Detail = docket.Failed, writeFailed
	}
	select {
	case <-o.send(id, "reported as "+string(report.Outcome), o.reporting(id, report)):
	case <-time.After(reportTime):
	}
}

// abandon closes an entry whose write will not be made. claimToken is set if the proxy may hold its claim.
func (o *outbox) abandon(id, claimToken string, cause error) {
	if errors.Is(cause, context.Canceled) {
		cause = errors.New("the client's connection closed")
	}
	if claimToken == "" {
		o.send(id, "withdrawn", func(ctx context.Context) error { return o.docket.Abandon(ctx, id, cause.Error()) })
		return
	}
	detail := affidavit.Object(map[string]affidavit.Value{"code": affidavit.Text("abandoned"), "reason": affidavit.Text(cause.Error())})
	o.send(id, "closed", func(ctx context.Context) error {
		_, err := o.docket.Report(ctx, id, api.ReportRequest{Outcome: docket.Failed, Detail: detail, IfUnclaimed: true})
		if errors.Is(err, docket.ErrExecutionClaimed) {
			// Docket would let an admin fail another worker's write. Claiming again succeeds only if the claim is ours.
			if _, err = o.docket.Claim(ctx, id, claimToken); err == nil {
				_, err = o.docket.Report(ctx, id, api.ReportRequest{Outcome: docket.Failed, Detail: detail, ClaimToken: claimToken})
			}
		}
		switch {
		case errors.Is(err, docket.ErrDecisionNotPending):
			// The token went with a filing whose reply was lost, and no Standing Order approved that filing.
			return o.docket.Abandon(ctx, id, cause.Error())
		case errors.Is(err, docket.ErrExecutionAlreadyRecorded), errors.Is(err, docket.ErrExecutionClaimed):
			return nil
		default:
			return err
		}
	})
}

func (o *outbox) reporting(id string, report api.ReportRequest) func(context.Context) error {
	return func(ctx context.Context) error {
		_, err := o.docket.Report(ctx, id, report)
		return err
	}
}

func (o *outbox) send(id, what string, request func(context.Context) error) <-chan struct{} {
	done := make(chan struct{})
	o.pending.Go(func() {
		defer close(done)
		ctx, cancel := context.WithTimeout(o.life, outageTime)
		defer cancel()
		err := o.attempt(ctx, request)
		for isTemporary(err) && sleep(ctx, time.Second) {
			err = o.attempt(ctx, request)
		}
		if err != nil && !errors.Is(err, docket.ErrEntryNotFound) {
			o.log.Error("an entry could not be "+what, "entry", id, "error", err)
		}
	})
	return done
}

func (o *outbox) attempt(ctx context.Context, request func(context.Context) error) error {
	o.slots <- struct{}{}
	defer func() { <-o.slots }()
	return request(ctx)
}

func (o *outbox) flush() {
	waitFor(&o.pending, flushTime)
	o.end()
	waitFor(&o.pending, flushTime)
}

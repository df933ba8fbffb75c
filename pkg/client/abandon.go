package client

import (
	"context"
	"errors"
	"time"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
)

// graceTime is how long a claim or a report may go on after its caller has
// given up. Abandoning either would leave an entry claimed with no outcome.
const graceTime = time.Minute

// withdrawTime is how long a call that was given up may take to withdraw its entry.
const withdrawTime = 10 * time.Second

var callerGone = affidavit.MustParseValue(`{"code": "caller-gone"}`)

// Abandon closes an entry whose write nobody waits for. It withdraws a pending
// one, reports one that is approved and unclaimed as failed, and leaves any other as it is.
func (c *Client) Abandon(ctx context.Context, id, reason string) error {
	_, err := c.Withdraw(ctx, id, reason)
	if r := recordOf(err); r != nil && r.Entry.AwaitsExecution() && r.Claim == nil {
		_, err = c.Report(ctx, id, api.ReportRequest{Outcome: api.Failed, Detail: callerGone, IfUnclaimed: true})
	}
	if recordOf(err) != nil {
		return nil
	}
	return err
}

// recordOf returns the entry as a conflict found it, or nil for any other error.
func recordOf(err error) *api.Record {
	if conflict, ok := errors.AsType[*api.Problem](err); ok {
		return conflict.Record
	}
	return nil
}

// withGrace returns a context that ends a while after ctx does.
func withGrace(ctx context.Context, grace time.Duration) (context.Context, context.CancelFunc) {
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() {
		_ = sleep(lasting, grace) // It returns early only if there is nothing left to end.
		cancel()
	})
	return lasting, func() { stop(); cancel() }
}

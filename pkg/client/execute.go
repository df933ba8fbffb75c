package client

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
)

// ErrUnreported means that the write ran, and the service could not be told.
// The entry stays claimed, so nothing runs it again.
var ErrUnreported = errors.New("the write ran, but its outcome was not recorded")

// ErrOutcomeUnknown means that the write was begun and may have been made. The entry stays claimed, with no report,
// until someone who has checked settles it. A Write can return it too, as when its connection was lost.
var ErrOutcomeUnknown = errors.New("the write may have been made")

var (
	writeFailed  = affidavit.MustParseValue(`{"code": "write-failed"}`)
	argsMismatch = affidavit.MustParseValue(`{"code": "args-mismatch"}`)
)

// Execute waits for the decision, claims the entry, runs the write and reports.
// Any number of workers may call it: one runs the write, and the others get
// docket.ErrExecutionClaimed or docket.ErrExecutionAlreadyRecorded. An error of
// the write is reported as failed, without its text, and returned, unless the write
// WasCutShort: that is ErrOutcomeUnknown. The write never starts after ctx has ended.
func (t *Tool[Args, Result]) Execute(ctx context.Context, id string) (Result, error) {
	return t.execute(ctx, id, nil)
}

func (t *Tool[Args, Result]) execute(ctx context.Context, id string, record *api.Record) (result Result, err error) {
	if record, err = t.client.wait(ctx, id, record); err != nil {
		return result, err
	}
	// An entry that this tool cannot run is left unclaimed, for one that can.
	if _, err := t.approvedArgs(record, withoutPlaceholders(record.Values)); err != nil {
		return result, err
	}
	if err := ctx.Err(); err != nil {
		return result, err
	}
	claimToken := rand.Text()
	claiming, done := withGrace(ctx, graceTime)
	defer done()
	if record, err = t.client.patient().Claim(claiming, id, claimToken); err != nil {
		return result, err
	}
	return t.run(ctx, record, claimToken)
}

// run makes the write of an entry that claimToken has claimed, and reports.
func (t *Tool[Args, Result]) run(ctx context.Context, claimed *api.Record, claimToken string) (result Result, err error) {
	if err := checkRunnable(claimed); err != nil {
		return result, err
	}
	id, report, began := claimed.Entry.EntryID, api.ReportRequest{Outcome: api.Failed, ClaimToken: claimToken}, false
	switch args, misfit := t.approvedArgs(claimed, claimed.Values); {
	case misfit != nil:
		err, report.Detail = misfit, argsMismatch
	case ctx.Err() != nil:
		err, report.Detail = ctx.Err(), callerGone
	default:
		began, report.Detail = true, writeFailed
		if result, err = t.write(ctx, args, claimed); err == nil {
			report.Outcome, report.Detail = api.Executed, affidavit.Value{}
		} else if ctx.Err() != nil || WasCutShort(err) {
			return result, fmt.Errorf("%w: entry %s stays claimed: %w", ErrOutcomeUnknown, id, err)
		}
	}
	reporting, done := withGrace(ctx, graceTime)
	defer done()
	if _, failure := t.client.patient().Report(reporting, id, report); failure != nil && began {
		// The cause is kept out of the chain, where it would pass for a reason why nothing ran.
		return result, errors.Join(err, fmt.Errorf("%w: entry %s: %s", ErrUnreported, id, failure.Error()))
	}
	return result, err
}

func (t *Tool[Args, Result]) approvedArgs(r *api.Record, values map[string]affidavit.Value) (args Args, err error) {
	if r.Entry.ToolName != t.name {
		return args, notRun(ErrArgsMismatch, r, "the entry is for %s, not %s", r.Entry.ToolName, t.name)
	}
	if err := checkRunnable(r); err != nil {
		return args, err
	}
	if args, err = decodeArgs[Args](values); err != nil {
		return args, notRun(ErrArgsMismatch, r, "the approved values do not fit %T: %v", args, err)
	}
	return args, nil
}

func checkRunnable(r *api.Record) error {
	switch e := &r.Entry; {
	case e.AwaitsExecution():
		return nil
	case e.Execution != nil:
		return notRun(api.ErrExecutionAlreadyRecorded, r, "the write is already recorded as %s", *e.Execution)
	case e.Decision != nil && e.Decision.Reason != nil:
		return notRun(ErrNotApproved, r, "%s by %s: %s", e.Status, e.Decision.By, *e.Decision.Reason)
	case e.Decision != nil:
		return notRun(ErrNotApproved, r, "%s by %s", e.Status, e.Decision.By)
	default:
		return notRun(ErrNotApproved, r, "%s with no decision", e.Status)
	}
}

func notRun(code api.Code, r *api.Record, format string, args ...any) error {
	return &api.Problem{Code: code, Detail: fmt.Sprintf(format, args...), Record: r}
}

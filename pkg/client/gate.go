package client

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
)

// Why a Tool did not run, beside the service's own codes. Each comes as an
// *api.Problem with the Record, and a Detail that can go back to the model.
const (
	// ErrNotApproved means that the entry was rejected, withdrawn or expired.
	ErrNotApproved api.Code = "not-approved"
	// ErrReplayDiffers means that the call's key already belongs to another call.
	ErrReplayDiffers api.Code = "replay-differs"
	// ErrArgsMismatch means that the entry is for another tool, or has values
	// that Args cannot hold exactly. The write does not run.
	ErrArgsMismatch api.Code = "args-mismatch"
)

// A Write makes an approved write. args are the approved values, amendments
// applied. The record has the entity's id, and an entry id that makes a good
// idempotency key for the system written to.
type Write[Args, Result any] func(ctx context.Context, args Args, approved *api.Record) (Result, error)

// A Tool is a Write that runs only what was approved, and at most once.
type Tool[Args, Result any] struct {
	client *Client
	name   string
	write  Write[Args, Result]
}

// Gate wraps write as the tool of that name in docket.yaml. Args is a struct or
// a map, as encoding/json reads it; json.Number holds a number of any length.
func Gate[Args, Result any](c *Client, name string, write Write[Args, Result]) *Tool[Args, Result] {
	return &Tool[Args, Result]{client: c, name: name, write: write}
}

// Call is File and then Execute, for a caller that waits. If ctx ends first, the entry is withdrawn, so
// that nobody approves a write that will not be made. To let an entry outlive its caller, use File and Execute.
func (t *Tool[Args, Result]) Call(ctx context.Context, turn api.FileRequest, args Args) (result Result, err error) {
	if err := ctx.Err(); err != nil {
		return result, err
	}
	if t.client.cfg.Observe {
		return t.observe(ctx, turn, args)
	}
	// A filing that was cut short could leave an entry whose id we never learn.
	filing, done := withGrace(ctx, withdrawTime)
	defer done()
	turn.ClaimToken = rand.Text()
	filed, err := t.file(filing, turn, args)
	if err != nil {
		return result, err
	}
	if filed.Claimed {
		return t.run(ctx, &filed.Record, turn.ClaimToken)
	}
	id := filed.Entry.EntryID
	if result, err = t.execute(ctx, id, &filed.Record); err == nil || ctx.Err() == nil || errors.Is(err, ErrUnreported) || errors.Is(err, ErrOutcomeUnknown) {
		return result, err
	}
	withdrawing, done := withGrace(ctx, withdrawTime)
	defer done()
	if failure := t.client.Abandon(withdrawing, id, "The caller has gone."); failure != nil {
		return result, fmt.Errorf("%w, and entry %s could not be withdrawn: %s", err, id, failure.Error())
	}
	return result, err
}

// File proposes the model's args. The host's code gives turn: the conversation,
// the person and the Messages so far. Its Tool and Args are set here.
func (t *Tool[Args, Result]) File(ctx context.Context, turn api.FileRequest, args Args) (*api.Filing, error) {
	turn.ClaimToken = "" // Whoever executes the entry will claim it.
	return t.file(ctx, turn, args)
}

func (t *Tool[Args, Result]) file(ctx context.Context, turn api.FileRequest, args Args) (filing *api.Filing, err error) {
	turn.Tool = t.name
	if turn.Args, err = encodeArgs(args); err != nil {
		return nil, err
	}
	if filing, err = t.client.File(ctx, turn); err != nil {
		return nil, err
	}
	if filing.Differs {
		return nil, notRun(ErrReplayDiffers, &filing.Record, "entry %s was filed under the same key with other content", filing.Entry.EntryID)
	}
	return filing, nil
}

// observe runs the write at once. Its record has only the tool, the entity, the values and an id of its own.
func (t *Tool[Args, Result]) observe(ctx context.Context, turn api.FileRequest, args Args) (_ Result, err error) {
	turn.Tool = t.name
	if turn.Args, err = encodeArgs(args); err == nil {
		t.client.Observe(turn)
	} else {
		t.client.dropped(t.name, err)
	}
	entry := api.Entry{EntryID: uuid.NewString(), ToolName: t.name, Affidavit: affidavit.New(t.name, turn.EntityID, nil, affidavit.At(time.Now()))}
	return t.write(ctx, args, &api.Record{Entry: entry, ReviewStatus: api.ReviewObserved, Values: turn.Args})
}

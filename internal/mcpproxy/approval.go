package mcpproxy

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

const (
	// docketTimeout bounds one request to Docket, with its retries.
	docketTimeout = 8 * time.Second
	// afterWaitTimeout bounds the request that follows a wait, which must end before the client's own timeout.
	afterWaitTimeout = 2 * time.Second
)

// obtainApproval files a call, waits for its decision and claims it.
// It returns nil if the write may run now, and otherwise the answer for the client.
func (g *gate) obtainApproval(wanted context.Context, c *call, h *hold, args affidavit.Value) *message {
	var record *api.Record
	var err error
	if h.filed {
		record, err = g.read(h)
	} else {
		record, err = g.file(wanted, c, h, args)
	}
	for err == nil {
		if record, err = g.await(wanted, c, record); err != nil || record.Entry.Lineage.SupersededBy == nil {
			break
		}
		h.entryID = *record.Entry.Lineage.SupersededBy // A person has resubmitted the expired entry.
		record, err = g.read(h)
	}
	if err == nil && h.claimed == nil && record.Entry.AwaitsExecution() && c.gone() == nil {
		record, err = g.claim(h)
	}

	switch {
	case c.gone() != nil:
		return c.notRun(goneText(c.gone()))
	case isTemporary(err):
		g.log.Warn("a write was not run", "tool", c.req.tool(), "error", err)
		return c.notRun(unreachableText(err))
	case err != nil:
		if h.filed {
			g.outbox.abandon(h.entryID, h.claimToken, err)
		}
		return g.share(h, c.notRun(refusedText(err)), true)
	case record.Entry.Status == docket.Pending:
		return c.notRun(waitingText(record))
	case !record.Entry.AwaitsExecution():
		return g.share(h, c.notRun(settledText(record)), true)
	default:
		h.claimed = record
		return nil
	}
}

// isTemporary reports whether err is an outage or a lost reply, and not a refusal by Docket.
// Docket may have applied such a request, and the request is worth making again.
func isTemporary(err error) bool {
	_, refused := errors.AsType[*api.Problem](err)
	return err != nil && (!refused || errors.Is(err, api.ErrUnavailable))
}

// file files the call with a claim token, so that a call which a Standing Order approves needs no separate claim.
func (g *gate) file(wanted context.Context, c *call, h *hold, args affidavit.Value) (*api.Record, error) {
	var filing *api.Filing
	err := g.filings.inTurn(wanted, func() (err error) {
		// The client's cancellation does not interrupt the request. If it did, the
		// withdrawal could reach Docket before the filing, and leave the entry open.
		ctx, cancel := context.WithTimeout(context.Background(), docketTimeout)
		defer cancel()
		h.claimToken = cmp.Or(h.claimToken, rand.Text())
		req := c.fileRequest(args)
		req.EntryID, req.Repeats, req.ClaimToken = h.entryID, g.lastRun(h), h.claimToken
		if filing, err = g.Docket.File(ctx, req); errors.Is(err, docket.ErrTooLarge) && !req.Schema.IsNull() {
			leaveOutSchema(&req.Call, errSchemaTooLarge)
			filing, err = g.Docket.File(ctx, req)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	h.filed = true
	switch {
	case filing.Claimed && filing.Entry.AwaitsExecution():
		h.claimed = &filing.Record
	case filing.Claim == nil:
		h.claimToken = "" // Docket ignored the token.
	}
	if filing.Entry.Status == docket.Pending {
		g.log.Info("a write is waiting for approval", "tool", c.req.tool(), "link", filing.ReviewURL)
	}
	return &filing.Record, nil
}

func (g *gate) read(h *hold) (*api.Record, error) {
	ctx, cancel := context.WithTimeout(context.Background(), docketTimeout)
	defer cancel()
	return g.Docket.Get(ctx, h.entryID)
}

// await returns the entry once it is decided, or as it stands when the call has waited long enough.
func (g *gate) await(wanted context.Context, c *call, record *api.Record) (*api.Record, error) {
	waiting, cancel := context.WithDeadline(wanted, c.arrived.Add(g.Wait))
	defer cancel()
	if record.Entry.Status != docket.Pending || waiting.Err() != nil {
		return record, nil
	}
	stop := c.showProgress(record)
	decided, err := g.Docket.Wait(waiting, record.Entry.EntryID)
	stop()
	if err == nil || waiting.Err() == nil {
		return decided, err
	}
	// The time is up. Client.Wait retries in silence while Docket is down, so read
	// the entry once more to learn whether to say "still waiting" or "unreachable".
	looking, cancel := context.WithTimeout(wanted, afterWaitTimeout)
	defer cancel()
	return g.Docket.Get(looking, record.Entry.EntryID)
}

// claim keeps its token in the hold. If the reply is lost, the next identical call repeats the claim with the same token.
func (g *gate) claim(h *hold) (*api.Record, error) {
	ctx, cancel := context.WithTimeout(context.Background(), docketTimeout)
	defer cancel()
	h.claimToken = cmp.Or(h.claimToken, rand.Text())
	return g.Docket.Claim(ctx, h.entryID, h.claimToken)
}

// Package backtest puts past entries to other policies, through the same gate as the service.
package backtest

import (
	"context"
	"errors"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/docket/docket/internal/cli/exportfile"
	"github.com/docket/docket/internal/service/access"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/memstore"
	"github.com/docket/docket/pkg/trace"
)

// A replay files past entries again, on a clock that follows their times. Its store keeps
// budgets and rejections, and no entry, so an export of any length fits in memory.
type replay struct {
	gate *docket.Gate
	// rejecter has no policies, so that whoever rejected an entry can do so again.
	rejecter *docket.Gate
	store    docket.Store
	now      time.Time
	// rejections are the entries that a person rejected at a time that the clock has not reached, soonest first.
	rejections []*exportfile.Line
	trust      trace.Trust
	seen       *seenEntries
}

// A Result is what would have become of one entry.
type Result struct {
	Line    *exportfile.Line
	Outcome Outcome
}

// Replay files the lines of an export again, in the order of filing. An entry that is in it twice is filed once.
func Replay(ctx context.Context, c *config.Config, lines iter.Seq2[*exportfile.Line, error]) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		r, err := newReplay(ctx, c)
		if err != nil {
			yield(Result{}, err)
			return
		}
		defer r.seen.close()
		for line, err := range lines {
			var outcome Outcome
			if err == nil {
				outcome, err = r.playOnce(ctx, line)
			}
			if (err != nil || outcome.Kind != "") && (!yield(Result{line, outcome}, err) || err != nil) {
				return
			}
		}
	}
}

// playOnce gives no outcome for an entry that was played before, since exports that overlap must not spend a budget twice.
func (r *replay) playOnce(ctx context.Context, line *exportfile.Line) (Outcome, error) {
	if _, repeated, err := r.seen.find(ctx, line.Entry.TenantID, line.Entry.EntryID); repeated || err != nil {
		return Outcome{}, err
	}
	outcome, err := r.play(ctx, line)
	if err != nil {
		return Outcome{}, err
	}
	return outcome, r.seen.add(ctx, line.Entry.TenantID, line.Entry.EntryID, outcome.Kind == Reviewed || outcome.Kind == Unknown)
}

func newReplay(ctx context.Context, c *config.Config) (_ *replay, err error) {
	r := &replay{store: memstore.New(), trust: c.Trust}
	cfg := c.Gate()
	cfg.Store, cfg.Now, cfg.Route = r.store, func() time.Time { return r.now }, access.Router(c.DefaultReviewerGroup)
	cfg.Authorize = func(context.Context, docket.Act, *docket.Principal, *docket.Record) (bool, error) { return true, nil }
	if r.gate, err = docket.New(cfg); err != nil {
		return nil, err
	}
	cfg.Policies, cfg.Route = nil, nil
	if r.rejecter, err = docket.New(cfg); err != nil {
		return nil, err
	}
	r.seen, err = newSeenEntries(ctx)
	return r, err
}

func (r *replay) play(ctx context.Context, line *exportfile.Line) (Outcome, error) {
	entry := &line.Entry
	if err := r.advance(ctx, entry.FiledAt.Time()); err != nil {
		return Outcome{}, err
	}
	if earlier := entry.Lineage.Supersedes; earlier != nil {
		if waited, seen, err := r.seen.find(ctx, entry.TenantID, *earlier); seen && !waited || err != nil {
			return Outcome{Kind: Unneeded}, err
		}
	}
	if line.Observed != nil && line.Observed.Outcome == api.WouldRefuse {
		return Outcome{Kind: Refused, Why: line.Observed.Reason}, nil
	}
	filed := line.AsFiled()
	if line.Traced() {
		retrusted, known := trace.Retrusted(line.TraceAsFiled(), r.trust)
		if !known {
			return Outcome{Kind: Unknown, Why: "its trace does not say what trusting its tools would change"}, nil
		}
		filed.FiledTrace = new(trace.Pack(retrusted, math.MaxInt))
	}
	filing, err := r.gate.Refile(ctx, filed)
	if refusal, ok := errors.AsType[*docket.Refusal](err); ok {
		return refused(refusal), nil
	}
	if err != nil {
		return Outcome{}, err
	}
	if filing.Record.Status == docket.Pending && entry.Status == docket.Rejected && entry.DecidedAt != nil {
		at, _ := slices.BinarySearchFunc(r.rejections, entry.DecidedAt.Time(), func(l *exportfile.Line, t time.Time) int { return l.Entry.DecidedAt.Time().Compare(t) })
		r.rejections = slices.Insert(r.rejections, at, line)
	}
	_, err = r.store.Delete(ctx, filing.Record)
	return ruled(filing.Record), err
}

// advance moves the clock, and repeats the rejections on the way, which hold later Standing Orders back.
func (r *replay) advance(ctx context.Context, to time.Time) error {
	for ; len(r.rejections) > 0 && !r.rejections[0].Entry.DecidedAt.Time().After(to); r.rejections = r.rejections[1:] {
		entry := &r.rejections[0].Entry
		r.now = entry.DecidedAt.Time()
		if _, err := r.rejecter.Refile(ctx, r.rejections[0].AsFiled()); err != nil {
			return err
		}
		reviewer := docket.Caller{TenantID: entry.TenantID, Principal: &docket.Principal{Kind: docket.Member, ID: "backtest"}}
		rejected, err := r.rejecter.Decide(ctx, reviewer, entry.EntryID, docket.Review{Decision: docket.Reject})
		if err != nil {
			return err
		}
		if _, err := r.store.Delete(ctx, rejected); err != nil {
			return err
		}
	}
	// Budgets that have run out are dropped, or else each vendor or user that was ever seen would stay in memory.
	if to.Truncate(time.Hour) != r.now.Truncate(time.Hour) {
		if err := r.store.DropExpiredDocuments(ctx, to); err != nil {
			return err
		}
	}
	r.now = to
	return nil
}

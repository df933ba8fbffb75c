package docket

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/trace"
)

// A Filing is the result of File or Resubmit.
type Filing struct {
	Record *Record
	// Replayed means that the entry already existed, and Record is what was stored.
	Replayed bool
	// Differs means that a replay asked for something else than what was stored.
	Differs bool
	// Claimed means that the proposal's ClaimToken holds the entry's claim.
	Claimed bool
}

// File grades and traces a proposal, runs the policies and stores the entry in
// one conditional write. Filing the same id again stores nothing and returns
// the entry as it stands, with its first deadline.
func (g *Gate) File(ctx context.Context, turn Turn, p *Proposal) (Filing, error) {
	id, err := entryID(turn, p)
	if err != nil {
		return Filing{}, err
	}
	s, err := g.swear(ctx, turn, p)
	if err != nil {
		return Filing{}, err
	}
	fresh := g.newRecord(id, turn, p, s)
	if err := g.adoptEarlierID(ctx, turn, *p, fresh.Record); err != nil {
		return Filing{}, err
	}
	filing, err := g.file(ctx, turn.Principal, fresh)
	if err != nil {
		return Filing{}, err
	}
	claim := filing.Record.Claim
	filing.Claimed = p.ClaimToken != "" && claim != nil && !filing.Differs && claim.TokenHash == hashToken(p.ClaimToken)
	if s.draft != nil && !p.Observe {
		if err := g.consumeDraft(ctx, turn, p.ToolName); err != nil {
			return Filing{}, err
		}
	}
	return filing, nil
}

// file takes a fresh record through the rest of the pipeline.
func (g *Gate) file(ctx context.Context, by *Principal, p *freshRecord) (Filing, error) {
	if err := p.Affidavit.CheckSubstance(); err != nil && p.Observed != nil {
		p.misfit = "the proposal swears to nothing: " + err.Error()
	} else if err != nil {
		g.emit(ctx, EventSubstanceRefused, append(proposalAttrs(p.Record), slog.String("reason", err.Error()))...)
		return Filing{}, Refuse(ErrSubstanceRefused, "the proposal swears to nothing: %v", err)
	}
	h := hearing{r: p.Record, subject: g.subject(p.Record, by, p.trace)}
	h.subject.Observed = h.subject.Observed || p.wasObserved
	h.spending = g.newSpending(ctx, p.Record, h.subject)
	if len(h.spending.accounts) == 0 {
		return g.create(ctx, p, h)
	}
	return g.replayOr(ctx, p.Record, func() (Filing, error) { return g.create(ctx, p, h) })
}

func (g *Gate) create(ctx context.Context, p *freshRecord, h hearing) (Filing, error) {
	var r *Record
	var ru *ruling
	var refusal error
	if p.Observed != nil {
		r, refusal = g.observe(ctx, p, h)
	} else {
		r, ru, refusal = g.admit(ctx, p, h)
	}
	if refusal != nil {
		h.spending.releaseAll(ctx)
		return g.replayOr(ctx, p.Record, func() (Filing, error) { return Filing{}, refusal })
	}
	var stored *Record
	created, err := g.write(ctx, r, func() (applied bool, err error) {
		stored, err = g.cfg.Store.Create(ctx, r)
		return err == nil && stored.Includes(r.Writes[0]), err
	})
	switch {
	case err != nil:
		return Filing{}, fmt.Errorf("filing entry: %w", err)
	case stored.TenantID != r.TenantID:
		return Filing{}, errors.New("filing entry: the store answered with an entry of another tenant")
	case !created:
		return g.replay(ctx, r, stored)
	case ru != nil:
		g.emitRuling(ctx, r, ru)
	}
	g.emitActivity(ctx, r)
	return Filing{Record: stored}, nil
}

// seal gives a new record its hash, and as much of its trace as fits.
func (r *Record) seal(t trace.Trace) (err error) {
	if r.CanonicalHash, err = r.Affidavit.Hash(); err != nil {
		return err
	}
	return r.fit(t)
}

func (g *Gate) approve(r *Record, at affidavit.Instant) {
	r.leavePending(Approved, at)
	r.Execution = new(Unexecuted)
	if within := cmp.Or(g.cfg.ExecuteWithin, g.cfg.DefaultExecuteWithin); within > 0 {
		r.ClaimBy = new(affidavit.At(at.Time().Add(within)))
	}
}

// admit returns the record to store. If a budget of the policy that won is full, the policies are tried again without that one.
func (g *Gate) admit(ctx context.Context, p *freshRecord, h hearing) (*Record, *ruling, error) {
	if err := g.lookBack(ctx, h.subject.Principal, p); err != nil {
		return nil, nil, err
	}
	for {
		ruling, err := g.rule(ctx, h)
		if err != nil {
			return nil, nil, err
		}
		// An order that was held back is charged nothing, though its id may stay on the entry.
		payer := ruling.policy.ID
		if payer == ruling.order.ID {
			payer = ""
		}
		r := *p.Record
		if ruling.Requirement.Kind != StandingOrder {
			r.Charged = h.spending.charged(payer)
		}
		if err := g.complete(ctx, &r, p, ruling); err != nil {
			return nil, nil, err
		}
		if r.Blocked != nil {
			payer = ""
		}
		if granted, err := h.spending.spend(ctx, payer); granted || err != nil {
			return &r, ruling, err
		}
	}
}

// complete gives r its requirement, deadline, reviewer and trace.
func (g *Gate) complete(ctx context.Context, r *Record, p *freshRecord, ruling *ruling) (err error) {
	ruling.applyTo(r)
	r.ExpiresAt = affidavit.At(r.FiledAt.Time().Add(cmp.Or(ruling.TTL, ruling.policy.TTL, g.cfg.TTL)))
	if gap, uncovered := g.cfg.Uncovered[r.ToolName]; uncovered {
		r.Blocked = &api.Blocked{Code: ErrCoverageRefused, Category: gap, ToolName: r.ToolName}
	}
	switch {
	case r.Blocked != nil:
	case r.Requirement.Kind == StandingOrder:
		by := api.Attestor{Kind: api.ByStandingOrder, PolicyID: r.Policy.ID, Version: r.Policy.Version}
		g.approve(r, r.FiledAt)
		r.Attestation = &api.Attestation{By: by, At: r.FiledAt, EntryID: r.EntryID}
		if p.claimToken != "" {
			r.Claim = &Claim{By: r.FiledBy, At: r.FiledAt, TokenHash: hashToken(p.claimToken)}
		}
	case r.Observed == nil:
		if r.plan(ruling.Escalations); g.cfg.Route != nil {
			if r.Reviewer, err = g.cfg.Route(ctx, r); err != nil {
				return err
			}
		}
	}
	return r.seal(p.trace)
}

// leavePending sets what every way out of Pending has in common.
func (r *Record) leavePending(status Status, at affidavit.Instant) {
	r.Status, r.DecidedAt = status, &at
}

// A freshRecord is a new record that no policy has seen yet, with what the rest of its filing needs.
type freshRecord struct {
	*Record
	// trace is nil if the gate does not trace.
	trace trace.Trace
	// revises and repeats are ids of earlier entries that have yet to be read.
	revises, repeats string
	claimToken       string
	misfit           string
	scrubber         *trace.Scrubber
	// wasObserved marks an observed call that Refile is gating. Its tool still need not be declared.
	wasObserved bool
}

// newRecord is the one place where a Proposal's keys become a Record's.
func (g *Gate) newRecord(id string, turn Turn, p *Proposal, s *sworn) *freshRecord {
	r := &Record{
		UserID:         p.UserID,
		Delegate:       p.ReviewerUserID,
		Metadata:       s.scrubber.Exact().ScrubValue(p.Metadata),
		Utterance:      s.utterance,
		MessageID:      turn.MessageID,
		Rationale:      s.scrubber.Scrub(p.Rationale),
		Truncated:      p.Truncated || s.draft != nil && s.draft.Truncated,
		Label:          p.Label,
		Description:    s.scrubber.Scrub(p.Description),
		Summary:        p.Summary,
		Fields:         slices.Clone(p.Fields),
		Schema:         p.Schema,
		Secrets:        maps.Clone(p.Secrets),
		Sensitive:      slices.Clone(p.Sensitive),
		Untouched:      s.untouched,
		PreviouslyNull: s.previouslyNull,
		Unrated:        s.unrated,
	}
	r.scrubDeclaration(s.scrubber)
	for _, c := range p.Concerns {
		r.Concerns = append(r.Concerns, trace.Concern{Pointer: c.Pointer, Text: s.scrubber.Scrub(c.Text), By: s.scrubber.Scrub(c.By)})
	}
	if p.Observe {
		r.Observed = &api.Observation{}
	}
	if turn.Principal != nil {
		r.FiledBy = turn.Principal.ID
	}
	if p.Revises != "" {
		r.Revises = &api.Revision{EntryID: strings.ToLower(p.Revises)}
	}
	g.begin(r, Entry{
		EntryID: id, TenantID: turn.TenantID, ConversationID: turn.ConversationID, Channel: turn.Channel, ToolName: p.ToolName,
		Affidavit: s.affidavit,
	})
	result := &freshRecord{Record: r, revises: p.Revises, repeats: p.Repeats, claimToken: p.ClaimToken, misfit: p.Misfit, scrubber: s.scrubber}
	if g.cfg.Tracing != nil {
		call := r.call(s.offers)
		call.Hint, call.Scrubber = p.Hint, s.scrubber
		result.trace, r.Kept = g.traceCall(call, turn, p, s)
		r.KeptRecords = len(g.cfg.Tracing.Records) > 0
	}
	return result
}

// begin makes r the first version of e, which is filed when its affidavit was sworn.
func (g *Gate) begin(r *Record, e Entry) {
	e.ProtocolVersion, e.Status, e.FiledAt = affidavit.ProtocolVersion, Pending, e.Affidavit.CreatedAt
	r.Entry, r.Writes, r.Sequence = e, []Write{newWrite(ChangeFiled)}, g.nextSequence(g.Now())
}

// lookBack reads the earlier entries that a filing names.
func (g *Gate) lookBack(ctx context.Context, by *Principal, p *freshRecord) (err error) {
	if p.revises != "" {
		revision, err := g.revisionOf(ctx, by, p)
		if err != nil {
			return err
		}
		p.Revises = revision
	}
	if p.repeats != "" {
		p.Repeats, err = g.repeatOf(ctx, by, p.Record, p.repeats)
	}
	return err
}

// traceOf returns nil if the gate does not trace and r has no trace of its own.
func (g *Gate) traceOf(r *Record) trace.Trace {
	if g.cfg.Tracing == nil && r.FiledTrace == nil {
		return nil
	}
	return r.Trace()
}

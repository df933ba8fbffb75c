package docket

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"github.com/docket/docket/pkg/affidavit"
)

// maxFiledBytes bounds a record as filed. It leaves a 400 KB DynamoDB item room
// for an amendment of 128 KB or for twenty approvals, and for the report.
const maxFiledBytes = 200 << 10

// A Filing is the result of File or Resubmit.
type Filing struct {
	Record *Record
	// Replayed means that the entry already existed, and Record is what was stored.
	Replayed bool
	// Differs means that a replay asked for something else than what was stored.
	Differs bool
}

// File grades a proposal, runs the policies and stores the entry in one
// conditional write. Filing the same id again stores nothing and returns the
// entry as it stands, with its first deadline.
func (g *Gate) File(ctx context.Context, turn Turn, p *Proposal) (Filing, error) {
	id, err := entryID(turn, p)
	if err != nil {
		return Filing{}, err
	}
	s, err := g.swear(ctx, turn, p)
	if err != nil {
		return Filing{}, err
	}
	filing, err := g.file(ctx, turn, g.newRecord(id, turn, p, s))
	if err != nil {
		return Filing{}, err
	}
	if s.draft != nil {
		if err := g.consumeDraft(ctx, turn, p.ToolName); err != nil {
			return Filing{}, err
		}
	}
	return filing, nil
}

func (g *Gate) newRecord(id string, turn Turn, p *Proposal, s *sworn) *Record {
	r := &Record{
		Entry: Entry{
			ProtocolVersion: affidavit.ProtocolVersion,
			EntryID:         id,
			TenantID:        turn.TenantID,
			ConversationID:  turn.ConversationID,
			Channel:         turn.Channel,
			ToolName:        p.ToolName,
			Affidavit:       s.affidavit,
			Status:          Pending,
			FiledAt:         s.at,
		},
		Writes:    []Write{newWrite(ChangeFiled)},
		Sequence:  g.nextSequence(g.Now()),
		UserID:    p.UserID,
		Delegate:  p.ReviewerUserID,
		Metadata:  p.Metadata,
		Utterance: turn.Utterance,
		Label:     p.Label,
		Fields:    slices.Clone(p.Fields),
		Untouched: s.untouched,
		Unrated:   s.unrated,
	}
	if turn.Principal != nil {
		r.FiledBy = turn.Principal.ID
	}
	return r
}

// file takes a sworn record through the rest of the pipeline.
func (g *Gate) file(ctx context.Context, turn Turn, r *Record) (Filing, error) {
	if err := r.Affidavit.CheckSubstance(); err != nil {
		g.emit(ctx, EventSubstanceRefused, append(proposalAttrs(r), slog.String("reason", err.Error()))...)
		return Filing{}, Refuse(ErrSubstanceRefused, "the proposal swears to nothing: %v", err)
	}
	ruling, err := g.admit(ctx, turn.Principal, r)
	if err != nil {
		return g.replayOrRefuse(ctx, r, err)
	}
	stored, err := g.cfg.Store.Create(ctx, r)
	if err != nil {
		return Filing{}, fmt.Errorf("filing entry: %w", err)
	}
	if stored.TenantID != r.TenantID {
		return Filing{}, errors.New("filing entry: the store answered with an entry of another tenant")
	}
	if !stored.Includes(r.Writes[0]) {
		return g.replay(ctx, r, stored)
	}
	g.emitRuling(ctx, r, ruling)
	g.emitFiled(ctx, r, true)
	return Filing{Record: stored}, nil
}

// admit completes r with its requirement, deadline and reviewer.
func (g *Gate) admit(ctx context.Context, by *Principal, r *Record) (*ruling, error) {
	ruling, err := g.rule(ctx, r.subject(by))
	if err != nil {
		return nil, err
	}
	ruling.applyTo(r)
	r.ExpiresAt = affidavit.At(r.FiledAt.Time().Add(cmp.Or(ruling.TTL, ruling.policy.TTL, g.cfg.TTL)))
	if gap, uncovered := g.cfg.Uncovered[r.ToolName]; uncovered {
		r.Blocked = &Blocked{Code: ErrCoverageRefused, Category: gap, ToolName: r.ToolName}
	}

	switch {
	case r.Blocked != nil:
	case r.Requirement.Kind == StandingOrder:
		by := Attestor{Kind: ByStandingOrder, PolicyID: r.Policy.ID, Version: r.Policy.Version}
		r.leavePending(Approved, r.FiledAt)
		r.Attestation = &Attestation{By: by, At: r.FiledAt, EntryID: r.EntryID}
	case g.cfg.Route != nil:
		if r.Reviewer, err = g.cfg.Route(ctx, r); err != nil {
			return nil, err
		}
	}

	if r.CanonicalHash, err = r.Affidavit.Hash(); err != nil {
		return nil, err
	}
	return ruling, r.checkSize()
}

func (r *Record) checkSize() error {
	encoded, err := r.MarshalBinary()
	if err == nil && len(encoded) > maxFiledBytes {
		return Refuse(ErrTooLarge, "the entry would take %d bytes with its evidence; the limit is %d", len(encoded), maxFiledBytes)
	}
	return err
}

// replayOrRefuse keeps a replay a replay when the config has changed so that a
// first filing would now be refused.
func (g *Gate) replayOrRefuse(ctx context.Context, r *Record, cause error) (Filing, error) {
	stored, err := g.load(ctx, r.Key())
	if errors.Is(err, ErrEntryNotFound) {
		return Filing{}, cause
	}
	if err != nil {
		return Filing{}, err
	}
	return g.replay(ctx, r, stored)
}

func (g *Gate) replay(ctx context.Context, asked, stored *Record) (Filing, error) {
	stored, err := g.settle(ctx, stored)
	if err != nil {
		return Filing{}, err
	}
	g.emitFiled(ctx, stored, false)
	return Filing{Record: stored, Replayed: true, Differs: !sameRequest(asked, stored)}, nil
}

// sameRequest compares what was asked for, and not how it was graded or ruled.
func sameRequest(a, b *Record) bool {
	return a.ToolName == b.ToolName && a.ConversationID == b.ConversationID &&
		a.UserID == b.UserID && a.Delegate == b.Delegate && a.Metadata.Equal(b.Metadata) &&
		a.Affidavit.EntityType == b.Affidavit.EntityType && entityOf(a.Affidavit) == entityOf(b.Affidavit) &&
		affidavit.Object(a.Affidavit.Values()).Equal(affidavit.Object(b.Affidavit.Values()))
}

func entityOf(a *affidavit.Affidavit) string {
	if a.EntityID == nil {
		return ""
	}
	return *a.EntityID
}

// leavePending sets what every way out of Pending has in common.
func (r *Record) leavePending(status Status, at affidavit.Instant) {
	r.Status, r.DecidedAt = status, &at
	if status == Approved {
		r.Execution = new(Unexecuted)
	}
}

package docket

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace"
)

// proposed is a record that no policy has seen yet.
type proposed struct {
	*Record
	// trace is nil if the gate does not trace.
	trace trace.Trace
	// revises and repeats are ids of earlier entries that have yet to be read.
	revises, repeats string
	claimToken       string
	misfit           string
	scrubber         *trace.Scrubber
}

// newRecord is the one place where a Proposal's keys become a Record's.
func (g *Gate) newRecord(id string, turn Turn, p *Proposal, s *sworn) *proposed {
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
		r.Observed = &Observation{}
	}
	if turn.Principal != nil {
		r.FiledBy = turn.Principal.ID
	}
	if p.Revises != "" {
		r.Revises = &Revision{EntryID: strings.ToLower(p.Revises)}
	}
	g.begin(r, Entry{
		EntryID: id, TenantID: turn.TenantID, ConversationID: turn.ConversationID, Channel: turn.Channel, ToolName: p.ToolName,
		Affidavit: s.affidavit,
	})
	result := &proposed{Record: r, revises: p.Revises, repeats: p.Repeats, claimToken: p.ClaimToken, misfit: p.Misfit, scrubber: s.scrubber}
	if g.cfg.Tracing != nil {
		call := r.call(s.offers)
		call.Hint, call.Scrubber = p.Hint, s.scrubber
		reading := trace.Read(conversationOf(turn, p, s.draft, s.at.Time()), *g.cfg.Tracing)
		result.trace = reading.Trace(call)
		r.Kept, r.KeptRecords = reading.Kept(), len(g.cfg.Tracing.Records) > 0
	}
	return result
}

// begin makes r the first version of e, which is filed when its affidavit was sworn.
func (g *Gate) begin(r *Record, e Entry) {
	e.ProtocolVersion, e.Status, e.FiledAt = affidavit.ProtocolVersion, Pending, e.Affidavit.CreatedAt
	r.Entry, r.Writes, r.Sequence = e, []Write{newWrite(ChangeFiled)}, g.nextSequence(g.Now())
}

// lookBack reads the earlier entries that a filing names.
func (g *Gate) lookBack(ctx context.Context, by *Principal, p *proposed) (err error) {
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

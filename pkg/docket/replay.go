package docket

import (
	"context"
	"errors"
	"maps"

	"github.com/docket/docket/pkg/affidavit"
)

// replayOr answers with the stored entry if there is one. So a replay stays a
// replay when a first filing would now be refused, and never spends again.
func (g *Gate) replayOr(ctx context.Context, r *Record, otherwise func() (Filing, error)) (Filing, error) {
	stored, err := g.load(ctx, r.Key())
	if errors.Is(err, ErrEntryNotFound) {
		return otherwise()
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
	if stored.Observed == nil {
		g.emitFiled(ctx, stored, false)
	}
	return Filing{Record: stored, Replayed: true, Differs: !sameRequest(asked, stored)}, nil
}

// sameRequest compares what was asked for, and not how it was graded or ruled.
// A provider may use one call id in two turns, which only the message's id tells apart.
func sameRequest(a, b *Record) bool {
	return sameCall(a, b) && a.ConversationID == b.ConversationID &&
		a.UserID == b.UserID && a.Delegate == b.Delegate && a.Metadata.Equal(b.Metadata) &&
		(a.MessageID == b.MessageID || a.MessageID == "" || b.MessageID == "") && a.revisedID() == b.revisedID()
}

func sameCall(a, b *Record) bool {
	return a.ToolName == b.ToolName && a.Affidavit.EntityType == b.Affidavit.EntityType &&
		orEmpty(a.Affidavit.EntityID) == orEmpty(b.Affidavit.EntityID) &&
		sameValues(a.Affidavit.Values(), b.Affidavit.Values()) && (a.Erased || b.Erased || sameValues(a.Secrets, b.Secrets))
}

func sameValues(a, b map[string]affidavit.Value) bool {
	return maps.EqualFunc(a, b, affidavit.Value.Equal)
}

func (r *Record) revisedID() string {
	if r.Revises == nil {
		return ""
	}
	return r.Revises.EntryID
}

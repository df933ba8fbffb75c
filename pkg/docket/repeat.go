package docket

import (
	"context"
	"errors"

	"github.com/docket/docket/pkg/affidavit"
)

// A Repeat is an earlier entry for the very same call, which ran.
type Repeat struct {
	EntryID string            `json:"entryId"`
	At      affidavit.Instant `json:"at"`
	Outcome Execution         `json:"outcome"`
}

// repeatOf returns nil unless the entry is still there, is the same call and was claimed.
func (g *Gate) repeatOf(ctx context.Context, by *Principal, r *Record, id string) (*Repeat, error) {
	old, err := g.loadEarlier(ctx, by, Key{r.TenantID, id})
	if errors.Is(err, ErrEntryNotFound) {
		return nil, nil
	}
	if err != nil || old.Claim == nil || !sameCall(old, r) {
		return nil, err
	}
	return &Repeat{EntryID: old.EntryID, At: old.Claim.At, Outcome: *old.Execution}, nil
}

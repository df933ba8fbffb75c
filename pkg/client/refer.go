package client

import (
	"context"
	"net/http"
	"slices"

	"github.com/docket/docket/pkg/api"
)

// Refer hands a pending entry over to another user or group.
func (c *Client) Refer(ctx context.Context, id string, referral api.ReferRequest) (*api.Record, error) {
	applied := func(ctx context.Context) (*api.Record, error) { return c.withAttempts(1).referred(ctx, id, referral) }
	return call[api.Record](ctx, c, request{method: http.MethodPost, path: entryPath(id) + "/refer", body: referral, applied: applied})
}

// referred returns the entry if its last hand-over is this one, by the caller.
func (c *Client) referred(ctx context.Context, id string, referral api.ReferRequest) (*api.Record, error) {
	r, err := c.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	me, err := c.Me(ctx)
	if err != nil {
		return nil, err
	}
	handOvers := slices.DeleteFunc(slices.Clone(r.Steps), func(step api.Step) bool { return step.ReferredTo == nil })
	if len(handOvers) == 0 {
		return nil, nil
	}
	last, to := handOvers[len(handOvers)-1], api.Reviewer{UserID: referral.ReviewerUserID, Group: referral.ReviewerGroup}
	if *last.ReferredTo != to || last.ReviewerID != me.UserID || reasonOf(last) != referral.Reason {
		return nil, nil
	}
	return r, nil
}

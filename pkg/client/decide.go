package client

import (
	"context"
	"maps"
	"net/http"
	"slices"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
)

// Decide approves or rejects an entry. If it was already settled, the error is
// an *api.Problem whose Record says how, and by whom.
func (c *Client) Decide(ctx context.Context, id string, decision api.DecideRequest) (*api.Record, error) {
	isOwn := func(ctx context.Context, r *api.Record) (bool, error) {
		if !maps.EqualFunc(r.Entry.Amendments, decision.Amendments, affidavit.Value.Equal) {
			return false, nil
		}
		if decision.Relay != nil {
			return hasStep(r, decision.Relay.MemberID, decision.Decision, decision.Reason), nil
		}
		return c.tookStep(ctx, r, decision.Decision, decision.Reason)
	}
	return call[api.Record](ctx, c, request{method: http.MethodPost, path: entryPath(id) + "/decide", body: decision, isOwn: isOwn})
}

// Withdraw takes back a pending entry.
func (c *Client) Withdraw(ctx context.Context, id, reason string) (*api.Record, error) {
	isOwn := func(ctx context.Context, r *api.Record) (bool, error) {
		return c.tookStep(ctx, r, api.Withdraw, reason)
	}
	withdrawal := api.WithdrawRequest{Reason: reason}
	return call[api.Record](ctx, c, request{method: http.MethodPost, path: entryPath(id) + "/withdraw", body: withdrawal, isOwn: isOwn})
}

// Revoke ends an approval that nobody has claimed.
func (c *Client) Revoke(ctx context.Context, id, reason string) (*api.Record, error) {
	detail := affidavit.Object(map[string]affidavit.Value{"code": affidavit.Text("revoked"), "reason": affidavit.Text(reason)})
	isOwn := func(_ context.Context, r *api.Record) (bool, error) {
		return r.Entry.ExecutionDetail.Equal(detail), nil
	}
	return call[api.Record](ctx, c, request{method: http.MethodPost, path: entryPath(id) + "/revoke", body: api.RevokeRequest{Reason: reason}, isOwn: isOwn})
}

// tookStep asks who the caller is, since only the service can read a token.
func (c *Client) tookStep(ctx context.Context, r *api.Record, kind api.DecisionKind, reason string) (bool, error) {
	me, err := c.Me(ctx)
	if err != nil {
		return false, err
	}
	return hasStep(r, me.UserID, kind, reason), nil
}

var kindOfStep = map[api.ReviewStatus]api.DecisionKind{
	api.ReviewApproved:  api.Approve,
	api.ReviewAmended:   api.Approve,
	api.ReviewRejected:  api.Reject,
	api.ReviewCancelled: api.Withdraw,
}

func hasStep(r *api.Record, by string, kind api.DecisionKind, reason string) bool {
	return slices.ContainsFunc(r.Steps, func(step api.Step) bool {
		return step.ReviewerID == by && kindOfStep[step.Status] == kind && reasonOf(step) == reason
	})
}

func reasonOf(step api.Step) string {
	if step.Comment == nil {
		return ""
	}
	return *step.Comment
}

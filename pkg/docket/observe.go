package docket

import (
	"context"
	"errors"
	"strings"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
)

// observe returns the record of a call that the agent makes anyway. To the protocol it is a
// ReviewerConfirmation that was withdrawn as it was filed, so nobody can decide or claim it.
func (g *Gate) observe(ctx context.Context, p *freshRecord, h hearing) (*Record, error) {
	r, seen := *p.Record, api.Observation{Outcome: api.WouldRefuse, Reason: p.misfit}
	if p.misfit == "" {
		would, _, err := g.admit(ctx, p, h)
		switch refusal, refused := errors.AsType[*Refusal](err); {
		case refused && refusal.Code == ErrPolicyDenied:
			seen = api.Observation{Outcome: api.WouldDeny, Policy: refusal.Policy, Reason: refusal.Detail}
		case refused:
			seen.Reason = refusal.Detail
		case err != nil:
			return nil, err
		default:
			r.Policy, r.Hold, r.Overflows, r.Warnings = would.Policy, would.Hold, would.Overflows, would.Warnings
			if seen = (api.Observation{Outcome: api.WouldReview, Reason: strings.Join(would.Warnings, " ")}); would.Status == Approved {
				seen.Outcome = api.WouldApprove
			}
			if would.Policy != nil {
				seen.Policy = would.Policy.ID
			}
		}
	}
	r.Observed, r.Requirement, r.ExpiresAt = &seen, Requirement{Kind: ReviewerConfirmation}, affidavit.At(r.FiledAt.Time().Add(g.cfg.TTL))
	r.leavePending(Withdrawn, r.FiledAt)
	r.Decision = &api.Decision{Kind: Withdraw, Reason: new("The call was only observed."), At: r.FiledAt, By: r.FiledBy}
	r.eraseSecrets()
	return &r, r.seal(p.trace)
}

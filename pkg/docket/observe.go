package docket

import (
	"context"
	"errors"
	"strings"

	"github.com/docket/docket/pkg/affidavit"
)

// An Observation is what would have happened to a call that was only recorded.
type Observation struct {
	Outcome ObservedOutcome `json:"outcome"`
	// Policy is the id of the policy that would have decided, if any.
	Policy string `json:"policy,omitzero"`
	Reason string `json:"reason,omitzero"`
}

// An ObservedOutcome is one way in which a filing can end.
type ObservedOutcome string

// The outcomes.
const (
	WouldApprove ObservedOutcome = "approved"
	WouldReview  ObservedOutcome = "review"
	WouldDeny    ObservedOutcome = "denied"
	WouldRefuse  ObservedOutcome = "refused" // the call does not fit its tool
)

// observe returns the record of a call that the agent makes anyway. To the protocol it is a
// ReviewerConfirmation that was withdrawn as it was filed, so nobody can decide or claim it.
func (g *Gate) observe(ctx context.Context, p *proposed, h hearing) (*Record, error) {
	r, seen := *p.Record, Observation{Outcome: WouldRefuse, Reason: p.misfit}
	if p.misfit == "" {
		would, _, err := g.admit(ctx, p, h)
		switch refusal, refused := errors.AsType[*Refusal](err); {
		case refused && refusal.Code == ErrPolicyDenied:
			seen = Observation{WouldDeny, refusal.Policy, refusal.Detail}
		case refused:
			seen.Reason = refusal.Detail
		case err != nil:
			return nil, err
		default:
			r.Policy, r.Hold, r.Overflows, r.Warnings = would.Policy, would.Hold, would.Overflows, would.Warnings
			if seen = (Observation{Outcome: WouldReview, Reason: strings.Join(would.Warnings, " ")}); would.Status == Approved {
				seen.Outcome = WouldApprove
			}
			if would.Policy != nil {
				seen.Policy = would.Policy.ID
			}
		}
	}
	r.Observed, r.Requirement, r.ExpiresAt = &seen, Requirement{Kind: ReviewerConfirmation}, affidavit.At(r.FiledAt.Time().Add(g.cfg.TTL))
	r.leavePending(Withdrawn, r.FiledAt)
	r.Decision = &Decision{Kind: Withdraw, Reason: new("The call was only observed."), At: r.FiledAt, By: r.FiledBy}
	r.eraseSecrets()
	return &r, r.seal(p.trace)
}

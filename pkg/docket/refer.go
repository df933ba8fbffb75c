package docket

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/docket/docket/pkg/affidavit"
)

const maxReferrals = 5

// A Referral is the hand-over of a pending entry from one reviewer to another.
type Referral struct {
	From   Reviewer          `json:"from,omitzero"`
	To     Reviewer          `json:"to"`
	By     string            `json:"by"`
	At     affidavit.Instant `json:"at"`
	Reason string            `json:"reason"`
	// Imposed means that it rested on ActOverrideReviewer, and was not the reviewer's own choice.
	Imposed bool `json:"imposed,omitzero"`
}

// Refer hands a pending entry over. Its reviewer may do so unless a policy named
// them, and whoever is allowed ActOverrideReviewer may in any case.
func (g *Gate) Refer(ctx context.Context, caller Caller, id string, to Reviewer, reason string) (*Record, error) {
	switch {
	case (to.UserID == "") == (to.Group == ""):
		return nil, Refuse(ErrInvalidRequest, "a hand-over names one of reviewerUserId and reviewerGroup")
	case strings.TrimSpace(reason) == "":
		return nil, Refuse(ErrInvalidRequest, "a hand-over needs a reason")
	}
	return g.changeAs(ctx, caller, ActRefer, id, func(r *Record, now time.Time) (*Record, error) {
		if next, err := refuseUnlessOpen(r, now); err != nil {
			return next, err
		}
		if err := r.checkReferral(to); err != nil {
			return nil, err
		}
		by := caller.Principal
		imposed := r.ReviewerNamed || !g.allows(ctx, ActDecide, by, r) && !r.HandedOverBy(by.ActingID())
		if imposed && !g.allows(ctx, ActOverrideReviewer, by, r) {
			return nil, Refuse(ErrDecisionUnauthorized, "a policy named this entry's reviewer, so only an admin can hand it over")
		}
		next := r.next(ChangeReferred)
		next.Reviewer = to
		next.Referrals = append(slices.Clip(r.Referrals), Referral{r.Reviewer, to, by.ActingID(), affidavit.At(now), r.Scrubber().Scrub(reason), imposed})
		if g.cfg.Route != nil {
			if _, err := g.cfg.Route(ctx, next); err != nil {
				return nil, err
			}
		}
		return next, nil
	})
}

// HandedOverBy reports whether a reviewer handed r over by their own choice, and no admin has moved it since.
// They may then hand it over again, also back to themselves.
func (r *Record) HandedOverBy(userID string) bool {
	for _, referral := range slices.Backward(r.Referrals) {
		if referral.Imposed || referral.By == userID {
			return !referral.Imposed
		}
	}
	return false
}

// Referable reports whether anyone could hand r over as it stands.
func (r *Record) Referable() bool {
	return r.Status == Pending && r.Blocked == nil && r.checkReferral(Reviewer{}) == nil
}

func (r *Record) checkReferral(to Reviewer) error {
	switch {
	case r.Requirement.Kind == MultiParty:
		return Refuse(ErrDecisionUnauthorized, "a policy names this entry's approvers, so nobody can hand it over")
	case len(r.Referrals) >= maxReferrals:
		return Refuse(ErrInvalidRequest, "the entry has been handed over %d times, which is the limit", maxReferrals)
	case slices.Index(r.Audience(), to) == 0:
		return Refuse(ErrInvalidRequest, "the entry is already with %s", to)
	default:
		return nil
	}
}

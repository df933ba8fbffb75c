package service

import (
	"context"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// Decidable returns an entry if a relay could carry a person's decision on it now, and otherwise
// says why not. A chat app asks this before it has the person type a reason.
func (s *Service) Decidable(ctx context.Context, who *auth.Identity, id, personID string) (*docket.Record, error) {
	p := s.relaying(who, &docket.Relay{MemberID: personID}).Principal
	r, err := s.readFor(ctx, who, p, id)
	switch {
	case err != nil:
		return nil, err
	case r.Status != docket.Pending:
		return nil, docket.Refuse(docket.ErrDecisionNotPending, "the entry is already %s", r.Status)
	case r.DecisionOf(personID) != nil:
		return nil, docket.Refuse(docket.ErrApproverAlreadyDecided, "%q has already decided this entry", personID)
	default:
		return r, s.gate.CheckApprover(p, r)
	}
}

// RelatedForAnyone returns the writes related to r without their summaries, for a card that a whole channel reads.
func (s *Service) RelatedForAnyone(ctx context.Context, r *docket.Record) ([]api.Related, error) {
	return s.related(ctx, &docket.Principal{Kind: docket.Service}, r)
}

package service

import (
	"context"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/present"
	"github.com/docket/docket/internal/service/access"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// show returns r as who may see it. Metadata is for agents.
func (s *Service) show(who *auth.Identity, r *docket.Record) *api.Record {
	shown := present.Record(r, s.opts.PublicURL)
	if !who.Has(api.RoleAgent) {
		shown.Metadata = affidavit.Value{}
	}
	return &shown
}

// showClaim is the answer to whoever holds the claim of r. No other answer has a sensitive value.
func (s *Service) showClaim(ctx context.Context, who *auth.Identity, r *docket.Record) (shown *api.Record, err error) {
	if shown = s.show(who, r); !r.AwaitsExecution() {
		return shown, nil
	}
	if shown.Values, err = r.RevealedValues(); err != nil {
		return nil, err
	}
	shown.Receipt, err = s.receiptFor(ctx, r)
	return shown, err
}

// showCard returns the card of r, with what p can do to it.
func (s *Service) showCard(ctx context.Context, p *docket.Principal, r *docket.Record) *api.CardFrame {
	may := func(act docket.Act) bool {
		allowed, _ := s.agents.Authorize(ctx, act, p, r)
		return allowed
	}
	frame := present.CardFrame(r)
	frame.May = &api.Permissions{
		Decide:   s.awaits(p, r) && may(docket.ActDecide),
		Refer:    r.Referable() && (may(docket.ActOverrideReviewer) || may(docket.ActRefer) && !r.ReviewerNamed),
		Withdraw: r.Status == docket.Pending && may(docket.ActWithdraw),
		Resubmit: r.Status == docket.Expired && r.Lineage.SupersededBy == nil && !r.Erased && may(docket.ActResubmit),
		Revoke:   r.AwaitsExecution() && r.Claim == nil && may(docket.ActRevoke),
		Settle:   r.AwaitsExecution() && r.Claim != nil && may(docket.ActOverrideClaim),
	}
	return &frame
}

// awaits reports whether r is waiting for a decision that p can give under today's policies.
func (s *Service) awaits(p *docket.Principal, r *docket.Record) bool {
	return access.Awaits(p, r) && s.gate.CheckApprover(p, r) == nil
}

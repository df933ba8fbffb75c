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

// show returns r as who may see it. Metadata is for agents, and sensitive values for those that may claim r.
func (s *Service) show(who *auth.Identity, r *docket.Record) (*api.Record, error) {
	shown := present.Record(r, s.opts.PublicURL)
	var err error
	if !who.Has(api.RoleAgent) {
		shown.Metadata = affidavit.Value{}
	} else if shown.Values != nil && len(r.Secrets) > 0 && s.agents.MayUse(who.UserID, r.ToolName) {
		shown.Values, err = r.RevealedValues()
	}
	return &shown, err
}

// showCard returns the card of r, with what who can do to it.
func (s *Service) showCard(ctx context.Context, who *auth.Identity, r *docket.Record) *api.CardFrame {
	p := access.Caller(who).Principal
	may := func(act docket.Act) bool {
		allowed, _ := s.agents.Authorize(ctx, act, p, r)
		return allowed
	}
	frame := present.CardFrame(r)
	frame.May = &api.Permissions{
		Decide:   access.Awaits(p, r) && who.Has(api.RoleReviewer),
		Refer:    r.Referable() && (may(docket.ActOverrideReviewer) || may(docket.ActDecide) && !r.ReviewerNamed),
		Withdraw: r.Status == docket.Pending && may(docket.ActWithdraw),
		Resubmit: r.Status == docket.Expired && r.Lineage.SupersededBy == nil && may(docket.ActResubmit),
	}
	return &frame
}

package service

import (
	"cmp"
	"context"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/service/access"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// Decide records a reviewer's decision, or one that a relay carries.
func (s *Service) Decide(ctx context.Context, who *auth.Identity, id string, req *api.DecideRequest) (*api.Record, error) {
	caller, refusal := access.Caller(who), cmp.Or(s.Allow(who, OpDecide), note("reason", req.Reason))
	if req.Relay != nil {
		if !who.Has(api.RoleRelay) {
			return nil, docket.Refuse(api.ErrForbidden, "deciding for someone else needs the relay role")
		}
		caller, refusal = s.relaying(who, req.Relay), cmp.Or(refusal, checkRelay(req.Relay))
	}
	if refusal != nil {
		return nil, refusal
	}
	r, err := s.gate.Decide(ctx, caller, id, docket.Review{Decision: req.Decision, Reason: req.Reason, Amendments: req.Amendments})
	return s.outcome(who, caller, r, err)
}

// relaying returns a relay as it speaks for one person, with the groups that the config gives that person.
func (s *Service) relaying(who *auth.Identity, relay *docket.Relay) docket.Caller {
	p := &docket.Principal{Kind: docket.Service, ID: who.UserID, Relay: relay}
	if person := s.opts.Config.Person(who.TenantID, relay.MemberID); person != nil {
		p.Groups = person.Groups
	}
	return docket.Caller{TenantID: who.TenantID, Principal: p}
}

// Refer hands a pending entry over.
func (s *Service) Refer(ctx context.Context, who *auth.Identity, id string, req *api.ReferRequest) (*api.Record, error) {
	if err := cmp.Or(
		s.Allow(who, OpRefer), note("reason", req.Reason),
		identifier("reviewerUserId", req.ReviewerUserID), identifier("reviewerGroup", req.ReviewerGroup),
	); err != nil {
		return nil, err
	}
	caller := access.Caller(who)
	r, err := s.gate.Refer(ctx, caller, id, docket.Reviewer{UserID: req.ReviewerUserID, Group: req.ReviewerGroup}, req.Reason)
	return s.outcome(who, caller, r, err)
}

// Withdraw takes back a pending entry.
func (s *Service) Withdraw(ctx context.Context, who *auth.Identity, id string, req *api.WithdrawRequest) (*api.Record, error) {
	if err := cmp.Or(s.Allow(who, OpWithdraw), note("reason", req.Reason)); err != nil {
		return nil, err
	}
	caller := access.Caller(who)
	r, err := s.gate.Withdraw(ctx, caller, id, req.Reason)
	return s.outcome(who, caller, r, err)
}

// Revoke ends an approval that nobody has claimed.
func (s *Service) Revoke(ctx context.Context, who *auth.Identity, id string, req *api.RevokeRequest) (*api.Record, error) {
	if err := cmp.Or(s.Allow(who, OpRevoke), note("reason", req.Reason)); err != nil {
		return nil, err
	}
	caller := access.Caller(who)
	r, err := s.gate.Revoke(ctx, caller, id, req.Reason)
	return s.outcome(who, caller, r, err)
}

// Claim grants an approved entry to one executor.
func (s *Service) Claim(ctx context.Context, who *auth.Identity, id string, req *api.ClaimRequest) (*api.Record, error) {
	if err := cmp.Or(s.Allow(who, OpClaim), identifier("claimToken", req.ClaimToken)); err != nil {
		return nil, err
	}
	caller := access.Caller(who)
	r, err := s.gate.Claim(ctx, caller, id, req.ClaimToken)
	if err != nil {
		return nil, s.withRecord(who, caller, err)
	}
	return s.showClaim(ctx, who, r)
}

// Report records what became of an approved write.
func (s *Service) Report(ctx context.Context, who *auth.Identity, id string, req *api.ReportRequest) (*api.Record, error) {
	if err := cmp.Or(s.Allow(who, OpReport), identifier("claimToken", req.ClaimToken), note("detail", req.Detail.String())); err != nil {
		return nil, err
	}
	caller := access.Caller(who)
	r, err := s.gate.Report(ctx, caller, id, docket.Report{Outcome: req.Outcome, Detail: req.Detail, ClaimToken: req.ClaimToken, IfUnclaimed: req.IfUnclaimed})
	return s.outcome(who, caller, r, err)
}

func (s *Service) outcome(who *auth.Identity, caller docket.Caller, r *docket.Record, err error) (*api.Record, error) {
	if err != nil {
		return nil, s.withRecord(who, caller, err)
	}
	return s.show(who, r), nil
}

package service

import (
	"cmp"
	"context"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/service/access"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// File files an agent's proposal, or replays it.
func (s *Service) File(ctx context.Context, who *auth.Identity, req *api.FileRequest) (*api.Filing, error) {
	turn, proposal, err := s.propose(who, req)
	if err == nil {
		err = s.countFiling(ctx, who)
	}
	if err != nil {
		return nil, err
	}
	filing, err := s.gate.File(ctx, turn, proposal)
	if err != nil {
		return nil, err
	}
	if s.agents.Hides(turn.Principal, filing.Record) {
		return nil, docket.Refuse(api.ErrForbidden, "an entry of another agent or tool has this id; give the call an idempotencyKey of its own")
	}
	return s.showFiling(ctx, who, filing)
}

// Draft remembers what was said in a turn, for a later filing.
func (s *Service) Draft(ctx context.Context, who *auth.Identity, req *api.FileRequest) (*docket.Draft, error) {
	turn, proposal, err := s.propose(who, req)
	if err != nil {
		return nil, err
	}
	if req.Observe {
		return nil, docket.Refuse(docket.ErrInvalidRequest, "a draft files nothing, so it cannot be observed")
	}
	if !proposal.UseDraft {
		return nil, docket.Refuse(docket.ErrInvalidRequest, "%s keeps no drafts; set drafts: true on the tool", req.Tool)
	}
	return s.gate.Draft(ctx, turn, proposal)
}

// Resubmit files the successor of an expired entry.
func (s *Service) Resubmit(ctx context.Context, who *auth.Identity, id string) (*api.Filing, error) {
	err := s.Allow(who, OpResubmit)
	if err == nil {
		err = s.countFiling(ctx, who)
	}
	if err != nil {
		return nil, err
	}
	caller := access.Caller(who)
	filing, err := s.gate.Resubmit(ctx, caller, id)
	if err != nil {
		return nil, s.withRecord(who, caller, err)
	}
	return s.showFiling(ctx, who, filing)
}

func (s *Service) propose(who *auth.Identity, req *api.FileRequest) (docket.Turn, *docket.Proposal, error) {
	if err := cmp.Or(s.Allow(who, OpFile), s.allowCall(who, req), checkFiling(req)); err != nil {
		return docket.Turn{}, nil, err
	}
	return s.opts.Config.Propose(access.Caller(who), req)
}

func (s *Service) allowCall(who *auth.Identity, req *api.FileRequest) error {
	switch {
	case len(req.Evidence) > 0 && !who.Has(api.RoleEvidence):
		return docket.Refuse(api.ErrForbidden, "sending evidence needs the evidence role")
	case req.Tool != "" && !s.agents.MayUse(who.UserID, req.Tool):
		return docket.Refuse(api.ErrForbidden, "the agent %q may not file the tool %.256q", who.UserID, req.Tool)
	default:
		return nil
	}
}

func (s *Service) showFiling(ctx context.Context, who *auth.Identity, filing docket.Filing) (*api.Filing, error) {
	answer := &api.Filing{Replayed: filing.Replayed, Differs: filing.Differs, Claimed: filing.Claimed}
	if !filing.Claimed {
		answer.Record = *s.show(who, filing.Record)
		return answer, nil
	}
	claim, err := s.showClaim(ctx, who, filing.Record)
	if err != nil {
		return nil, err
	}
	answer.Record = *claim
	return answer, nil
}

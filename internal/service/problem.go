package service

import (
	"context"
	"errors"
	"net/http"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/service/access"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

var statuses = map[docket.Code]int{
	docket.ErrInvalidRequest:           http.StatusBadRequest,
	api.ErrUnauthenticated:             http.StatusUnauthorized,
	api.ErrForbidden:                   http.StatusForbidden,
	docket.ErrDecisionUnauthorized:     http.StatusForbidden,
	docket.ErrApproverNotListed:        http.StatusForbidden,
	docket.ErrPolicyDenied:             http.StatusForbidden,
	api.ErrNotFound:                    http.StatusNotFound,
	docket.ErrEntryNotFound:            http.StatusNotFound,
	docket.ErrDecisionNotPending:       http.StatusConflict,
	docket.ErrDecisionExpired:          http.StatusConflict,
	docket.ErrDecisionLostRace:         http.StatusConflict,
	docket.ErrApproverAlreadyDecided:   http.StatusConflict,
	docket.ErrExecutionClaimed:         http.StatusConflict,
	docket.ErrExecutionAlreadyRecorded: http.StatusConflict,
	docket.ErrApprovalStale:            http.StatusConflict,
	docket.ErrTooLarge:                 http.StatusRequestEntityTooLarge,
	docket.ErrUnknownTool:              http.StatusUnprocessableEntity,
	docket.ErrInvalidField:             http.StatusUnprocessableEntity,
	docket.ErrNoReviewer:               http.StatusUnprocessableEntity,
	docket.ErrSubstanceRefused:         http.StatusUnprocessableEntity,
	docket.ErrDecisionNotAmendable:     http.StatusUnprocessableEntity,
	docket.ErrAmendmentNeedsReview:     http.StatusUnprocessableEntity,
	docket.ErrPolicyUndecided:          http.StatusUnprocessableEntity,
	api.ErrRateLimited:                 http.StatusTooManyRequests,
	api.ErrUnavailable:                 http.StatusServiceUnavailable,
}

// Problem returns what a caller is told of err. Anything but a refusal is
// logged and becomes unavailable, so nothing internal gets out.
func (s *Service) Problem(ctx context.Context, err error) *api.Problem {
	problem := s.problemOf(ctx, err)
	// A caller that has gone is no sign that the service is failing.
	if s.opts.Count != nil && !errors.Is(err, context.Canceled) {
		s.opts.Count.Refusal(ctx, problem.Code)
	}
	return problem
}

func (s *Service) problemOf(ctx context.Context, err error) *api.Problem {
	if problem, ok := errors.AsType[*api.Problem](err); ok {
		return problem
	}
	if refusal, ok := errors.AsType[*docket.Refusal](err); ok && statuses[refusal.Code] != 0 {
		problem := newProblem(refusal.Code, refusal.Detail)
		problem.Pointer = refusal.Pointer
		return problem
	}
	if !errors.Is(err, context.Canceled) {
		s.failing.Store(true)
		s.opts.Log.ErrorContext(ctx, "request failed", "error", err)
	}
	return newProblem(api.ErrUnavailable, "the service could not finish the request, which is safe to repeat")
}

func newProblem(code docket.Code, detail string) *api.Problem {
	return &api.Problem{Title: http.StatusText(statuses[code]), Status: statuses[code], Code: code, Detail: detail}
}

// withRecord adds the entry as it stands to a conflict, if the caller may read it.
func (s *Service) withRecord(who *auth.Identity, caller docket.Caller, err error) error {
	refusal, ok := errors.AsType[*docket.Refusal](err)
	if !ok || refusal.Record == nil || !access.MayRead(caller.Principal, refusal.Record) {
		return err
	}
	problem := newProblem(refusal.Code, refusal.Detail)
	problem.Record = s.show(who, refusal.Record)
	return problem
}

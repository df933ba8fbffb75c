package docket

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"strings"
	"time"

	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
)

// A Claim is one executor's sole right to make an approved write.
type Claim struct {
	By string            `json:"by"`
	At affidavit.Instant `json:"at"`
	// TokenHash recognises the executor's token without storing it.
	TokenHash string `json:"tokenHash"`
}

// Claim gives the first token that asks the sole right to execute an approved entry, for good. The same token can claim
// again, so an executor that lost the reply carries on; it should then check
// AwaitsExecution. A claim never lapses, since the write may have been made.
func (g *Gate) Claim(ctx context.Context, caller Caller, id, token string) (*Record, error) {
	if token == "" {
		return nil, Refuse(ErrInvalidRequest, "a claim needs a claimToken of the caller's choosing")
	}
	return g.changeAs(ctx, caller, ActClaim, id, func(r *Record, now time.Time) (*Record, error) {
		if r.Claim != nil {
			if r.Claim.TokenHash != hashToken(token) {
				return nil, claimed(r)
			}
			return nil, nil
		}
		if !r.AwaitsExecution() {
			return refuseExecution(r, now)
		}
		if stale := g.staleAt(r); r.Erased || !stale.IsZero() && now.After(stale) {
			return nil, Refuse(ErrApprovalStale, "the approval could be claimed until %s; file the write again with a new key", affidavit.At(stale)).about(r)
		}
		if err := g.checkNotDenied(ctx, r, caller.Principal); err != nil {
			return nil, err
		}
		next := r.next(ChangeClaimed)
		next.Claim = &Claim{By: caller.Principal.ID, At: affidavit.At(now), TokenHash: hashToken(token)}
		return next, nil
	})
}

// staleAt returns the last moment at which an approval can be claimed, or zero if it has no end.
// It is the deadline that the approval was given with, unless today's ExecuteWithin is shorter.
func (g *Gate) staleAt(r *Record) (stale time.Time) {
	if g.cfg.ExecuteWithin > 0 {
		stale = r.DecidedAt.Time().Add(g.cfg.ExecuteWithin)
	}
	if r.ClaimBy != nil && (stale.IsZero() || r.ClaimBy.Time().Before(stale)) {
		return r.ClaimBy.Time()
	}
	return stale
}

// Revoke ends an approval that nobody has claimed. Its execution becomes Failed, with
// the code "revoked". Of a revocation and a claim that race, one applies.
func (g *Gate) Revoke(ctx context.Context, caller Caller, id, reason string) (*Record, error) {
	if strings.TrimSpace(reason) == "" {
		return nil, Refuse(ErrInvalidRequest, "a revocation needs a reason")
	}
	return g.changeAs(ctx, caller, ActRevoke, id, func(r *Record, now time.Time) (*Record, error) {
		if r.Claim != nil {
			return nil, Refuse(ErrExecutionClaimed, "%q claimed this entry at %s, so the write may have been made", r.Claim.By, r.Claim.At).about(r)
		}
		if !r.AwaitsExecution() {
			return refuseExecution(r, now)
		}
		return r.revoked(caller.Principal.ActingID(), reason), nil
	})
}

func (r *Record) revoked(by, reason string) *Record {
	next := r.next(ChangeRevoked)
	next.Execution, next.ReportedBy = new(Failed), by
	next.ExecutionDetail = affidavit.Object(map[string]affidavit.Value{"code": affidavit.Text("revoked"), "reason": affidavit.Text(r.Scrubber().Scrub(reason))})
	next.eraseSecrets()
	return next
}

// A Report is an executor's word on what became of a write.
type Report struct {
	// Outcome is Executed or Failed.
	Outcome Execution
	// Detail is null, or an object with a code of the host's choosing.
	Detail affidavit.Value
	// ClaimToken is needed if the entry was claimed.
	ClaimToken string
	// IfUnclaimed refuses the report if anyone has claimed the entry, and so may be making the write.
	IfUnclaimed bool
}

// Report records the outcome of an approved write, once.
func (g *Gate) Report(ctx context.Context, caller Caller, id string, report Report) (*Record, error) {
	if report.Outcome != Executed && report.Outcome != Failed {
		return nil, Refuse(ErrInvalidRequest, "outcome must be executed or failed")
	}
	code, _ := pointer.Get(report.Detail, "/code")
	if text, _ := code.Text(); !report.Detail.IsNull() && text == "" {
		return nil, Refuse(ErrInvalidRequest, "detail must be an object with a code")
	}
	return g.changeAs(ctx, caller, ActReport, id, func(r *Record, now time.Time) (*Record, error) {
		if !r.AwaitsExecution() {
			return refuseExecution(r, now)
		}
		if r.Claim != nil && (report.IfUnclaimed || r.Claim.TokenHash != hashToken(report.ClaimToken) && !g.allows(ctx, ActOverrideClaim, caller.Principal, r)) {
			return nil, claimed(r)
		}
		next := r.next(ChangeReported)
		if next.Execution, next.ReportedBy = &report.Outcome, caller.Principal.ID; !report.Detail.IsNull() {
			next.ExecutionDetail = r.Scrubber().ScrubValue(report.Detail)
		}
		next.eraseSecrets()
		return next, nil
	})
}

// refuseExecution says why r does not await execution.
func refuseExecution(r *Record, now time.Time) (*Record, error) {
	if count(r.Writes, ChangeRevoked) > 0 {
		return nil, Refuse(ErrExecutionAlreadyRecorded, "%q revoked the approval", r.ReportedBy).about(r)
	}
	if r.Status == Approved {
		return nil, Refuse(ErrExecutionAlreadyRecorded, "the write is recorded as %s, and an executor reports once", *r.Execution).about(r)
	}
	refusal := Refuse(ErrDecisionNotPending, "the entry is %s, not approved", r.asOf(now).Status)
	if r.overdue(now) {
		return refuseExpired(r, refusal)
	}
	return nil, refusal.about(r)
}

func claimed(r *Record) error {
	return Refuse(ErrExecutionClaimed, "%q claimed this entry at %s with another token", r.Claim.By, r.Claim.At).about(r)
}

func hashToken(token string) string {
	digest := sha256.Sum256([]byte(token))
	return base64.RawURLEncoding.EncodeToString(digest[:])
}

package docket

import (
	"context"

	"github.com/docket/docket/pkg/affidavit"
)

// Inference returns what the model made of a turn, by field name. It cannot
// name a source: the gate grades each value against the person's words.
type Inference func(context.Context, Turn, *Proposal) (map[string]Guess, error)

// A Guess is the model's value for one field.
type Guess struct {
	Value affidavit.Value
	// Confidence is clamped to [0, 1]. Nil counts as 0.5, and the card says so.
	Confidence *float64
	Hint       *affidavit.Hint
	// Whole keeps the value as Inferred without looking for it. Otherwise null,
	// "", an array and an object all count as nothing reported.
	Whole bool
}

// An Interceptor resolves fields without a model, from a system or a rule.
type Interceptor func(context.Context, Turn, *Proposal) (map[string]Evidence, error)

// PreviousValues returns what the entity of an update holds now, by field name.
type PreviousValues func(context.Context, Turn, *Proposal) (map[string]affidavit.Value, error)

// A RiskScorer rates a proposal for comparison with a Standing Order's threshold.
type RiskScorer func(context.Context, Subject) (float64, error)

// An Act is something that a principal asks to do to an entry.
type Act string

// The acts that an Authorizer is asked about.
const (
	ActDecide   Act = "decide"
	ActWithdraw Act = "withdraw"
	ActResubmit Act = "resubmit"
	ActRevoke   Act = "revoke"
	ActClaim    Act = "claim"
	ActReport   Act = "report"
	// ActOverrideClaim is a report on a claimed entry without the claim's token.
	ActOverrideClaim Act = "override-claim"
	ActRefer         Act = "refer"
	// ActOverrideReviewer is a hand-over that the entry's reviewer could not make, or did not.
	ActOverrideReviewer Act = "override-reviewer"
)

// An Authorizer says whether a principal may act on a record of its own
// tenant. An error is a refusal, and ErrEntryNotFound one that hides the entry.
type Authorizer func(context.Context, Act, *Principal, *Record) (bool, error)

// A Router returns who reviews a pending record, whose Reviewer holds the
// choice of the policy or else of the caller. An error refuses the filing. It
// is also asked about a hand-over, which it can refuse but not redirect.
type Router func(context.Context, *Record) (Reviewer, error)

// A WriteHook runs before each attempt to store a version of a record, and its
// error stops the write. after runs once the attempt is over: applied means that
// the version is durable. A write that failed may have applied all the same.
type WriteHook func(ctx context.Context, r *Record) (after func(applied bool), err error)

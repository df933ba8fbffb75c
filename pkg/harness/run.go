package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/memstore"
	"github.com/docket/docket/pkg/tool"
	"github.com/docket/docket/pkg/trace"
)

// A run takes one case through a gate of its own.
type run struct {
	Case
	suite    *Suite
	tool     *tool.Tool
	toolName string

	gate     *docket.Gate
	turn     docket.Turn
	proposal *docket.Proposal
	sworn    *affidavit.Affidavit

	projected, substantive             bool
	fixtureFailures, substanceFailures []Failure
	reached                            []string
	// hold is why a Standing Order that matched was held back, if one was.
	hold      *api.Hold
	cancelled error
}

// play returns an error only for a cancellation. Substance is checked before
// the case's own code can see the affidavit.
func (r *run) play(ctx context.Context) error {
	if r.projected = r.attempt(ctx, "the case", r.project); r.projected {
		r.substanceFailures, r.substantive = CheckSubstance(r.tool, r.Name, r.sworn), isSubstantive(r.sworn)
		r.expectFields()
		r.attempt(ctx, "the filing", r.file)
		r.attempt(ctx, "the assertion", r.assert)
	}
	return r.cancelled
}

// attempt turns a step's error or panic into a fixture failure.
func (r *run) attempt(ctx context.Context, subject string, step func(context.Context) error) (ok bool) {
	if r.cancelled = cmp.Or(r.cancelled, ctx.Err()); r.cancelled != nil {
		return false
	}
	defer func() {
		if cause := recover(); cause != nil {
			r.failf("", "%s panicked: %v", subject, cause)
		}
	}()
	err := step(ctx)
	if errors.Is(err, context.Canceled) {
		r.cancelled = err
	} else if err != nil {
		field := refusedField(err)
		if name, rest := pointer.Cut(field); len(r.tool.Fields) > 0 && pointer.Valid(field) && rest == "" {
			field = name
		}
		r.failf(field, "%v", err)
	}
	return err == nil
}

func (r *run) failf(field, format string, args ...any) {
	r.fixtureFailures = append(r.fixtureFailures, failuref(field, format, args...))
}

// refusedField returns the field that an invalid-field refusal is about, which is the pointer that it starts with or the first thing it quotes.
func refusedField(err error) string {
	refusal, ok := errors.AsType[*docket.Refusal](err)
	if !ok || refusal.Code != docket.ErrInvalidField {
		return ""
	}
	if first, _, _ := strings.Cut(strings.TrimPrefix(refusal.Detail, "each of "), " "); strings.HasPrefix(first, "/") {
		return strings.TrimSuffix(first, ",")
	}
	_, rest, _ := strings.Cut(refusal.Detail, `"`)
	quoted, _ := strconv.QuotedPrefix(`"` + rest)
	name, _ := strconv.Unquote(quoted)
	return name
}

// project does what a filing does, and stops before the gate would refuse a hollow affidavit.
func (r *run) project(ctx context.Context) (err error) {
	if r.Call.Messages, err = r.conversation(); err != nil {
		return err
	}
	if r.gate, err = r.newGate(); err != nil {
		return err
	}
	if r.proposal, err = tool.Propose(r.suite.Tools, r.toolName, r.Call); err != nil {
		return err
	}
	r.proposal.UserID = r.UserID
	if err := r.replayHistory(ctx); err != nil {
		return err
	}
	if r.sworn, err = r.gate.Swear(ctx, r.turn, r.proposal); err != nil || r.suite.Project == nil {
		return err
	}
	projected, err := r.suite.Project(ctx, r.turn, r.proposal, r.sworn)
	if err != nil {
		return fmt.Errorf("projection: %w", err)
	}
	r.sworn = cmp.Or(projected, &affidavit.Affidavit{})
	r.proposal.Prepared = append([]affidavit.Field{}, r.sworn.Fields...)
	return nil
}

func (r *run) newGate() (*docket.Gate, error) {
	cfg := r.suite.Gate
	cfg.Store = memstore.New()
	cfg.Tracing = cmp.Or(cfg.Tracing, &trace.Trust{})
	if cfg.Now == nil {
		cfg.Now = clock(r.Call.Messages)
	}
	// A case is filed and never decided, so the host need not wire this.
	cfg.Authorize = func(context.Context, docket.Act, *docket.Principal, *docket.Record) (bool, error) { return false, nil }
	if r.Inference != nil {
		cfg.Inference = r.Inference
	}
	return docket.New(cfg)
}

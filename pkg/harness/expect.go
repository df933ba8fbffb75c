package harness

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/trace"
)

func (r *run) expectFields() {
	for _, name := range slices.Sorted(maps.Keys(r.Expect.Fields)) {
		want, got := r.Expect.Fields[name], r.sworn.Field(name)
		if got == nil {
			r.failf(name, "the affidavit has no such field")
			continue
		}
		if want.Value != nil && !want.Value.Equal(got.Value) {
			r.failf(name, "the value is %s, expected %s", got.Value, *want.Value)
		}
		if want.Source != "" && want.Source != got.Source() {
			r.failf(name, "the source is %s, expected %s", got.Source(), want.Source)
		}
	}
}

// file takes the case through the policies. A case that expects nothing of that is
// filed only to learn which policy it reaches, and cannot fail here.
func (r *run) file(ctx context.Context) error {
	want := r.Expect
	expectsNothing := want.Requirement == "" && want.Policy == "" && want.Trace == nil
	if expectsNothing {
		defer func() { _ = recover() }()
	}
	filing, err := r.gate.File(ctx, r.turn, r.proposal)
	if err == nil {
		r.noteReach(filing.Record)
	} else if refusal, ok := errors.AsType[*docket.Refusal](err); ok && refusal.Code == docket.ErrPolicyDenied {
		r.reached = append(r.reached, refusal.Policy)
	}
	switch denied := errors.Is(err, docket.ErrPolicyDenied); {
	case expectsNothing:
		return ctx.Err()
	case denied && want.Requirement == Deny:
		return r.expectPolicy(r.reached[len(r.reached)-1])
	case err != nil && want.Requirement != "":
		return fmt.Errorf("expected the requirement %s, but the filing failed: %w", want.Requirement, err)
	case err != nil:
		return fmt.Errorf("the filing failed: %w", err)
	}
	r.expectTrace(filing.Record.Trace())
	return r.expectRuling(filing.Record)
}

func (r *run) expectRuling(record *docket.Record) error {
	policy, why := "", "no policy matched"
	if record.Policy != nil {
		policy = record.Policy.ID
		why = strings.Join(append([]string{fmt.Sprintf("policy %q matched", policy)}, record.Warnings...), ". ")
	}
	if want := r.Expect.Requirement; want != "" && record.Requirement.Kind != want {
		return fmt.Errorf("the requirement is %s, expected %s: %s", record.Requirement.Kind, want, why)
	}
	return r.expectPolicy(policy)
}

func (r *run) expectPolicy(got string) error {
	if want := r.Expect.Policy; want != "" && got != want {
		return fmt.Errorf("the policy is %q, expected %q", got, want)
	}
	return nil
}

func (r *run) expectTrace(traced trace.Trace) {
	for _, pointer := range slices.Sorted(maps.Keys(r.Expect.Trace)) {
		want := r.Expect.Trace[pointer]
		got, found := traced[pointer]
		if !found {
			r.failf(pointer, "the trace has no such value")
			continue
		}
		if want.Origin != "" && got.Origin != want.Origin {
			r.failf(pointer, "the origin is %s, expected %s", got.Origin, want.Origin)
		}
		var doubts []trace.DoubtKind
		for _, doubt := range got.Doubts {
			doubts = append(doubts, doubt.Kind)
		}
		if want.Doubts != nil && !slices.Equal(asSet(doubts), asSet(want.Doubts)) {
			r.failf(pointer, "the doubts are %v, expected %v", asSet(doubts), asSet(want.Doubts))
		}
	}
}

func asSet(kinds []trace.DoubtKind) []trace.DoubtKind {
	return slices.Compact(slices.Sorted(slices.Values(kinds)))
}

func (r *run) assert(context.Context) error {
	if r.Assert != nil && !r.Assert(r.sworn) {
		return errors.New("the assertion returned false")
	}
	return nil
}

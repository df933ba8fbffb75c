// Package clerk makes real records in a store, for tests of what keeps, exports
// or deletes them. It is a gate that allows everything, on a clock that the test sets.
package clerk

import (
	"context"
	"crypto/rand"
	"testing"
	"time"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
)

// A Clerk files and decides for one tenant. Its methods fail the test on an error.
type Clerk struct {
	Gate   *docket.Gate
	Tenant string
	Now    time.Time
	// Verdict is what the one policy says of every proposal.
	Verdict *docket.Verdict

	t testing.TB
}

// New returns a Clerk for the tenant acme, with its clock at the real time.
// Each of changes may alter the gate's config.
func New(t testing.TB, store docket.Store, changes ...func(*docket.Config)) *Clerk {
	t.Helper()
	c := &Clerk{Tenant: "acme", Now: time.Now(), t: t}
	config := docket.Config{
		Store:     store,
		Inference: argsAsGiven,
		Previous: func(_ context.Context, _ docket.Turn, p *docket.Proposal) (map[string]affidavit.Value, error) {
			return p.Previous, nil
		},
		Authorize: func(context.Context, docket.Act, *docket.Principal, *docket.Record) (bool, error) { return true, nil },
		Policies:  []docket.Policy{policy{c}},
		DraftTTL:  time.Hour,
		Now:       func() time.Time { return c.Now },
	}
	for _, change := range changes {
		change(&config)
	}
	var err error
	if c.Gate, err = docket.New(config); err != nil {
		t.Fatal(err)
	}
	return c
}

func argsAsGiven(_ context.Context, _ docket.Turn, p *docket.Proposal) (map[string]docket.Guess, error) {
	guesses := map[string]docket.Guess{}
	for name, value := range p.Args.Members() {
		guesses[name] = docket.Guess{Value: value, Whole: value.Type() == affidavit.TypeArray || value.Type() == affidavit.TypeObject}
	}
	return guesses, nil
}

type policy struct {
	*Clerk
}

func (p policy) Describe() docket.PolicyInfo {
	return docket.PolicyInfo{ID: "clerk", Version: "1"}
}

func (p policy) Evaluate(context.Context, docket.Subject) (*docket.Verdict, error) {
	return p.Verdict, nil
}

// As returns a person of the tenant.
func (c *Clerk) As(userID string) docket.Caller {
	return docket.Caller{TenantID: c.Tenant, Principal: &docket.Principal{Kind: docket.Member, ID: userID}}
}

// Turn returns what ana says in the conversation c-1.
func (c *Clerk) Turn(utterance string) docket.Turn {
	return docket.Turn{Caller: c.As("support-bot"), ConversationID: "c-1", Channel: "api", Utterance: utterance}
}

// Refund returns a new proposal for ana, with a field for each member of args, a JSON object.
func Refund(args string) *docket.Proposal {
	p := &docket.Proposal{
		ToolName: "issue_refund", EntityType: "Refund", UserID: "ana",
		Args: affidavit.MustParseValue(args), IdempotencyKey: rand.Text(),
	}
	for name := range p.Args.Members() {
		p.Fields = append(p.Fields, docket.FieldSpec{Name: name, Kind: docket.KindText})
	}
	return p
}

// File files a small refund.
func (c *Clerk) File() *docket.Record {
	c.t.Helper()
	return c.Propose("Refund 40 on ORD-17", Refund(`{"amount": 40, "orderId": "ORD-17"}`))
}

// FileFor files a small refund that each of approvers must approve.
func (c *Clerk) FileFor(approvers ...string) *docket.Record {
	c.t.Helper()
	defer func(usual *docket.Verdict) { c.Verdict = usual }(c.Verdict)
	c.Verdict = &docket.Verdict{Requirement: docket.Requirement{Kind: docket.MultiParty, Approvers: approvers, Required: len(approvers)}}
	return c.File()
}

// Propose files p.
func (c *Clerk) Propose(utterance string, p *docket.Proposal) *docket.Record {
	c.t.Helper()
	filing, err := c.Gate.File(c.t.Context(), c.Turn(utterance), p)
	return c.Must(filing.Record, err)
}

// Decide records the review of r by a person.
func (c *Clerk) Decide(r *docket.Record, userID string, review docket.Review) *docket.Record {
	c.t.Helper()
	return c.Must(c.Gate.Decide(c.t.Context(), c.As(userID), r.EntryID, review))
}

// Approve has ana approve r.
func (c *Clerk) Approve(r *docket.Record) *docket.Record {
	c.t.Helper()
	return c.Decide(r, "ana", docket.Review{Decision: docket.Approve})
}

// Reject has ana reject r.
func (c *Clerk) Reject(r *docket.Record) *docket.Record {
	c.t.Helper()
	return c.Decide(r, "ana", docket.Review{Decision: docket.Reject})
}

// Report records what became of r.
func (c *Clerk) Report(r *docket.Record, report docket.Report) *docket.Record {
	c.t.Helper()
	return c.Must(c.Gate.Report(c.t.Context(), c.As("support-bot"), r.EntryID, report))
}

// Must returns the record of a call to Gate.
func (c *Clerk) Must(r *docket.Record, err error) *docket.Record {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
	return r
}

// IDs returns the ids of records.
func IDs(records ...*docket.Record) (ids []string) {
	for _, r := range records {
		ids = append(ids, r.EntryID)
	}
	return ids
}

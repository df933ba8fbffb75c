// Package desk makes real records in a store, for tests of what keeps, exports
// or deletes them. It is a gate that allows everything, on a clock that the test sets.
package desk

import (
	"context"
	"crypto/rand"
	"testing"
	"time"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
)

// A Desk files and decides for one tenant. Its methods fail the test on an error.
type Desk struct {
	Gate   *docket.Gate
	Tenant string
	Now    time.Time
	// Verdict is what the one policy says of every proposal.
	Verdict *docket.Verdict

	t testing.TB
}

// New returns a Desk for the tenant acme, with its clock at the real time.
func New(t testing.TB, store docket.Store) *Desk {
	t.Helper()
	d := &Desk{Tenant: "acme", Now: time.Now(), t: t}
	var err error
	d.Gate, err = docket.New(docket.Config{
		Store:     store,
		Inference: argsAsGiven,
		Previous: func(_ context.Context, _ docket.Turn, p *docket.Proposal) (map[string]affidavit.Value, error) {
			return p.Previous, nil
		},
		Authorize: func(context.Context, docket.Act, *docket.Principal, *docket.Record) (bool, error) { return true, nil },
		Policies:  []docket.Policy{policy{d}},
		DraftTTL:  time.Hour,
		Now:       func() time.Time { return d.Now },
	})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func argsAsGiven(_ context.Context, _ docket.Turn, p *docket.Proposal) (map[string]docket.Guess, error) {
	guesses := map[string]docket.Guess{}
	for name, value := range p.Args.Members() {
		guesses[name] = docket.Guess{Value: value}
	}
	return guesses, nil
}

type policy struct{ *Desk }

func (policy) Describe() docket.PolicyInfo { return docket.PolicyInfo{ID: "desk", Version: "1"} }

func (p policy) Evaluate(context.Context, docket.Subject) (*docket.Verdict, error) {
	return p.Verdict, nil
}

// As returns a person of the tenant.
func (d *Desk) As(userID string) docket.Caller {
	return docket.Caller{TenantID: d.Tenant, Principal: &docket.Principal{Kind: docket.Member, ID: userID}}
}

// Turn returns what ana says in the conversation c-1.
func (d *Desk) Turn(utterance string) docket.Turn {
	return docket.Turn{Caller: d.As("support-bot"), ConversationID: "c-1", Channel: "api", Utterance: utterance}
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
func (d *Desk) File() *docket.Record {
	d.t.Helper()
	return d.Propose("Refund 40 on ORD-17", Refund(`{"amount": 40, "orderId": "ORD-17"}`))
}

// Propose files p.
func (d *Desk) Propose(utterance string, p *docket.Proposal) *docket.Record {
	d.t.Helper()
	filing, err := d.Gate.File(d.t.Context(), d.Turn(utterance), p)
	return d.Must(filing.Record, err)
}

// Decide records the review of r by a person.
func (d *Desk) Decide(r *docket.Record, userID string, review docket.Review) *docket.Record {
	d.t.Helper()
	return d.Must(d.Gate.Decide(d.t.Context(), d.As(userID), r.EntryID, review))
}

// Approve has ana approve r.
func (d *Desk) Approve(r *docket.Record) *docket.Record {
	d.t.Helper()
	return d.Decide(r, "ana", docket.Review{Decision: docket.Approve})
}

// Reject has ana reject r.
func (d *Desk) Reject(r *docket.Record) *docket.Record {
	d.t.Helper()
	return d.Decide(r, "ana", docket.Review{Decision: docket.Reject})
}

// Report records what became of r.
func (d *Desk) Report(r *docket.Record, report docket.Report) *docket.Record {
	d.t.Helper()
	return d.Must(d.Gate.Report(d.t.Context(), d.As("support-bot"), r.EntryID, report))
}

// Must returns the record of a call to Gate.
func (d *Desk) Must(r *docket.Record, err error) *docket.Record {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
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

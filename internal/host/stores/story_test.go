package stores_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/docket/docket/internal/test/clerk"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/trace"
)

// The entries of the samples, in filing order. Those of format 2 end with revisionID.
const (
	lateID       = "00000000-0000-4000-8000-000000000021" // Its resubmission comes next.
	budgetedID   = "00000000-0000-4000-8000-000000000022"
	handedOverID = "00000000-0000-4000-8000-000000000023"
	tracedID     = "00000000-0000-4000-8000-000000000024"
	rejectedID   = "00000000-0000-4000-8000-000000000025"
	revisionID   = "00000000-0000-4000-8000-000000000026"
	quorumID     = "00000000-0000-4000-8000-000000000031"
	revokedID    = "00000000-0000-4000-8000-000000000032"
	observedID   = "00000000-0000-4000-8000-000000000033"
)

// dailyBudget approves payments, up to 100 in a day.
type dailyBudget struct{}

func (dailyBudget) Describe() docket.PolicyInfo {
	return docket.PolicyInfo{ID: "daily", Version: "1"}
}

func (b dailyBudget) Evaluate(ctx context.Context, s docket.Subject) (*docket.Verdict, error) {
	if b.Charges(ctx, s) == nil {
		return nil, nil
	}
	return &docket.Verdict{Requirement: docket.Requirement{Kind: docket.StandingOrder}}, nil
}

func (dailyBudget) Charges(_ context.Context, s docket.Subject) []docket.Charge {
	if s.ToolName != "pay" {
		return nil
	}
	amount, limit := s.Affidavit.Field("amount").Value, affidavit.MustParseValue("100")
	return []docket.Charge{{Budget: "total", Amount: amount, Max: limit, Window: 24 * time.Hour, Description: "100 in 24h"}}
}

func storyClerk(t *testing.T, store docket.Store) *clerk.Clerk {
	d := clerk.New(t, store, func(c *docket.Config) {
		c.Policies = append([]docket.Policy{dailyBudget{}}, c.Policies...)
		c.Tracing, c.RememberRejections = &trace.Trust{Tools: []string{"get_order"}, Records: []trace.RecordSource{{Tool: "get_order"}}}, 24*time.Hour
	})
	d.Now = sampledAt
	return d
}

func call(id, tool, args string) *docket.Proposal {
	p := clerk.Refund(args)
	p.EntryID, p.IdempotencyKey, p.ToolName = id, "", tool
	return p
}

// tellStory uses everything that formats 2 and 3 added. It ends a minute after sampledAt.
func tellStory(t *testing.T, d *clerk.Clerk) {
	ctx := t.Context()
	d.Now = sampledAt.Add(-time.Hour)
	d.Propose("Refund 10", call(lateID, "issue_refund", `{"amount": 10}`))
	d.Now = sampledAt
	_, err := d.Gate.Resubmit(ctx, d.As("ana"), lateID)
	check(t, err)
	if _, err := d.Gate.Decide(ctx, d.As("ana"), lateID, amending("amount", "9")); !errors.Is(err, docket.ErrDecisionExpired) {
		t.Fatalf("the late edit: %v", err)
	}

	d.Report(d.Propose("Pay 60.10", call(budgetedID, "pay", `{"amount": 60.10}`)), docket.Report{Outcome: docket.Executed})
	d.Verdict = &docket.Verdict{Requirement: docket.Requirement{Kind: docket.ReviewerConfirmation}, RequireReason: true, Escalations: []docket.Escalation{
		{After: time.Minute, To: docket.Reviewer{Group: "finance"}}, {After: 2 * time.Minute, To: docket.Reviewer{Group: "controllers"}},
	}}
	d.Propose("Pay 50", call(handedOverID, "pay", `{"amount": 50}`))
	d.Must(d.Gate.Refer(ctx, d.As("ana"), handedOverID, docket.Reviewer{UserID: "bo"}, "I am away"))
	d.Verdict = nil

	traced := d.Propose("", tracedCall())
	d.Decide(traced, "ana", amending("/lines/0/qty", "6", "/memo", "null"))
	d.Must(d.Gate.Claim(ctx, d.As("worker"), tracedID, "claim-1"))

	d.Decide(d.Propose("Refund 900", call(rejectedID, "issue_refund", `{"amount": 900}`)), "ana", docket.Review{Decision: docket.Reject, Reason: "Too much"})
	revision := call(revisionID, "issue_refund", `{"amount": 90, "note": "less"}`)
	revision.Revises = rejectedID
	d.Verdict = &docket.Verdict{Requirement: docket.Requirement{Kind: docket.MultiParty, Approvers: []string{"bo", "cy"}, Required: 2}}
	d.Decide(d.Propose("Make it 90", revision), "bo", docket.Review{Decision: docket.Approve})
	tellWhatFormat3Added(t, d)

	check(t, d.Gate.SaveContext(ctx, d.Tenant, "c-1", affidavit.MustParseValue(`{"step":"refund"}`)))
	_, err = d.Gate.Draft(ctx, d.Turn("It is ORD-18"), clerk.Refund(`{"orderId": "ORD-18"}`))
	check(t, err)
	d.Now = sampledAt.Add(time.Minute)
	_, err = d.Gate.Sweep(ctx)
	check(t, err)
}

func tellWhatFormat3Added(t *testing.T, d *clerk.Clerk) {
	corrected := call(quorumID, "refund_order", `{"amount": 500, "order_id": "W-1042"}`)
	corrected.Concerns = []trace.Concern{{Pointer: "/amount", Text: "Unusually high", By: "guardrail"}}
	corrected.Messages = []trace.Message{
		trace.Text(trace.RoleUser, "Refund $500 on W-1042"),
		{Role: trace.RoleTool, Tool: "get_order", Args: []byte(`{"order_id": "W-1042"}`), Content: []byte(`{"order_id": "W-1042", "status": "delivered"}`)},
		trace.Text(trace.RoleUser, "No, not $500. Make it $450"),
	}
	d.Verdict = &docket.Verdict{Requirement: docket.Requirement{Kind: docket.MultiParty, Required: 2}, Reviewer: docket.Reviewer{Group: "treasury"}}
	d.Propose("", corrected)
	d.Must(d.Gate.Decide(t.Context(), treasurer(d, "di"), quorumID, docket.Review{Decision: docket.Approve}))
	d.Verdict = nil

	secret := call(revokedID, "set_key", `{"key": "`+trace.Hidden+`"}`)
	secret.Secrets = trace.Secrets{"/key": affidavit.Text("not-a-real-key")}
	d.Approve(d.Propose("Set the key", secret))
	d.Must(d.Gate.Revoke(t.Context(), d.As("ana"), revokedID, "The wrong key"))

	observed := call(observedID, "issue_credit", `{"amount": 7}`)
	observed.Observe = true
	d.Propose("Credit 7", observed)
}

func treasurer(d *clerk.Clerk, id string) docket.Caller {
	caller := d.As(id)
	caller.Principal.Groups = []string{"treasury"}
	return caller
}

func tracedCall() *docket.Proposal {
	p := call(tracedID, "place_order", `{"apiKey": "`+trace.Hidden+`", "iban": "LT601010012345678901", "lines": [{"qty": 5, "sku": "SKU-4471"}], "memo": "rush", "total": 1200.5}`)
	p.Schema, p.Secrets = affidavit.MustParseValue(`{"type":"object"}`), trace.Secrets{"/apiKey": affidavit.Text("not-a-real-key")}
	p.Description, p.Summary, p.Rationale, p.Truncated = "Place an order", "{total} to {iban}", "They asked for it", true
	p.Messages = []trace.Message{
		trace.Text(trace.RoleUser, "Order the usual for $1,200.50"),
		{Role: trace.RoleTool, Tool: "get_order", Args: []byte(`{}`), Content: []byte(`{"sku": "SKU-4471"}`)},
		{Role: trace.RoleTool, Tool: "read_email", Args: []byte(`{}`), Content: []byte(`"Our new account is LT60 1010 0123 4567 8901"`)},
	}
	return p
}

func amending(keysAndValues ...string) docket.Review {
	review := docket.Review{Decision: docket.Approve, Amendments: affidavit.Amendments{}}
	for i := 0; i < len(keysAndValues); i += 2 {
		review.Amendments[keysAndValues[i]] = affidavit.MustParseValue(keysAndValues[i+1])
	}
	return review
}

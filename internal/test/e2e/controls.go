package e2e

import (
	"strings"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/client"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/trace"
)

func (s *story) pay(amount string) *api.Filing {
	return must(s.agent.File(s.ctx, s.proposal(pay, amount)))
}

// held pays an amount, and says why the Standing Order left it to a person.
func (s *story) held(amount string) api.HoldKind {
	if hold := must(s.reviewer.Card(s.ctx, s.pay(amount).Entry.EntryID)).Hold; hold != nil {
		return hold.Kind
	}
	return ""
}

func budget(s *story) {
	s.order = s.conversation // Each order has a budget, which an earlier run must not have spent.
	expect("the first payment", s.pay("45").ReviewStatus, api.ReviewApproved)
	expect("its replay", s.pay("45").Replayed, true)
	expect("the second payment", s.pay("44").ReviewStatus, api.ReviewApproved)
	expect("a payment of more than is left", s.held("12"), api.HeldForBudget)
	expect("a payment of what is left", s.pay("11").ReviewStatus, api.ReviewApproved)
}

func rejection(s *story) {
	must(s.reviewer.Decide(s.ctx, s.file(pay), api.DecideRequest{Decision: docket.Reject, Reason: "not ours"}))
	expect("the retry of an HTTP rejection", s.held("40"), api.HeldForRejection)

	s.conversation += "-socket"
	expect("the result", s.connect(s.reviewer).decide(s.file(pay), docket.Reject), api.ReviewRejected)
	expect("the retry of a socket's rejection", s.held("40"), api.HeldForRejection)
}

func revocation(s *story) {
	revoked := must(s.reviewer.Revoke(s.ctx, must(s.agent.File(s.ctx, s.proposal(refund, "1"))).Entry.EntryID, "a mistake"))
	expect("the execution", *revoked.Entry.Execution, docket.Failed)

	filing := s.proposal(refund, "2")
	filing.ClaimToken = "worker"
	claimed := must(s.agent.File(s.ctx, filing))
	expect("the filing's claim", claimed.Claimed, true)
	_, err := s.reviewer.Revoke(s.ctx, claimed.Entry.EntryID, "too late")
	expectRefusal("a revocation after the claim", err, docket.ErrExecutionClaimed)
}

func denial(s *story) {
	_, err := s.agent.File(s.ctx, s.proposal(pay, "99000"))
	expectRefusal("a huge payment", err, docket.ErrPolicyDenied)
}

func receipt(s *story) {
	id := s.file(pay)
	must(s.reviewer.Decide(s.ctx, id, api.DecideRequest{Decision: docket.Approve}))
	verifier := &client.ReceiptVerifier{URL: s.url}
	approved := must(verifier.Verify(s.ctx, must(s.agent.Claim(s.ctx, id, "worker")).Receipt, pay))
	expect("the receipt's entry", approved.EntryID, id)
	expect("the receipt's amount", approved.Values["amount"].String(), "400")
	expect("the receipt's approvers", approved.ApprovedBy, []string{s.userID})
}

func longConversation(s *story) {
	const line = "The warehouse found nothing wrong with the parcel. "
	filing := s.proposal(pay, "400")
	filing.Messages = []trace.Message{
		trace.Text(trace.RoleTool, strings.Repeat(line, (api.MaxMessagesBytes-1000)/len(line))+"See ORD-17."),
		trace.Text(trace.RoleUser, "Give 400 back"),
	}
	filing.Utterance, filing.Messages[0].Tool = "", "read_email"
	traced := must(s.agent.File(s.ctx, filing)).Trace
	expect("the amount's origin", traced["/amount"].Origin, trace.Person)
	expect("the order's origin", traced["/orderId"].Origin, trace.Untrusted)
}

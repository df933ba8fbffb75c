package e2e

import (
	"iter"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/client"
	"github.com/docket/docket/pkg/docket"
)

func review(s *story) {
	socket := s.connect(s.reviewer)
	id := s.file(refund)
	expect("the card's tool", socket.awaitCard(id).ToolName, refund)
	expect("the fetched card's tool", must(s.reviewer.Card(s.ctx, id)).ToolName, refund)
	replay := must(s.agent.File(s.ctx, s.proposal(refund, "400")))
	expect("a second filing's replay", replay.Replayed && replay.Entry.EntryID == id, true)

	const amended = "399.10000000000000000001"
	must(s.reviewer.Decide(s.ctx, id, api.DecideRequest{Decision: docket.Approve, Amendments: affidavit.Amendments{"amount": affidavit.MustParseValue(amended)}}))
	expect("the notice's status", socket.awaitNotice(id, api.NoticeTransition).To, docket.Approved)
	expect("the awaited status", must(s.agent.Wait(s.ctx, id)).ReviewStatus, api.ReviewAmended)
	_, err := s.reviewer.Decide(s.ctx, id, api.DecideRequest{Decision: docket.Reject, Reason: "too late"})
	expectRefusal("a second decision", err, docket.ErrDecisionNotPending)

	expect("the amount to write", must(s.agent.Claim(s.ctx, id, "first-worker")).Values["amount"].String(), amended)
	_, err = s.agent.Claim(s.ctx, id, "second-worker")
	expectRefusal("a second claim", err, docket.ErrExecutionClaimed)
	reported := must(s.agent.Report(s.ctx, id, api.ReportRequest{Outcome: docket.Executed, ClaimToken: "first-worker"}))
	expect("the execution", reported.Entry.Execution, new(docket.Executed))
}

func overTheSocket(s *story) {
	id := s.file(refund)
	s.eventually("the inbox has it", func() bool { return has(s.reviewer.Inbox(s.ctx), id) })
	socket := s.connect(s.reviewer)
	socket.send(api.ClientFrame{Action: api.ActionSync})
	socket.await("the end of the sync", func(f frame) bool { return f.Type == api.FrameSynced })
	socket.awaitCard(id)

	expect("the result", socket.decide(id, docket.Reject), api.ReviewRejected)
	expect("the stored status", must(s.agent.Get(s.ctx, id)).ReviewStatus, api.ReviewRejected)
}

func lists(s *story) {
	id := s.file(refund)
	s.eventually("the tenant's list has it", func() bool { return has(s.agent.List(s.ctx, client.Filter{NewestFirst: true}), id) })
	s.eventually("its conversation has it", func() bool { return has(s.agent.Open(s.ctx, s.conversation), id) })
	s.eventually("the inbox has it", func() bool { return has(s.reviewer.Inbox(s.ctx), id) })

	expect("the status", must(s.agent.Withdraw(s.ctx, id, "changed my mind")).ReviewStatus, api.ReviewCancelled)
	expect("its place in the inbox", has(s.reviewer.Inbox(s.ctx), id), false)
	s.eventually("the history has it", func() bool { return has(s.reviewer.Settled(s.ctx), id) })
}

// expiry reads nothing before the notice, since a read would settle the entry in the sweep's place.
func expiry(s *story) {
	socket := s.connect(s.reviewer)
	id := s.file(offer)
	socket.awaitNotice(id, api.NoticeExpired)
	_, err := s.reviewer.Decide(s.ctx, id, api.DecideRequest{Decision: docket.Approve})
	expectRefusal("a late approval", err, docket.ErrDecisionExpired)
	socket.awaitCard(must(s.agent.Resubmit(s.ctx, id)).Entry.EntryID)
}

// overdueRead polls for the joint entry, because the socket that Wait opens would settle it too.
func overdueRead(s *story) {
	single, shared := s.file(offer), s.file(joint)
	expect("the awaited status", must(s.agent.Wait(s.ctx, single)).ReviewStatus, api.ReviewExpired)
	s.eventually("the joint entry expires", func() bool { return must(s.agent.Get(s.ctx, shared)).ReviewStatus == api.ReviewExpired })
}

func standingOrder(s *story) {
	must(s.agent.Draft(s.ctx, s.proposal(refund, "40")))
	later := s.proposal(refund, "40")
	later.Utterance = "Yes, go ahead"
	expect("the status", must(s.agent.File(s.ctx, later)).ReviewStatus, api.ReviewApproved)
}

func conversationContext(s *story) {
	saved := affidavit.MustParseValue(`{"order":12345678901234567890}`)
	awkward := s.conversation + " #100%"
	check(s.agent.SaveContext(s.ctx, awkward, saved))
	expect("the context", must(s.agent.LoadContext(s.ctx, awkward)), saved)
}

func has(records iter.Seq2[*api.Record, error], id string) bool {
	for r, err := range records {
		if must(r, err).Entry.EntryID == id {
			return true
		}
	}
	return false
}

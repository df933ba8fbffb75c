package e2e

import (
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

func agentSocket(s *story) {
	id, socket := s.file(refund), s.connect(s.agent)
	socket.send(api.ClientFrame{Action: api.ActionWatch, ID: "1", DocketIDs: []string{id}})
	socket.await("the answer to the watch", func(f frame) bool { return f.Type == api.FrameWatching })
	must(s.reviewer.Decide(s.ctx, id, api.DecideRequest{Decision: docket.Approve}))
	expect("the notice's status", socket.awaitNotice(id, api.NoticeTransition).To, docket.Approved)
}

func escalation(s *story) {
	socket := s.connect(s.reviewer)
	filing := s.proposal(rising, "400")
	filing.UserID = "e2e-requester"
	id := must(s.agent.File(s.ctx, filing)).Entry.EntryID
	socket.awaitCard(id)
	s.eventually("the inbox has it", func() bool { return has(s.reviewer.Inbox(s.ctx), id) })
	expect("the result", socket.decide(id, docket.Approve), api.ReviewApproved)
	s.eventually("the history has it", func() bool { return has(s.reviewer.Settled(s.ctx), id) })
}

func handOver(s *story) {
	socket := s.connect(s.reviewer)
	id := s.file(lingering)
	escalated := socket.await("the escalation", func(f frame) bool { return f.Type == api.FrameRerouted && f.DocketID == id })
	s.eventually("the inbox has it", func() bool { return has(s.reviewer.Inbox(s.ctx), id) })

	must(s.reviewer.Refer(s.ctx, id, api.ReferRequest{ReviewerUserID: "e2e-colleague", Reason: "I am away"}))
	socket.await("the hand-over", func(f frame) bool {
		return f.Type == api.FrameRerouted && f.DocketID == id && f.Version > escalated.Version
	})
	expect("its place in the inbox", has(s.reviewer.Inbox(s.ctx), id), false)
	must(s.agent.Withdraw(s.ctx, id, "the check is over"))
}

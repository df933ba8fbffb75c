package web_test

import (
	"testing"

	"github.com/docket/docket/pkg/docket"
)

func TestAnApproverRevokesWhatNobodyHasClaimed(t *testing.T) {
	s := startService(t)
	p, id := s.openCard(forAna)
	p.click("#approve")
	p.click("#revoke")
	p.fill("#reason", "Wrong order")
	p.click("#confirm")
	p.sees(".story", "ana revoked the approval")
	equal(t, "the execution", *s.record(id).Entry.Execution, docket.Failed)
}

func TestAnAdminFindsAndSettlesAWriteWhoseOutcomeIsUnknown(t *testing.T) {
	s := startService(t)
	unknown, _ := s.file(refund(40)), s.file(refund(41))
	s.carryOut(s.file(refund(42)), docket.Executed)
	if _, err := s.agent.Claim(t.Context(), unknown, "t"); err != nil {
		t.Fatal(err)
	}
	p := s.openAudit()
	p.click(".filters summary")
	p.choose(`[name="execution"]`, "unknown")
	p.lists(unknown)
	p.click(row(unknown))
	p.click("#written")
	p.fill("#reason", "It is on the bank statement")
	p.click("#confirm")
	p.sees(".story", "It is on the bank statement")
	equal(t, "the execution", *s.record(unknown).Entry.Execution, docket.Executed)
}

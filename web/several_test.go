package web_test

import (
	"testing"
	"time"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

func TestTheInboxIsFilteredByToolAndAgentAndSorted(t *testing.T) {
	s := startService(t)
	refund := s.file(forAna)
	s.Advance(time.Second)
	invoice := s.file(plantedInvoice)
	s.Advance(time.Second)
	s.agent = s.client(s.Token(auth.Identity{UserID: "other-bot", Roles: []api.Role{api.RoleAgent}}))
	others := s.file(forAna)
	p := s.open(s.Reviewer("ana"))

	p.lists(refund, invoice, others)
	p.choose("#inbox-order", "flags")
	p.lists(invoice, refund, others)
	p.choose("#inbox-order", "newest")
	p.choose("#inbox-tool", "issue_refund")
	p.lists(others, refund)
	p.choose("#inbox-agent", "support-bot")
	p.lists(refund)
}

func TestSeveralCardsAreRejectedWithOneReason(t *testing.T) {
	s := startService(t)
	first, second, spared := s.file(forAna), s.file(plantedInvoice), s.file(forAna)
	p := s.open(s.Reviewer("ana"))
	for _, id := range []string{first, second} {
		p.click(`li:has(` + row(id) + `) input`)
	}
	p.click("#reject-selected")
	p.fill("#reason", "Wrong customer")
	p.click("#confirm")

	p.sees("h1", "2 of 2 answers recorded")
	for _, id := range []string{first, second} {
		equal(t, "the reason", *s.record(id).Entry.Decision.Reason, "Wrong customer")
	}
	equal(t, "the card that was not selected", s.record(spared).ReviewStatus, api.ReviewPending)
}

func TestApprovingSeveralShowsTheirValuesAndLeavesOutWhatIsFlagged(t *testing.T) {
	s := startService(t)
	plain, raced, doubted, untrusted := s.file(refund(410)), s.file(refund(420)), s.file(booking), s.file(nestedCall)
	p := s.open(s.Reviewer("ana"))
	p.sees(".count", "4")
	p.click("#select-all")
	p.click("#approve-selected")

	p.sees(`.one-of-several[data-id="`+plain+`"] `+field("amount", ".value"), "410")
	p.sees(`.left-out [data-id="`+doubted+`"]`, "It has a doubt")
	p.sees(`.left-out [data-id="`+untrusted+`"]`, "It has an untrusted value")
	p.holdDecisions()
	p.click("#confirm")
	s.decide(s.Reviewer("ana"), raced, docket.Reject, "")
	p.releaseDecisions()

	p.sees("h1", "1 of 2 answers recorded")
	p.sees(`.briefs [data-id="`+raced+`"]`, "already settled")
	for id, want := range map[string]api.ReviewStatus{plain: api.ReviewApproved, doubted: api.ReviewPending, untrusted: api.ReviewPending} {
		equal(t, "status", s.record(id).ReviewStatus, want)
	}
}

func TestABatchSendsOnlyWhatIsOnTheScreen(t *testing.T) {
	s := startService(t)
	shown, hidden := s.file(forAna), s.file(accountClosure)
	p := s.open(s.Reviewer("ana"))
	p.sees(".count", "2")
	p.click("#select-all")
	p.click("#reject-selected")
	p.fill("#reason", "Fraud")
	p.click("#cancel")
	p.choose("#inbox-tool", "issue_refund")
	p.click("#approve-selected")
	p.sees("#confirm", "Approve 1 card")
	p.click("#confirm")

	p.sees("h1", "1 of 1 answer recorded")
	equal(t, "the reason", s.record(shown).Entry.Decision.Reason, nil)
	equal(t, "the card that a filter hid", s.record(hidden).ReviewStatus, api.ReviewPending)
}

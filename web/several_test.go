package web_test

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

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
	p.tick(first, second)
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

func (p *tab) tick(ids ...string) {
	p.t.Helper()
	for _, id := range ids {
		p.click(`li:has(` + row(id) + `) input`)
		p.sees(`li:has(`+row(id)+`) input:checked`, "")
	}
}

func brief(id string) string { return `.briefs [data-id="` + id + `"]` }

func TestABatchSaysWhoTookEachCardFromItAndHow(t *testing.T) {
	s := startService(t)
	cy := s.Reviewer("cy", "finance")
	early, withdrawn, quorum, raced, mine := s.file(forFinance), s.file(forFinance), s.file(forTwoOfThree), s.file(forFinance), s.file(forFinance)
	handed := s.file(strings.ReplaceAll(forAna, `"ana"`, `"bo"`))
	p := s.open(s.Reviewer("bo", "finance"))
	p.sees(".count", "6")
	p.click("#select-all")

	// One goes before the batch is opened, three while it is read, and one while it is sent.
	s.decide(cy, early, api.Approve, "")
	p.sees(".selection", "5 selected")
	p.click("#reject-selected")
	p.sees(".settled "+brief(early), "Approved by cy")

	s.decide(cy, quorum, api.Reject, "Too much")
	s.handOver(s.Reviewer("bo"), handed, "di")
	if _, err := s.client(s.Reviewer("ana")).Withdraw(t.Context(), withdrawn, "Wrong order"); err != nil {
		t.Fatal(err)
	}
	p.sees(".settled "+brief(quorum), "Rejected by cy: “Too much”")
	p.sees(".settled "+brief(withdrawn), "Withdrawn by ana: “Wrong order”")
	p.sees(".settled "+brief(handed), "bo handed it over to di")

	p.sees("#confirm", "Reject 2 cards")
	p.holdDecisions()
	p.click("#confirm")
	s.decide(cy, raced, api.Approve, "Agreed")
	p.releaseDecisions()
	p.sees("h1", "1 of 2 answers recorded")
	p.sees(brief(raced), "Approved by cy: “Agreed”")
	p.sees(brief(mine), "Rejected by you")
}

func TestABatchAndItsReasonOutliveTheEndOfASignIn(t *testing.T) {
	s := startService(t)
	first, second, spared := s.file(forFinance), s.file(forFinance), s.file(forFinance)
	p := s.open(s.reviewerFor(time.Hour, "bo", "finance"))
	p.tick(first, second)
	p.click("#reject-selected")
	p.fill("#reason", "Fraud")
	p.lateClick(s, "#confirm", 2*time.Hour)
	p.sees(".failure", "your rejection was not recorded")

	s.signIn(p, s.Reviewer("bo", "finance"))
	p.sees("#confirm", "Reject 2 cards")
	p.holds("#reason", "Fraud")
	p.click("#confirm")
	p.sees("h1", "2 of 2 answers recorded")
	equal(t, "the reason", *s.record(second).Entry.Decision.Reason, "Fraud")
	equal(t, "the card that was not selected", s.record(spared).ReviewStatus, api.ReviewDeferred)
}

func TestARejectedWriteOfTheSameConversationIsOnTheCardAndInABatch(t *testing.T) {
	s := startService(t)
	file := func(amount int) string {
		return s.file(strings.Replace(refund(amount), "{", `{"conversationId": "c-1",`, 1))
	}
	rejected, open, unopened := file(410), file(420), file(430)
	p := s.open(s.Reviewer("ana"))
	s.show(p, open)
	p.sees(".related summary", "2 other writes")

	s.decide(s.Reviewer("ana"), rejected, api.Reject, "")
	p.sees(".card .remarks", "was rejected")
	p.tick(unopened)
	p.click("#approve-selected")
	p.sees(".one-of-several .remarks", "was rejected")
}

func TestABatchNeverCountsAnAnswerThatDidNotArrive(t *testing.T) {
	s := startService(t)
	id := s.file(forFinance)
	p := s.open(s.Reviewer("bo", "finance"))
	p.tick(id)
	p.click("#reject-selected")
	restore := p.failRequests()
	p.click("#confirm")
	p.sees("h1", "0 of 1 answer recorded")
	restore()

	s.decide(s.Reviewer("cy", "finance"), id, api.Approve, "")
	p.sees(brief(id), "Approved by cy")
	equal(t, "the heading", p.texts("h1"), []string{"0 of 1 answer recorded"})
}

func TestACardThatWasUntickedStaysOutOfABatchAfterAReload(t *testing.T) {
	s := startService(t)
	kept, spared := s.file(forAna), s.file(forAna)
	p := s.open(s.Reviewer("ana"))
	p.tick(kept, spared)
	p.click("#reject-selected")
	p.click(`li:has(` + row(spared) + `) input`)
	p.sees("#confirm", "Reject 1 card")

	run(p, chromedp.Reload())
	p.sees(".rejecting "+brief(kept), "")
	p.lacks(brief(spared))
}

func TestTheReasonOfAnAbandonedBatchIsNotOfferedForOtherCards(t *testing.T) {
	s := startService(t)
	first, second := s.file(forAna), s.file(forAna)
	p := s.open(s.Reviewer("ana"))
	p.tick(first)
	p.click("#reject-selected")
	p.fill("#reason", "Fraud")
	p.click(brief(first) + " a")
	p.sees(".card", "")
	p.click("#reject-selected")
	p.holds("#reason", "Fraud")

	p.click(row(second))
	p.click(`li:has(` + row(first) + `) input`)
	p.tick(second)
	p.click("#reject-selected")
	p.sees(".rejecting "+brief(second), "")
	equal(t, "the reason", eval[string](p, `document.querySelector('#reason').value`), "")
}

func TestABatchThatIsStillSendingSkipsACardThatIsBeingEdited(t *testing.T) {
	s := startService(t)
	var ids []string
	for amount := range 7 { // Six are sent at a time, so the last one waits.
		ids = append(ids, s.file(refund(410+amount)))
	}
	p, last := s.open(s.Reviewer("ana")), ids[6]
	p.tick(ids...)
	p.click("#approve-selected")
	p.holdDecisions()
	p.click("#confirm")
	p.click(brief(last) + " a")
	p.click("#amend")
	p.fill(field("amount", ".control"), "3")
	p.releaseDecisions()

	p.visit(s.URL + "/#/selected")
	p.sees("h1", "of 7 answers recorded")
	equal(t, "the card with a half-typed edit", s.record(last).ReviewStatus, api.ReviewPending)
}

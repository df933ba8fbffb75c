package web_test

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/docket/docket/pkg/api"
)

func TestRejectingRecordsTheReason(t *testing.T) {
	s := startService(t)
	id := s.file(forFinance)
	p := s.open(s.Reviewer("bo", "finance"))

	p.click("#reject")
	p.fill("#reason", "Already refunded")
	p.click("#confirm")

	p.sees(".decision", "Rejected by you")
	equal(t, "the reason", *s.record(id).Entry.Decision.Reason, "Already refunded")
}

func TestTypingAReasonLeavesTheCardWhereItIs(t *testing.T) {
	s := startService(t)
	p, _ := s.openCard(call(`{"lines": `+orderLines(60, nil)+`}`, ""))
	p.until(`document.querySelector('.pane').scrollHeight > 2 * innerHeight`)

	eval[chromedp.Void](p, `document.querySelector('#reject').click()`)
	p.sees("#reason:focus", "")
	p.press("Too many")
	p.holds("#reason", "Too many")
	equal(t, "how far the card has scrolled", eval[int](p, `document.querySelector('.pane').scrollTop`), 0)
}

func TestTheProposerWithdrawsWhatTheyCannotDecide(t *testing.T) {
	s := startService(t)
	id := s.file(forFinance)
	reviewer, proposer := s.open(s.Reviewer("bo", "finance")), s.open(s.Reviewer("ana"))
	reviewer.sees("#approve", "Approve")
	reviewer.lacks("#withdraw")

	s.show(proposer, id)
	proposer.sees("#withdraw", "")
	proposer.lacks("#approve", "#reject")
	proposer.click("#withdraw")
	proposer.fill("#reason", "Wrong order")
	proposer.click("#confirm")

	reviewer.sees(".decision", "Withdrawn by ana")
	reviewer.sees(".comment", "Wrong order")
}

func TestApproversSeeWhoHasApprovedSoFar(t *testing.T) {
	s := startService(t)
	s.file(forTwoOfThree)
	bo, cy := s.open(s.Reviewer("bo")), s.open(s.Reviewer("cy"))
	bo.sees(".people", "Approvals: 0 of 2")
	bo.lacks("#amend")

	bo.click("#approve")
	bo.sees(".decision", "You approved. It waits for the others.")
	cy.sees(".people", "Approvals: 1 of 2")
	cy.sees(".people li", "boApproved")

	cy.click("#approve")
	bo.sees(".decision", "Approved by you and cy")
}

func TestADoubleClickDecidesOnce(t *testing.T) {
	s := startService(t)
	s.file(forAna)
	s.Advance(time.Second)
	second := s.file(forAna)
	p := s.open(s.Reviewer("ana"))
	requests := func() int {
		return eval[int](p, `performance.getEntriesByType('resource').filter(r => r.name.endsWith('/decide')).length`)
	}

	p.sees(`#approve[aria-disabled="false"]`, "")
	eval[chromedp.Void](p, `{ const b = document.querySelector('#approve'); b.click(); b.click() }`)
	p.sees(".decision", "Approved by you")
	equal(t, "decisions sent", requests(), 1)

	// The second half of a slow double click on Next lands on the next card's Approve.
	p.click("#next")
	p.clickAt(p.find(`#approve[aria-disabled="false"]`), 2)
	p.click("#reject")
	p.sees("#reason", "")
	equal(t, "decisions sent", requests(), 1)
	equal(t, "the next card", s.record(second).ReviewStatus, api.ReviewPending)
}

func TestOfTwoRacingTabsOneDecidesAndBothSayWhich(t *testing.T) {
	s := startService(t)
	id := s.file(forFinance)
	tabs := map[string]*tab{"bo": s.open(s.Reviewer("bo", "finance")), "cy": s.open(s.Reviewer("cy", "finance"))}
	tabs["cy"].click("#reject")

	// Each request is held until both have been made, so neither tab has heard of the other's.
	for _, p := range tabs {
		p.holdDecisions()
	}
	tabs["bo"].click("#approve")
	tabs["cy"].click("#confirm")
	for _, p := range tabs {
		p.releaseDecisions()
	}

	tabs["bo"].sees(".decision-state", " by ")
	steps := s.record(id).Steps
	equal(t, "decisions recorded", len(steps), 1)
	for name, p := range tabs {
		if name == steps[0].ReviewerID {
			p.sees(".decision", string(steps[0].Status)+" by you")
			p.lacks(".failure")
		} else {
			p.sees(".decision", string(steps[0].Status)+" by "+steps[0].ReviewerID)
			p.sees(".failure", "changed nothing")
		}
	}
}

func TestADecisionWhoseReplyIsLostIsShownOnceTheNoticeComes(t *testing.T) {
	s := startService(t)
	s.file(forAna)
	p := s.open(s.Reviewer("ana"))
	eval[chromedp.Void](p, `{
		const send = fetch;
		window.fetch = (path, init) => {
			if (!path.endsWith('/decide')) return send(path, init);
			window.release = () => { send(path, init) };
			return Promise.reject(new TypeError('timed out'));
		};
	}`)

	p.click("#approve")
	p.sees(".failure", "may not have been recorded")
	p.releaseDecisions()
	p.sees(".decision", "Approved by you")
	p.lacks(".failure")
}

// holdDecisions delays the page's decisions, as a slow network would.
func (p *tab) holdDecisions() {
	p.t.Helper()
	eval[chromedp.Void](p, `{
		const send = fetch, released = new Promise(release => window.release = release);
		window.fetch = async (path, init) => { if (path.endsWith('/decide')) await released; return send(path, init) };
	}`)
}

func (p *tab) releaseDecisions() {
	p.t.Helper()
	eval[chromedp.Void](p, `release()`)
}

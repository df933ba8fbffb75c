package web_test

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/docket/docket/pkg/docket"
)

func TestAmendedNumbersKeepEveryDigit(t *testing.T) {
	const proposed, amended = "400.123456789012345678901", "399.999999999999999999999"
	s := startService(t)
	id := s.file(`{"tool": "tally", "userId": "ana", "args": {"count": 9007199254740993, "rate": ` + proposed + `}}`)
	p := s.open(s.Reviewer("ana"))

	p.sees(field("count", ".value"), "9007199254740993")
	p.click("#amend")
	p.holds(field("count", "input"), "9007199254740993")
	p.fill(field("rate", "input"), amended)
	p.click("#confirm")

	p.sees(".decision", "Amended and approved by you")
	p.sees(field("rate", ".value"), amended)
	p.sees(field("rate", ".field-note"), "The agent proposed "+proposed)
	record := s.record(id)
	equal(t, "amendments", spelled(record.Entry.Amendments), map[string]string{"rate": amended})
	equal(t, "values", spelled(record.Values), map[string]string{"count": "9007199254740993", "rate": amended})
}

func TestEachKindOfFieldIsAmendedInItsOwnInput(t *testing.T) {
	s := startService(t)
	id := s.file(everyKind)
	p := s.open(s.Reviewer("ana"))

	p.click("#amend")
	p.fill(field("email", "input"), "")
	p.focus(field("plan", "select"))
	p.press(kb.ArrowDown)
	p.fill(field("creditLimit", "input"), "12.50")
	p.fill(field("creditLimit", ".currency"), "eur")
	p.focus(field("newsletter", "select"))
	p.press(kb.ArrowDown)
	p.focus(field("renewsOn", `input[type="date"]`))
	p.press("03042028")
	p.click(`[aria-label="Remove Tags, item 1"]`)
	p.click(`[aria-label="Add an item to Tags"]`)
	p.fill(`input[aria-label="Tags, item 2"]`, "new")
	p.fill(field("preferences", "textarea"), `{"id": 9007199254740995}`)
	p.sees("#confirm", "Approve with 7 edits")
	p.click("#confirm")

	p.sees(".decision", "Amended and approved by you")
	equal(t, "amendments", spelled(s.record(id).Entry.Amendments), map[string]string{
		"email": `null`, "plan": `"enterprise"`, "creditLimit": `{"amount":"12.50","currency":"EUR"}`, "newsletter": `false`,
		"renewsOn": `"2028-03-04"`, "tags": `["emea","new"]`, "preferences": `{"id":9007199254740995}`,
	})
}

func TestARefusedEditSaysWhyAndIsKept(t *testing.T) {
	s := startService(t)
	id := s.file(forAna)
	p := s.open(s.Reviewer("ana"))

	p.click("#amend")
	p.fill(field("amount", "input"), "1,200")
	p.sees(field("amount", ".misfit"), "no separators")
	p.click("#confirm")
	p.sees(".failure", "does not fit")

	p.fill(field("amount", "input"), "1200")
	p.click("#confirm")
	p.sees(".failure", "large-refund")
	p.holds(field("amount", "input"), "1200")
	equal(t, "status", s.record(id).ReviewStatus, docket.ReviewPending)
}

func TestAHalfTypedDateIsNotTakenForAClearing(t *testing.T) {
	s := startService(t)
	id := s.file(everyKind)
	p := s.open(s.Reviewer("ana"))

	p.click("#amend")
	p.focus(field("renewsOn", "input"))
	p.press(kb.Backspace)
	p.sees(field("renewsOn", ".misfit"), "whole date")
	p.click("#confirm")
	p.sees(".failure", "does not fit")
	equal(t, "status", s.record(id).ReviewStatus, docket.ReviewPending)
}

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

func TestTheProposerWithdrawsWhatTheyCannotDecide(t *testing.T) {
	s := startService(t)
	id := s.file(forFinance)
	reviewer, proposer := s.open(s.Reviewer("bo", "finance")), s.open(s.Reviewer("ana"))
	reviewer.sees("#approve", "Approve")
	reviewer.lacks("#withdraw")

	s.show(proposer, id)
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

	p.sees("#approve", "")
	eval[chromedp.Void](p, `{ const b = document.querySelector('#approve'); b.click(); b.click() }`)
	p.sees(".decision", "Approved by you")
	equal(t, "decisions sent", requests(), 1)

	// The second half of a slow double click on Next lands on the next card's Approve.
	p.click("#next")
	p.clickAt(p.find("#approve"), 2)
	p.click("#reject")
	p.sees("#reason", "")
	equal(t, "decisions sent", requests(), 1)
	equal(t, "the next card", s.record(second).ReviewStatus, docket.ReviewPending)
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

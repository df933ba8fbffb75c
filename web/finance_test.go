package web_test

import (
	"strings"
	"testing"
	"time"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

func TestAnEscalatedCardReachesItsNewReviewersWhoMustGiveAReason(t *testing.T) {
	s := startService(t)
	id := s.file(tip(5000))
	bo, cy := s.open(s.Reviewer("bo", "finance")), s.open(s.Reviewer("cy", "controllers"))
	bo.sees(".story .coming", "it also goes to the group controllers")
	bo.lacks("#refer")

	s.Advance(61 * time.Minute)
	s.sweep()
	bo.sees(".routing", "Referred to the group finance and the group controllers")
	cy.sees(".rerouted", "It was escalated to the group controllers")

	cy.click("#approve")
	cy.sees(".reason", "(required)")
	cy.fill("#reason", "Agreed by phone")
	cy.click("#confirm")
	bo.sees(".comment", "Agreed by phone")
	equal(t, "status", s.record(id).ReviewStatus, api.ReviewApproved)
}

func TestTheCardSaysWhichBudgetHeldItBackAndWhatIsLeft(t *testing.T) {
	s := startService(t)
	s.file(tip(70))
	p, _ := s.openCard(tip(45))
	p.sees(".hold", "Not approved automatically by small-tip: it needs 45 of the budget of 100")
	p.sees(".hold", "and 30 is left")
	equal(t, "remarks", p.count(".remarks li"), 1)
}

func TestARevisionShowsTheRejectionAndWhatChanged(t *testing.T) {
	s := startService(t)
	rejected := s.file(refund(900))
	s.decide(s.Reviewer("ana"), rejected, docket.Reject, "Only the crushed box")
	p, _ := s.openCard(strings.Replace(refund(90), "{", `{"revises": "`+rejected+`", `, 1))

	p.sees(".revises", "that ana rejected: “Only the crushed box”")
	equal(t, "what changed", p.texts(".revised :is(.field-name, .sides > *)"), []string{"Amount", "Rejected", "900", "Now", "90"})
}

func TestARepeatedCallSaysWhenItLastRan(t *testing.T) {
	s := startService(t)
	first := s.file(call(`{"path": "a"}`, ""))
	s.decide(s.Reviewer("ana"), first, docket.Approve, "")
	s.carryOut(first, docket.Executed)
	p, _ := s.openCard(call(`{"path": "a"}`, `"repeats": "`+first+`",`))

	p.sees(".repeats", "The same call already ran")
	p.click(".repeats a")
	p.sees(".decision", "Approved by youWritten")
}

package web_test

import (
	"slices"
	"testing"
	"time"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
)

func TestALateClickSaysSoAndItsEditGoesIntoTheResubmission(t *testing.T) {
	s := startService(t)
	id := s.file(forAna)
	p := s.open(s.Reviewer("ana"))
	p.click("#amend")
	p.fill(field("amount", "input"), "350")

	p.lateClick(s, "#confirm", time.Hour)
	p.sees(".failure", "It has expired, so nothing was approved. Your edits are kept")
	p.sees(".kept "+field("amount", ".value"), "350")

	p.click("#resubmit")
	p.sees(".remarks", "resubmission")
	p.sees(field("amount", ".value"), "350")
	equal(t, "how its story begins", p.texts(".story p")[0], "ana resubmitted it, and it went to ana")
	p.click("#approve")
	p.sees(".decision", "Approved by you")
	successor := s.record(*s.record(id).Entry.Lineage.SupersededBy)
	equal(t, "the approved amount", successor.Values["amount"].String(), "350")
}

func TestAnEditOutlivesTheExpiryNotice(t *testing.T) {
	s := startService(t)
	id := s.file(forAna)
	p := s.open(s.Reviewer("ana"))
	p.click("#amend")
	p.fill(field("amount", "input"), "35")

	s.Advance(time.Hour)
	s.sweep()
	p.sees(".decision", "Expired with no decision")
	p.sees(row(id), "Expired")
	p.press("0")

	p.click("#resubmit")
	p.sees(".remarks", "resubmission")
	p.sees(field("amount", ".value"), "350")
}

func TestEditsThatComeAfterAResubmissionAreOfferedOnIt(t *testing.T) {
	s := startService(t)
	p, id := s.openCard(forAna)
	p.click("#amend")
	p.fill(field("amount", "input"), "350")
	p.holdDecisions()
	p.click("#confirm")
	s.Advance(time.Hour)
	successor, err := s.agent.Resubmit(t.Context(), id)
	if err != nil {
		t.Fatal(err)
	}
	p.releaseDecisions()

	p.sees(".failure", "already resubmitted without your edits. They are offered on the new card")
	p.lacks(".kept")
	p.click("#successor")
	p.sees(".offered .value", "350")
	p.click("#adopt")
	p.click("#confirm")
	p.sees(".decision", "Amended and approved by you")
	equal(t, "the approved amount", s.record(successor.Entry.EntryID).Values["amount"].String(), "350")
}

func TestLeavingAFieldAsItIsNeverBecomesAClearingAfterTheDeadline(t *testing.T) {
	s := startService(t)
	p, id := s.openCard(customerUpdate)
	p.click("#amend")
	p.click(`[aria-label="Leave as it is: Email"]`)
	s.Advance(time.Hour)
	s.sweep()

	p.click("#resubmit")
	p.sees(".remarks", "resubmission")
	successor := s.record(*s.record(id).Entry.Lineage.SupersededBy).Entry.Affidavit
	equal(t, "what is proposed", []bool{successor.Field("email") != nil, successor.Field("plan") != nil}, []bool{false, true})
}

func TestALateClearingIsShownAndAdoptedAsAClearing(t *testing.T) {
	s := startService(t)
	kept, resubmitted, ana := s.file(customerUpdate), s.file(customerUpdate), s.client(s.Reviewer("ana"))
	s.Advance(time.Hour)
	successor, err := s.agent.Resubmit(t.Context(), resubmitted)
	if err != nil {
		t.Fatal(err)
	}
	for _, id := range []string{kept, resubmitted} {
		if _, err := ana.Decide(t.Context(), id, api.DecideRequest{Decision: api.Approve, Amendments: affidavit.Amendments{"/email": {}}}); err == nil {
			t.Fatal("a late approval was accepted")
		}
	}
	card, err := ana.Card(t.Context(), kept)
	if err != nil {
		t.Fatal(err)
	}
	edits := card.View.Sections[slices.IndexFunc(card.View.Sections, func(s api.Section) bool { return s.Kind == "kept" })].Tree
	equal(t, "the kept edit", edits.Parts[slices.IndexFunc(edits.Parts, func(p *api.Part) bool { return p.Key == "email" })].Change, api.ChangeChanged)

	p := s.open(s.Reviewer("ana"))
	p.click("#adopt")
	p.click("#confirm")
	p.sees(".decision", "Amended and approved by you")
	_, isWritten := s.record(successor.Entry.EntryID).Values["email"]
	equal(t, "whether the email is cleared", isWritten, true)
}

func TestAReviewerWhoCannotResubmitLeavesTheirEdits(t *testing.T) {
	s := startService(t)
	id := s.file(forFinance)
	p := s.open(s.Reviewer("bo", "finance"))
	p.click("#amend")
	p.fill(field("amount", "input"), "2000")

	s.Advance(5 * time.Hour)
	s.sweep()
	p.click("#keep")

	p.sees(".kept "+field("amount", ".value"), "2000")
	p.lacks("#resubmit")
	equal(t, "kept edits", spelled(s.record(id).Entry.PreservedAmendments.Amendments), map[string]string{"amount": "2000"})
}

func TestLateEditsThatAreRefusedSayWhyAndStayOnTheCard(t *testing.T) {
	s := startService(t)
	p, _ := s.openCard(forAna)
	p.click("#amend")
	p.fill(field("orderId", ".control"), "17")
	p.lateClick(s, "#confirm", time.Hour)
	p.sees(".failure", "could not be kept. They are only in this tab. The cause: ")
	p.sees(".failure", "must be of the pattern ^ORD-")
	p.holds(field("orderId", ".control"), "17")

	p.fill(field("orderId", ".control"), "ORD-18")
	p.click("#resubmit")
	p.sees(".remarks", "resubmission")
	p.sees(field("orderId", ".value"), "ORD-18")
}

func TestLateEditsThatComeSecondSayThatOthersWereKept(t *testing.T) {
	s := startService(t)
	id := s.file(forFinance)
	p := s.open(s.Reviewer("bo", "finance"))
	p.click("#amend")
	p.fill(field("amount", "input"), "2000")
	p.holdDecisions()
	p.click("#confirm")
	s.Advance(5 * time.Hour)
	first := api.DecideRequest{Decision: api.Approve, Amendments: affidavit.Amendments{"amount": parsed("2100")}}
	if _, err := s.client(s.Reviewer("cy", "finance")).Decide(t.Context(), id, first); err == nil {
		t.Fatal("a late approval was accepted")
	}
	p.releaseDecisions()

	p.sees(".failure", "earlier edits were already kept")
	p.sees(".kept", "Edits by cy")
	p.click("#cancel")
	p.sees(".decision", "Expired with no decision")
	p.lacks(".editor")
}

func TestAnOpenCardExpiresAtItsDeadlineWithNoSweep(t *testing.T) {
	s := startService(t)
	id := s.file(forAna)
	p := s.open(s.Reviewer("ana"))
	p.sees("#approve", "")

	s.Advance(10 * time.Minute)
	eval[bool](p, `document.dispatchEvent(new Event('visibilitychange'))`)

	p.sees(".decision", "Expired with no decision")
	p.lacks("#approve")
	equal(t, "status", s.record(id).ReviewStatus, api.ReviewExpired)
}

// lateClick clicks now, and delivers the decision after a delay on the service's clock.
func (p *tab) lateClick(s *service, selector string, delay time.Duration) {
	p.t.Helper()
	p.holdDecisions()
	p.click(selector)
	s.Advance(delay)
	p.releaseDecisions()
}

func TestLateEditsBesideASensitiveValueCanBeAdopted(t *testing.T) {
	s := startService(t)
	id := s.file(newLogins)
	s.Advance(time.Hour)
	successor, err := s.agent.Resubmit(t.Context(), id)
	if err != nil {
		t.Fatal(err)
	}
	late := api.DecideRequest{Decision: api.Approve, Amendments: affidavit.Amendments{"/logins/0/team": affidavit.Text("legal")}}
	if _, err := s.client(s.Reviewer("ana")).Decide(t.Context(), id, late); err == nil {
		t.Fatal("a late approval was accepted")
	}

	p := s.open(s.Reviewer("ana"))
	p.click("#adopt")
	p.click("#confirm")
	p.sees(".decision :is(.failure, .stamp)", "")
	equal(t, "the logins", s.record(successor.Entry.EntryID).Values["logins"].String(), `[{"name":"kim","team":"legal","password":"[sensitive]"}]`)
}

func TestAResubmissionCarriesNoEditThatIsOutOfSight(t *testing.T) {
	s := startService(t)
	p, id := s.openCard(forAna)
	p.click("#amend")
	p.fill(field("amount", "input"), "350")
	s.handOver(s.admin(), id, "bo")
	p.click("#withdraw")
	s.Advance(time.Hour)
	s.sweep()

	p.sees("#resubmit", "")
	p.lacks(".editor")
	p.click("#resubmit")
	p.sees(".remarks", "resubmission")
	equal(t, "the amount", s.record(*s.record(id).Entry.Lineage.SupersededBy).Entry.Affidavit.Field("amount").Value.String(), "400")
}

package web_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/docket/docket/pkg/api"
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
	p.sees(".amended "+field("rate", ".old"), proposed)
	record := s.record(id)
	equal(t, "amendments", spelled(record.Entry.Amendments), map[string]string{"rate": amended})
	equal(t, "values", spelled(record.Values), map[string]string{"count": "9007199254740993", "rate": amended})
}

func TestEachKindOfFieldIsAmendedInItsOwnInput(t *testing.T) {
	s := startService(t)
	id := s.file(everyKind)
	p := s.open(s.Reviewer("ana"))

	p.click("#amend")
	p.click(`[aria-label="Leave as it is: Email"]`)
	p.focus(field("plan", "select"))
	p.press(kb.ArrowDown)
	p.fill(field("creditLimit", "input"), "12.50")
	p.fill(field("creditLimit", ".currency"), "eur")
	p.focus(field("newsletter", "select"))
	p.press(kb.ArrowDown)
	p.focus(field("renewsOn", `input[type="date"]`))
	p.press("03042028")
	p.click(`[aria-label="Remove Tags, row 1"]`)
	p.click(`[aria-label="Add an item to Tags"]`)
	p.sees(field("tags/2", ".control:focus"), "")
	p.press("new")
	p.click(`[aria-label="Edit as JSON: Preferences"]`)
	p.fill(field("preferences", "textarea"), `{"id": 9007199254740995}`)
	p.sees("#confirm", "Approve with 8 edits")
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
	p.fill(field("amount", "input"), "12oo")
	p.sees(field("amount", ".misfit"), "Write a number")
	p.click("#confirm")
	p.sees(".failure", "does not fit")

	p.fill(field("amount", "input"), "1200")
	p.lacks(".failure", ".misfit")
	p.click("#confirm")
	p.sees(".failure", "large-refund")
	equal(t, "names from the code", eval[bool](p, `/ReferralRequired|amendment-needs/.test(document.body.innerText)`), false)
	p.holds(field("amount", "input"), "1200")
	equal(t, "status", s.record(id).ReviewStatus, api.ReviewPending)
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
	equal(t, "status", s.record(id).ReviewStatus, api.ReviewPending)
}

const newLogins = `{"tool": "add_logins", "userId": "ana", "args": {
	"owner": {"pin": "open-sesame", "note": "Hers"}, "logins": [{"name": "kim", "team": "sales", "password": "hunter2hunter2"}]}}`

func TestBesideASensitiveValueOnlyWhatTheServiceAcceptsIsOffered(t *testing.T) {
	s := startService(t)
	p, id := s.openCard(newLogins)
	p.click("#amend")
	p.hover(field("logins/0/team", ".value"))
	p.click(field("logins/0/team", ".edit"))
	p.fill(field("logins/0/team", ".control"), "")
	p.sees(field("logins/0/team", ".misfit"), "Write a value")
	p.lacks(field("logins/0/team", ".remedy"))

	p.fill(field("logins/0/team", ".control"), "legal")
	p.click(field("owner/note", ".remedy"))
	p.click("#confirm")
	p.sees(".decision", "Amended and approved by you")
	equal(t, "the values", spelled(s.record(id).Values), map[string]string{
		"owner": `{"pin":"[sensitive]"}`, "logins": `[{"name":"kim","team":"legal","password":"[sensitive]"}]`,
	})
}

func TestAnEditNeverGoesToAnArgumentThatIsNamedLikeItsPointer(t *testing.T) {
	s := startService(t)
	p, id := s.openCard(call(`{"rows": [{"price": 1}], "/rows/0/price": 7}`, ""))
	p.hover(field("rows/0/price", ".value"))
	p.click(field("rows/0/price", ".edit"))
	p.fill(field("rows/0/price", ".control"), "4")
	p.click("#confirm")
	p.sees(".decision", "Amended and approved by you")
	equal(t, "the values", spelled(s.record(id).Values), map[string]string{"rows": `[{"price":4}]`, "/rows/0/price": "7"})

	// Only a pointer can clear a whole argument, so this one cannot be cleared.
	s.show(p, s.file(`{"tool": "update_order", "userId": "ana", "args": {"order_id": "ORD-5", "note": "x", "/note": "y"}}`))
	p.click("#amend")
	p.click(`[aria-label="Clear it: Note"]`)
	p.sees(field("note", ".misfit"), "cannot be cleared")
}

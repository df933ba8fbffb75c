package web_test

import (
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/docket/docket/pkg/api"
)

func TestOneCellIsAmendedInPlaceAndShownBeforeApproving(t *testing.T) {
	s := startService(t)
	p, id := s.openCard(oneQuantityOfForty)
	const cell = "lines/32/qty"

	p.hover(field(cell, ".value"))
	p.click(field(cell, ".edit"))
	p.sees(field(cell, ".control:focus"), "")
	equal(t, "controls", p.count(".control"), 1)
	for typed, problem := range map[string]string{"100": "The most allowed is 99", "1.5": "whole number", "": "This cannot be blank"} {
		p.fill(field(cell, ".control"), typed)
		p.sees(field(cell, ".misfit"), problem)
	}
	p.fill(field(cell, ".control"), "6")
	equal(t, "the preview", p.texts(".preview .sides > *"), []string{"Proposed", "60", "Yours", "6"})
	p.click("#confirm")

	p.sees(field(cell, ".origin"), "Set by a reviewer")
	equal(t, "the lines", s.record(id).Values["lines"].Equal(parsed(orderLines(40, map[int]int{32: 4}))), true)
}

func TestARowIsRemovedBesideAnEditOfAnother(t *testing.T) {
	s := startService(t)
	p, id := s.openCard(orderUpdate("", `"lines": `+orderLines(3, nil)))
	p.click("#amend")
	p.click(`[aria-label="Remove Lines, row 3"]`)
	p.click(field("lines/1/qty", ".edit"))
	p.fill(field("lines/1/qty", ".control"), "7")
	p.click("#confirm")
	p.sees(`.amended tr[data-change="Removed"]`, "SKU-1002")
	equal(t, "the lines", s.record(id).Values["lines"].Equal(parsed(orderLines(2, map[int]int{1: 5}))), true)
}

func TestEditsThatCancelOutAreNoAmendment(t *testing.T) {
	s := startService(t)
	p := s.open(s.Reviewer("ana"))
	const add = `[aria-label="Add an item to tags"]`
	for what, edit := range map[string]func(){
		"an item added and removed": func() {
			p.click(add)
			p.click(`[aria-label="Remove it: tags, row 3"]`)
		},
		"an item removed and typed again": func() {
			p.click(`[aria-label="Remove tags, row 2"]`)
			p.click(add)
			p.fill(field("tags/2", ".control"), "b")
		},
		"a value typed back": func() {
			p.fill(field("n", ".control"), "8")
			p.fill(field("n", ".control"), "7")
		},
		"JSON in another order": func() {
			p.click(`[aria-label="Edit as JSON: options"]`)
			p.paste(field("options", ".control"), `{"y":2,"x":1}`)
		},
	} {
		id := s.file(call(`{"n": 7, "tags": ["a", "b"], "options": {"x": 1, "y": 2}}`, ""))
		s.show(p, id)
		p.click("#amend")
		edit()
		p.sees("#confirm", "Approve unchanged")
		p.click("#confirm")
		p.sees(".decision-state", "by you")
		equal(t, "the status after "+what, s.record(id).ReviewStatus, api.ReviewApproved)
	}
}

func TestARowThatIsPutBackStillHasItsEdits(t *testing.T) {
	s := startService(t)
	p, id := s.openCard(orderUpdate("", `"lines": `+orderLines(2, nil)))
	p.click("#amend")
	p.click(field("lines/1/qty", ".edit"))
	p.fill(field("lines/1/qty", ".control"), "7")
	p.click(`[aria-label="Remove Lines, row 2"]`)
	run(p, chromedp.Reload())
	p.click(`[aria-label="Put back Lines, row 2"]`)
	p.holds(field("lines/1/qty", ".control"), "7")
	p.click("#confirm")
	p.sees(".decision", "Amended and approved by you")
	equal(t, "the lines", s.record(id).Values["lines"].Equal(parsed(orderLines(2, map[int]int{1: 5}))), true)
}

func TestLeavingAndClearingAreTwoNamedActsAndTheCardKeepsBoth(t *testing.T) {
	s := startService(t)
	p, id := s.openCard(customerUpdate)
	p.click("#amend")
	p.fill(field("email", ".control"), "")
	p.sees(field("email", ".misfit"), "say what a blank means")
	p.click(`[aria-label="Clear it: Email"]`)
	p.click(`[aria-label="Leave as it is: Plan"]`)
	p.click("#confirm")

	p.sees(".amended "+field("email", ".value"), "cleared")
	p.sees(".amended", "enterpriseApprovedleft as it is")
	values := spelled(s.record(id).Values)
	equal(t, "the cleared and the left", []string{values["email"], values["plan"]}, []string{"null", ""})
}

func TestARequiredFieldCannotBeBlanked(t *testing.T) {
	s := startService(t)
	p, id := s.openCard(forAna)
	p.click("#amend")
	p.fill(field("orderId", ".control"), " ")
	p.sees(field("orderId", ".misfit"), "This cannot be blank")
	p.lacks(field("orderId", ".remedy"))
	p.click("#confirm")
	p.sees(".failure", "Nothing was sent")
	equal(t, "status", s.record(id).ReviewStatus, api.ReviewPending)
}

func TestWhatIsTypedIsStoredAsMeantOrAskedAbout(t *testing.T) {
	s := startService(t)
	p, id := s.openCard(call(`{"to": "a@example.com", "title": "One", "file": "a\r\nb\r\nc\n", "due": "2027-01-15", "at": "2027-01-15T09:00:00+01:00",
		"total": 5, "fee": 1, "currency": "USD", "options": {"a": 1}}`, ""))
	asks := func(name, question, answer string) {
		t.Helper()
		p.sees(field(name, ".misfit"), question)
		p.click(field(name, `.remedy[aria-label^="`+answer+`"]`))
	}
	p.click("#amend")

	p.fill(field("to", ".control"), "b@example.com ")
	p.paste(field("file", ".control"), "a\nB\nnew\nc\n")
	p.fill(field("title", ".control"), "x"+kb.Enter+"y"+kb.Enter+"z")
	asks("title", "is now 3", "Keep 3 lines")
	p.focus(field("due", ".control"))
	p.press("030427")
	asks("due", "the year 27", "Use 2027")
	p.paste(field("at", ".control"), "2027-02-30T10:00:00+01:00")
	p.sees(field("at", ".misfit"), "a date that exists")
	p.paste(field("at", ".control"), "2027-02-03T10:00:00")
	asks("at", "time zone is missing", "Keep +01:00")
	p.paste(field("total", ".control"), "€5")
	p.sees(field("total", ".misfit"), "in USD")
	p.paste(field("total", ".control"), "$1,200.50")
	p.paste(field("fee", ".control"), "0.999")
	asks("fee", "USD has 2 decimal places", "Yes")
	p.click(`[aria-label="Edit as JSON: options"]`)
	p.paste(field("options", ".control"), `{"a": 1, "a": 2}`)
	p.sees(field("options", ".misfit"), `"a" is there twice`)
	p.click(field("options", ".undo"))
	p.click("#confirm")

	p.sees(".decision", "Amended and approved by you")
	equal(t, "amendments", spelled(s.record(id).Entry.Amendments), map[string]string{
		"to": `"b@example.com"`, "title": `"x\ny\nz"`, "file": `"a\r\nB\r\nnew\r\nc\n"`, "due": `"2027-03-04"`,
		"at": `"2027-02-03T10:00:00+01:00"`, "total": `1200.50`, "fee": `0.999`,
	})
}

func TestANumberIsReadAsTheBrowsersLanguageWritesIt(t *testing.T) {
	const asked = "Which number do you mean?"
	for language, readings := range map[string]map[string]string{
		"en-US": {"1,200": "1200", "1.250": "1.250", "1 200.5": "1200.5", "12,34,567": "1234567", "1,5": asked, "-.5": "-0.5", "1.2.3": "Write a number"},
		"de-DE": {"1.000": asked, "1,000": asked, "1.200,50": "1200.50", "1,5": "1.5", "0.125": "0.125", "1.000.000": "1000000"},
	} {
		t.Run(language, func(t *testing.T) {
			s := startService(t)
			s.file(call(`{"n": 7}`, ""))
			p := newTab(t)
			command(p, emulation.SetLocaleOverride, emulation.SetLocaleOverrideParams{Locale: language})
			s.signIn(p, s.Reviewer("ana")).click("#amend")
			for typed, reading := range readings {
				p.paste(field("n", ".control"), typed)
				p.until(`(document.querySelector('.preview .value')?.textContent === %q || document.querySelector('.misfit')?.textContent.startsWith(%[1]q))`, reading)
			}
		})
	}
}

func TestAListInsideAListIsEditedAsJSONInSight(t *testing.T) {
	s := startService(t)
	p, id := s.openCard(call(`{"orders": [{"id": "A", "sizes": [1, 2]}]}`, ""))
	p.click("#amend")
	p.click(field("orders/0/sizes/0", ".edit"))
	p.fill(field("orders/0/sizes/0", ".control"), "7")
	p.click(`[aria-label="Edit as JSON: orders, row 1, sizes"]`)
	p.holds(field("orders/0/sizes", ".control"), "[\n  7,\n  2\n]")
	p.paste(field("orders/0/sizes", ".control"), "[3]")
	p.click("#confirm")
	p.sees(".decision", "Amended and approved by you")
	equal(t, "the orders", s.record(id).Values["orders"].String(), `[{"id":"A","sizes":[3]}]`)
}

func TestAGroupThatIsDroppedOrClearedSaysSoAndCanBeRestored(t *testing.T) {
	p, _ := startService(t).openCard(orderUpdate("", `"note": "Hi", "ship_to": {"street": "1 Elm St", "city": "Leeds"}`))
	p.click("#amend")
	for remedy, outcome := range map[string]string{"Leave as it is": "nothing is written", "Clear it": "the stored value is erased"} {
		p.click(`[aria-label^="Edit as JSON: Delivery address"]`)
		p.click(field("ship_to", `[aria-label^="`+remedy+`"]`))
		p.sees(field("ship_to", ".preview"), outcome)
		p.lacks(field("ship_to/city", ".control"))
		p.click(field("ship_to", ".undo"))
		p.holds(field("ship_to/city", ".control"), "Leeds")
	}
}

func TestADoubtedCellsOwnRowShowsTheEditThatItCallsYours(t *testing.T) {
	p, _ := startService(t).openCard(call(`{"lines": [{"sku": "SKU-20417"}]}`, `"utterance": "Order SKU-20471",`))
	p.click("#amend")
	p.click(field("lines/0/sku", ".edit"))
	p.fill(field("lines/0/sku", ".control"), "SKU-99999")
	p.sees(".field"+field("lines/0/sku", ".origin"), "Your edit")
	equal(t, "the value", p.texts(".field"+field("lines/0/sku", ".field-body .value")), []string{"SKU-99999"})
}

func TestADayThatDoesNotExistStaysInSightWhileAmending(t *testing.T) {
	p, _ := startService(t).openCard(call(`{"due": "2027-02-30", "ended": "0000-00-00", "began": "0000-01-01"}`, ""))
	p.click("#amend")
	p.holds(field("due", ".control"), "2027-02-30")
	p.holds(field("ended", ".control"), "0000-00-00")
	p.holds(field("began", ".control"), "0000-01-01")
}

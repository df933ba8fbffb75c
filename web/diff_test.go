package web_test

import (
	"strings"
	"testing"
)

func TestAChangedSentenceIsMarkedByWordWithTheRestFolded(t *testing.T) {
	s := startService(t)
	p, _ := s.openCard(oneSentenceChanged)
	p.usePhone()

	equal(t, "the labels", p.texts(".side"), []string{"Old", "New"})
	equal(t, "what goes", p.texts("del"), []string{"thirty", "delivery"})
	equal(t, "what comes", p.texts("ins"), []string{"five", "this letter"})
	p.seesWithoutScrolling("ins")
	equal(t, "the greeting is folded", strings.Contains(p.texts(field("note", ".value"))[0], "Dear Bo"), false)
	p.click(field("note", ".value .unfold"))
	p.sees(field("note", ".value"), "Dear Bo")
}

func TestASentenceThatIsOnlyAddedShowsItsPlaceInTheOldText(t *testing.T) {
	s := startService(t)
	p, _ := s.openCard(orderUpdate(`"note": `+letter("Please pay soon."), `"note": `+letter("Please pay soon. Our bank is new.")))
	p.sees(field("note", ".old"), "Please pay soon.")
	p.sees("ins", "Our bank is new")
}

func TestOneChangedRowOfFortyIsShownAlone(t *testing.T) {
	s := startService(t)
	p, _ := s.openCard(oneQuantityOfForty)

	equal(t, "the columns", p.texts("thead th"), []string{"Row", "SKU", "Quantity (qty)", "Gift"})
	equal(t, "the change", p.texts(".sides > *"), []string{"Old", "2", "New", "60"})
	equal(t, "the folds", p.texts(".folded"), []string{"Show 32 unchanged rows", "Show 7 unchanged rows"})
	p.usePhone()
	p.seesWithoutScrolling(field("lines/32/qty", ".value"))
	p.click(".folded .unfold")
	p.sees(field("lines/0/sku", ".value"), "SKU-1000")
}

func TestAnInsertedOrRemovedRowDoesNotMakeTheOthersLookChanged(t *testing.T) {
	s := startService(t)
	before := orderLines(12, nil)
	after := `[{"sku": "NEW-1", "qty": 9, "gift": true},` + strings.Replace(before[1:], `{"sku": "SKU-1005", "qty": 2, "gift": false},`, "", 1)
	p, _ := s.openCard(orderUpdate(`"lines": `+before+`, "ship_to": {"street": "1 Elm St", "city": "Leeds"}`, `"lines": `+after+`, "ship_to": {"city": "Leeds"}`))

	p.sees(`tr[data-change="Added"]`, "NEW-1")
	p.sees(`tr[data-change="Removed"]`, "SKU-1005")
	equal(t, "rows shown", p.count("tbody tr:not(.folded)"), 2)
	p.sees(".check .group-name", "Delivery address")
	equal(t, "the member that goes", p.texts(".sides > *"), []string{"Old", "1 Elm St", "New", "left out"})
	p.sees(".unchanged summary", "1 value written again")
}

func TestAnOldValueThatWasNotFiledIsNeverCalledUnchanged(t *testing.T) {
	s := startService(t)
	p, id := s.openCard(`{"tool": "update_customer", "userId": "ana", "entityId": "CUS-1", "utterance": "Tidy CUS-1 up",
		"args": {"email": null, "renewsOn": null, "plan": "pro", "tags": ["a", "b"], "creditLimit": {"amount": "900.00", "currency": "USD"}}, "previous": {"renewsOn": null}}`)

	equal(t, "the clearing", p.texts(".check "+field("email", ".sides > *")), []string{"Old", "not known", "New", "cleared"})
	p.sees(field("plan", ".hint"), "The old value is not known")
	p.sees(".unchanged summary", "1 value written again")
	p.sees(row(id)+" .row-summary", "credit limit 900.00 USD, clears email")
}

func TestEachValueOfARemovedGroupOrListSaysThatItGoes(t *testing.T) {
	p, _ := startService(t).openCard(orderUpdate(
		`"ship_to": {"city": "Leeds", "billing": {"iban": "DE89"}, "notify": ["bo"]}, "lines": [{"sku": "A", "qty": 1, "wrap": {"paper": "red"}}]`,
		`"ship_to": {"city": "Leeds"}, "lines": [{"sku": "A", "qty": 1}]`))
	for _, value := range []string{"DE89", "bo", "red"} {
		p.sees(".sides", "Old"+value+"Newleft out")
	}
}

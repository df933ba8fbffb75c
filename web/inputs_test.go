package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/docket/docket/internal/card"
	"github.com/docket/docket/internal/cli/typed"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

const typedCall = `{"tool": "mcp.test.write", "userId": "ana",
	"schema": {"type": "object", "properties": {"fee": {"type": ["number", "string"]}, "at": {"type": "string", "format": "date-time"}}},
	"args": {"total": 5, "fee": "1.00", "currency": "USD", "at": "2027-01-15T09:00:00+02:00", "lines": [{"price": 2}], "limit": 5}}`

// typedInputs holds what is stored for each text. Where nothing is, the text is refused.
var typedInputs = []struct{ place, text, stored string }{
	{"total", "$1,200.50", `1200.50`},
	{"total", "50 usd", `50`},
	{"total", "30 EUR", ""},
	{"total", "$50 CAD", ""},
	{"total", "10.999", ""},
	{"total", "$1.200", ""},
	{"total", "1.200", ""},
	{"total", "$1,200", `1200`},
	{"lines/0/price", "30 USD", `30`},
	{"lines/0/price", "30 EUR", ""},
	{"limit", "30 EUR", ""},
	{"limit", "$30", ""},
	{"fee", "$1,200.50", `"1200.50"`},
	{"currency", "EUR", `"EUR"`},
	{"currency", "EUT", ""},
	{"at", "2027-03-02T11:00+02:00", `"2027-03-02T11:00:00+02:00"`},
	{"at", "2027-02-30T11:00:00+02:00", ""},
}

func TestThePageTheTerminalAndTheServiceAgreeOnWhatWasTyped(t *testing.T) {
	s := startService(t)
	ana, p := s.client(s.Reviewer("ana")), s.open(s.Reviewer("ana"))
	storedAt := func(id, place string) string {
		value, _ := pointer.Get(affidavit.Object(s.record(id).Values), "/"+place)
		return value.String()
	}
	for _, input := range typedInputs {
		what, onPage, inTerminal := fmt.Sprintf("%q as %s", input.text, input.place), s.file(typedCall), s.file(typedCall)

		frame, err := ana.Card(t.Context(), inTerminal)
		if err != nil {
			t.Fatal(err)
		}
		amendment, err := typed.Edits{Amend: []string{"/" + input.place + "=" + input.text}}.Of(card.CallOf(frame.CardDetail), false)
		equal(t, "whether the terminal refuses "+what, err != nil, input.stored == "")

		s.show(p, onPage)
		p.hover(field(input.place, ".value"))
		p.click(field(input.place, ".edit"))
		p.paste(field(input.place, ".control"), input.text)
		if input.stored == "" {
			p.sees(field(input.place, ".misfit"), "")
			p.click("#cancel")
			continue
		}
		p.sees(".preview", strings.Trim(input.stored, `"`))
		p.click("#confirm")
		p.sees(".decision", "Amended and approved by you")
		equal(t, "what the page stores for "+what, storedAt(onPage, input.place), input.stored)

		if _, err := ana.Decide(t.Context(), inTerminal, api.DecideRequest{Decision: docket.Approve, Amendments: amendment.Wire}); err != nil {
			t.Fatal(err)
		}
		equal(t, "what the terminal stores for "+what, storedAt(inTerminal, input.place), input.stored)
	}
}

func TestAnAmountIsCheckedAgainstTheCurrencyThatWillBeWritten(t *testing.T) {
	s := startService(t)
	p, id := s.openCard(typedCall)
	p.click("#amend")
	p.paste(field("currency", ".control"), "EUR")
	p.paste(field("total", ".control"), "$30")
	p.sees(field("total", ".misfit"), "EUR")
	p.paste(field("total", ".control"), "30 EUR")
	p.click("#confirm")
	p.sees(".decision", "Amended and approved by you")
	equal(t, "amendments", spelled(s.record(id).Entry.Amendments), map[string]string{"currency": `"EUR"`, "total": "30"})
}

func TestAnAmountCannotBeTypedInACurrencyThatIsLeftOut(t *testing.T) {
	p, _ := startService(t).openCard(typedCall)
	p.click("#amend")
	p.click(`[aria-label="Leave it out: currency" i]`)
	p.paste(field("total", ".control"), "30 USD")
	p.sees(field("total", ".misfit"), "Nothing here says which currency")
}

package typed_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/docket/docket/internal/card"
	"github.com/docket/docket/internal/cli/typed"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
)

func TestAnEditIsWhatWasMeantOrARefusalWithTheRemedy(t *testing.T) {
	const (
		number = `{"type": "number"}`
		text   = `{"type": "string"}`
		money  = `{"type": "object", "x-docket-kind": "money"}`
	)
	for _, c := range []struct {
		schema, held, currency string
		german                 bool
		typed, want            string
	}{
		{number, "1", "USD", false, "$1,200.50", "1200.50"},
		{number, "1", "USD", false, "$1,200", "1200"},
		{number, "1", "EUR", false, "1.200,50 €", "1200.50"},
		{number, "1", "", false, "30 EUR", "write only the number"},
		{number, "1", "", false, "$30", "write only the number"},
		{number, "1", "", false, "1,20,000.5", "120000.5"},
		{number, "1", "", false, " 1\u202f200 ", "1200"},
		{number, "1", "USD", false, "−$5", "-5"},
		{number, "1", "", false, "9007199254740993", "9007199254740993"},
		{number, "1", "", false, "1.250", "1.250"},
		{number, "1", "", true, "12,5", "12.5"},
		{number, "1", "", true, "1.000", "write 1000 or 1;"},
		{number, "1", "", false, "1,200", "write 1200 or 1.2"},
		{number, "1", "", false, "€1.200", "write 1200 or 1.2"},
		{number, "1", "KWD", false, "1,200 KWD", "write 1200 or 1.2"},
		{number, "1", "", false, "12,5", "write 12.5"},
		{number, "1", "", false, "1,2,3", "is not a number"},
		{number, "1", "", false, "007", "is not a number"},
		{number, "1", "USD", false, "€5", "in USD, not €"},
		{number, "1", "USD", false, "0.999", "USD has 2 decimal places"},
		{money, "null", "USD", false, "$1,200.50", `{"amount":"1200.50","currency":"USD"}`},
		{money, "null", "USD", false, "40.00 EUR", `{"amount":"40.00","currency":"EUR"}`},
		{money, "null", "", false, "1.250 KWD", `{"amount":"1.250","currency":"KWD"}`},
		{money, "null", "", false, "0.999 USD", "USD has 2 decimal places"},
		{money, "null", "", false, "1.200 EUR", "write 1200 or 1.2;"},
		{money, "null", "", false, "10.5 JPY", "JPY has 0 decimal places"},
		{money, "null", "", false, "40", "is not money"},
		{text, `"a"`, "", false, " 007 ", `"007"`},
		{text, `"a"`, "", false, "a\nb\nc", "was one line, and is now 3"},
		{text, `"a\r\nb\r\n"`, "", false, "a\nx\nb", `"a\r\nx\r\nb\r\n"`},
		{text, `"a\nb"`, "", false, "a\r\nc\r\n", `"a\nc"`},
		{text, `"2027-03-04"`, "", false, "0027-03-04", "in the year 27"},
		{text, `"2027-03-04"`, "", false, "27-03-04", "in the form 2027-03-04"},
		{text, `"2027-03-04"`, "", false, "2027-02-30", "not a date that exists"},
		{text, `"2027-03-04T09:00:00Z"`, "", false, "2027-03-04T25:00:00Z", "not a date that exists"},
		{text, `"2027-03-04T09:00:00-08:00"`, "", false, "2027-03-05T09:00:00", "write 2027-03-05T09:00:00-08:00"},
		{`{"type": "object"}`, "{}", "", false, `{"a": 1, "a": 2}`, "duplicate object member"},
		{`{"type": "boolean"}`, "true", "", false, "No", "false"},
		{`{"anyOf": [{"type": "string"}, {"type": "number"}]}`, `"5"`, "", false, "6", `"6"`},
		{`{}`, "5", "USD", false, "$6", "6"},
		{`{"enum": [1, "two"]}`, "1", "", false, "two", `"two"`},
	} {
		shape := card.ShapeOf(affidavit.MustParseValue(`{"properties": {"x": ` + c.schema + `}}`)).Member("x")
		value, err := typed.Slot{Shape: shape, Held: affidavit.MustParseValue(c.held), Currency: c.currency, DecimalComma: c.german}.Edit(c.typed)
		_, refusal := affidavit.ParseValue([]byte(c.want))
		if (err != nil) != (refusal != nil) || err == nil && value.String() != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q over %s is %s (%v), want %s", c.typed, c.held, value, err, c.want)
		}
	}
}

func TestACurrencyIsReadAgainstTheOneThatItReplaces(t *testing.T) {
	for _, c := range []struct{ held, amend, want string }{
		{"USD", "currency=eur", `{"currency":"EUR"}`},
		{"usd", "currency=EUR", `{"currency":"eur"}`},
		{"USD", "/lines/0/currency=eur", `{"/lines/0/currency":"EUR"}`},
		{"USD", "currency=EURO", "not the code of a currency"},
		{"USD", "/lines/0/currency=EURO", "not the code of a currency"},
		{"USD", `currency:="USDC"`, `{"currency":"USDC"}`},
		{"USD", "total=€6 currency=eur", `{"currency":"EUR","total":6}`},
		{"USD", "total=$6 currency=eur", "this amount is in EUR"},
		{"USD", `total=$6 currency:="EUR"`, "this amount is in EUR"},
		{"USD", "/lines/0/price=$6 /lines/0/currency=EUR", "this amount is in EUR"},
	} {
		values := affidavit.MustParseValue(fmt.Sprintf(`{"total": 5, "currency": %q, "lines": [{"price": 2, "currency": %[1]q}]}`, c.held))
		write := &card.Call{CardDetail: new(api.CardDetail), Values: maps.Collect(values.Members())}
		amendment, err := typed.Edits{Amend: strings.Fields(c.amend)}.Of(write, false)
		got := affidavit.Object(amendment.Wire).String()
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s over %s gave %s, want %s", c.amend, c.held, got, c.want)
		}
	}
}

func TestAnAmountCannotBeTypedInACurrencyThatIsLeftOutOrCleared(t *testing.T) {
	values := affidavit.MustParseValue(`{"total": 5, "fee": "1.00", "currency": "USD"}`)
	write := &card.Call{CardDetail: new(api.CardDetail), Values: maps.Collect(values.Members())}
	for _, edits := range []typed.Edits{
		{Amend: []string{"total=30 USD"}, Leave: []string{"currency"}},
		{Amend: []string{"fee=$30"}, Clear: []string{"/currency"}},
	} {
		if _, err := edits.Of(write, false); err == nil || !strings.Contains(err.Error(), "write only the number") {
			t.Errorf("%v gave %v", edits, err)
		}
	}
}

func TestTheLanguageComesFromTheEnvironment(t *testing.T) {
	for name, want := range map[string]bool{"de_DE.UTF-8": true, "fr_FR": true, "en_US.UTF-8": false, "C.UTF-8": false, "POSIX": false} {
		if t.Setenv("LC_ALL", name); typed.WritesDecimalComma() != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}

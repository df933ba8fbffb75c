package typed

import (
	"cmp"
	"fmt"
	"strings"

	"golang.org/x/text/currency"

	"github.com/docket/docket/pkg/affidavit"
)

// usualMinorUnits is taken for a currency that is not known.
const usualMinorUnits = 2

// money reads an amount with its currency, which may be left as it is.
func (s Slot) money(text string) (affidavit.Value, error) {
	f := figureOf(text)
	code := cmp.Or(f.code(), s.Currency)
	if code == "" || f.whole+f.fractional == "" {
		return affidavit.Value{}, fmt.Errorf("%.60q is not money, such as '40.00 USD'", text)
	}
	if err := checkCurrency(code); err != nil && code != s.Currency {
		return affidavit.Value{}, err
	}
	if f.mark == "." && f.code() != "" && len(f.signs) == 1 {
		f.signs = nil // This is the form that a card shows, so its point is a decimal one.
	}
	digits, err := s.digits(text, f)
	return affidavit.Object(map[string]affidavit.Value{"amount": affidavit.Text(digits), "currency": affidavit.Text(code)}), cmp.Or(err, f.checkSigns(code))
}

// code returns the currency's code, if one was written.
func (f figure) code() string {
	for _, sign := range f.signs {
		if 'A' <= sign[0] && sign[0] <= 'Z' {
			return sign
		}
	}
	return ""
}

// checkSigns refuses the sign of another currency than the one that the amount will be taken in.
func (f figure) checkSigns(code string) error {
	unit, err := currency.ParseISO(code)
	for _, sign := range f.signs {
		if code != "" && sign != code && (err != nil || !strings.Contains(fmt.Sprint(currency.NarrowSymbol(unit)), sign)) {
			return fmt.Errorf("this amount is in %s, not %s", code, sign)
		}
	}
	return nil
}

func minorUnits(code string) int {
	unit, err := currency.ParseISO(code)
	if err != nil {
		return usualMinorUnits
	}
	places, _ := currency.Standard.Rounding(unit)
	return places
}

func checkCurrency(code string) error {
	if _, err := currency.ParseISO(code); err != nil {
		return fmt.Errorf("%.20q is not the code of a currency; %w", code, errUnusual)
	}
	return nil
}

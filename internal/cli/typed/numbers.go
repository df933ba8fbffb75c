package typed

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"strings"

	"golang.org/x/text/currency"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/unicode/norm"

	"github.com/docket/docket/pkg/affidavit"
)

var (
	written = regexp.MustCompile(`^(-?)(\p{Sc}|[A-Za-z]{3})? ?(-?)([\d.,][\d.,' ’]*?) ?(\p{Sc}|[A-Za-z]{3})?$`)
	// Digits may be in groups of three, or of two as in India, with one kind of separator.
	grouped  = regexp.MustCompile(`^(0|[1-9]\d*|` + strings.Join([]string{groups(","), groups(`\.`), groups("['’]"), groups(" ")}, "|") + `)$`)
	fraction = regexp.MustCompile(`^(.*)([.,])(\d+)$`)
	nonDigit = regexp.MustCompile(`\D`)
)

func groups(separator string) string {
	return fmt.Sprintf(`[1-9]\d{0,2}(%[1]s\d{3})+|[1-9]\d?(%[1]s\d{2})+%[1]s\d{3}`, separator)
}

// WritesDecimalComma reports whether the environment's language writes 1,5 for one and a half.
func WritesDecimalComma() bool {
	name, _, _ := strings.Cut(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_NUMERIC"), os.Getenv("LANG")), ".")
	return strings.Contains(message.NewPrinter(language.Make(name)).Sprint(1.5), ",")
}

// A figure is a number as it was written.
type figure struct {
	// signs are the currency's signs and codes around it.
	signs []string
	// whole and fractional are its two readings: "1,200" is 1200 or 1.200. One that is impossible is empty.
	whole, fractional string
	// mark is the last point or comma in it.
	mark string
}

func figureOf(text string) (f figure) {
	parts := written.FindStringSubmatch(strings.Replace(strings.TrimSpace(norm.NFKC.String(text)), "−", "-", 1))
	if parts == nil || parts[1]+parts[3] == "--" {
		return f
	}
	minus, body := parts[1]+parts[3], parts[4]
	f.signs = strings.Fields(strings.ToUpper(parts[2] + " " + parts[5]))
	if grouped.MatchString(body) {
		f.whole = minus + nonDigit.ReplaceAllString(body, "")
	}
	if split := fraction.FindStringSubmatch(body); split != nil {
		if units := cmp.Or(split[1], "0"); grouped.MatchString(units) && !strings.Contains(units, split[2]) {
			f.fractional, f.mark = minus+nonDigit.ReplaceAllString(units, "")+"."+split[3], split[2]
		}
	}
	return f
}

// digits returns the one reading of a figure.
func (s Slot) digits(text string, f figure) (string, error) {
	switch {
	case f.whole+f.fractional == "":
		return "", fmt.Errorf("%.60q is not a number, such as 1234.50", text)
	case f.whole == "" && f.mark == "," && !s.DecimalComma && !strings.ContainsAny(strings.TrimSpace(text), ".'’ ") && len(f.signs) == 0:
		return "", fmt.Errorf("%.60q is not a number with one reading: write %s, or the digits with no comma", text, f.fractional)
	case f.whole == "" || f.fractional == "":
		return f.whole + f.fractional, nil
	case f.mark == "." && !s.DecimalComma && len(f.signs) == 0:
		return f.fractional, nil
	case f.mark == "," && !s.DecimalComma && len(f.signs) > 0 && minorUnits(cmp.Or(f.code(), s.Currency)) < len("000"):
		return f.whole, nil // As in $1,200: the currency has no third decimal place.
	default:
		return "", twoReadings(text, f)
	}
}

func twoReadings(text string, f figure) error {
	return fmt.Errorf("%.60q is not a number with one reading: write %s or %s", text, f.whole, strings.TrimSuffix(strings.TrimRight(f.fractional, "0"), "."))
}

func (s Slot) number(text string) (affidavit.Value, error) {
	f := figureOf(text)
	digits, err := s.digits(text, f)
	if err = cmp.Or(err, f.checkSigns(s.Currency)); err != nil {
		return affidavit.Value{}, err
	}
	return affidavit.ParseValue([]byte(digits))
}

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

// checkSigns refuses the sign of any currency but the one that the amount will be taken in, since only the digits are stored.
func (f figure) checkSigns(code string) error {
	if code == "" && len(f.signs) > 0 {
		return fmt.Errorf("nothing here says which currency this is in, so %s would be lost: write only the number", f.signs[0])
	}
	unit, err := currency.ParseISO(code)
	for _, sign := range f.signs {
		if sign != code && (err != nil || !strings.Contains(fmt.Sprint(currency.NarrowSymbol(unit)), sign)) {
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

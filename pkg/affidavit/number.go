package affidavit

import (
	"fmt"
	"strconv"
	"strings"
)

// MaxDigits is how many digits a number may have when written out in full.
// Without a bound, the canonical form of 1e999999999 would take a gigabyte.
const MaxDigits = 100

// A decimal is digits × 10^exponent. Its digits have no zero at either end, so zero has none.
type decimal struct {
	negative bool
	digits   string
	exponent int
	// written counts the digits as they were spelled, padding included.
	written int
}

// parseDecimal reads a valid JSON number.
func parseDecimal(number string) decimal {
	var d decimal
	number, d.negative = strings.CutPrefix(number, "-")
	if e := strings.IndexAny(number, "eE"); e >= 0 {
		// An exponent out of range comes back clamped, which is still far past MaxDigits.
		exponent, _ := strconv.ParseInt(number[e+1:], 10, 24)
		number, d.exponent = number[:e], int(exponent)
	}
	whole, fraction, _ := strings.Cut(number, ".")
	d.written = len(whole) + len(fraction)
	significant := strings.TrimLeft(whole+fraction, "0")
	if d.digits = strings.TrimRight(significant, "0"); d.digits == "" {
		return decimal{written: d.written}
	}
	d.exponent += len(significant) - len(d.digits) - len(fraction)
	return d
}

func checkDigits(number string) error {
	d := parseDecimal(number)
	wholeDigits, fractionDigits := max(len(d.digits)+d.exponent, 1), max(-d.exponent, 0)
	if max(wholeDigits+fractionDigits, d.written) > MaxDigits {
		return fmt.Errorf("a number has more than %d digits when written out in full", MaxDigits)
	}
	return nil
}

// appendPositional writes d with no exponent, no spare zeros and no sign on zero.
func (d decimal) appendPositional(dst []byte) []byte {
	if d.digits == "" {
		return append(dst, '0')
	}
	if d.negative {
		dst = append(dst, '-')
	}
	switch point := len(d.digits) + d.exponent; {
	case d.exponent >= 0:
		return append(append(dst, d.digits...), strings.Repeat("0", d.exponent)...)
	case point > 0:
		return append(append(append(dst, d.digits[:point]...), '.'), d.digits[point:]...)
	default:
		return append(append(append(dst, "0."...), strings.Repeat("0", -point)...), d.digits...)
	}
}

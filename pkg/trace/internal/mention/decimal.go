package mention

import (
	"cmp"
	"math"
	"strconv"
	"strings"
)

// A decimal is a number that is being worked out from its parts, such as "two and a half million". Plain digits never become one.
type decimal float64

// parseDecimal returns NaN for a text that is no number, or has more digits than a float64 keeps.
func parseDecimal(text string) decimal {
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || len(text) > 15 {
		return decimal(math.NaN())
	}
	return decimal(n)
}

func (d decimal) shifted(places int) decimal { return d * decimal(math.Pow10(places)) }

// String rounds d to 15 digits, which undoes the errors of binary arithmetic. It returns "" if d needs over 13, as a third does.
func (d decimal) String() string {
	rounded := strconv.FormatFloat(float64(d), 'e', 14, 64)
	if !strings.Contains(rounded, "00e") {
		return ""
	}
	n, _ := strconv.ParseFloat(rounded, 64)
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// canonical joins the two parts of a number, without spare zeros.
func canonical(integer, fraction string) string {
	integer = cmp.Or(strings.TrimLeft(integer, "0"), "0")
	if fraction = strings.TrimRight(fraction, "0"); fraction == "" {
		return integer
	}
	return integer + "." + fraction
}

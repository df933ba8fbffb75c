package typed

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/docket/docket/internal/card"
	"github.com/docket/docket/internal/toolschema"
	"github.com/docket/docket/pkg/affidavit"
)

// errUnusual marks a value that is allowed, but more likely a slip.
var errUnusual = errors.New("if you do mean it, give it as JSON with := in place of =")

const firstYear, lastYear = 1900, 2199

var (
	dated          = regexp.MustCompile(`^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?$`)
	withoutSeconds = regexp.MustCompile(`^(.{10})[T ](\d\d:\d\d)(Z|[+-]\d\d:\d\d)$`)
	plainAmount    = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?$`)
	zone           = regexp.MustCompile(`(Z|[+-]\d\d:\d\d)$`)
)

// Edit is Read for a reviewer who replaces a value by hand. It mends what a
// keyboard or a shell adds by accident, and refuses what is likely a slip.
func (s Slot) Edit(text string) (affidavit.Value, error) {
	held, _ := s.Held.Text()
	if (s.Currency != "" || s.losesCurrency) && plainAmount.MatchString(held) {
		// An amount that is written as a string is still a number.
		value, err := s.number(text)
		return affidavit.Text(value.String()), cmp.Or(err, s.checkAmount(text, value))
	}
	value, err := s.Read(tidy(text, held))
	if err != nil {
		return value, err
	}
	typed, isText := value.Text()
	switch {
	case !isText:
		return value, s.checkAmount(text, value)
	case dated.MatchString(held) || s.Shape.Kind() == toolschema.KindDate || slices.Contains([]string{"date", "date-time"}, s.Shape.Format()):
		if s.Shape.Kind() == toolschema.KindDate || s.Shape.Format() == "date-time" {
			// The service takes a time only with its seconds.
			typed = withoutSeconds.ReplaceAllString(typed, "${1}T$2:00$3")
		}
		return affidavit.Text(typed), checkDate(typed, held)
	case s.isCurrency && len(held) == len("USD"):
		// The code keeps the case of the one that it replaces, since some APIs take only "usd".
		if held == strings.ToUpper(held) {
			typed = strings.ToUpper(typed)
		} else {
			typed = strings.ToLower(typed)
		}
		return affidavit.Text(typed), checkCurrency(typed)
	case strings.Contains(typed, "\n") && !strings.Contains(held, "\n"):
		return value, fmt.Errorf("this was one line, and is now %d; %w", strings.Count(typed, "\n")+1, errUnusual)
	default:
		return value, nil
	}
}

// tidy gives text the line ends of the one that it replaces, and no space at an end where that had none.
func tidy(text, held string) string {
	if held == strings.TrimLeftFunc(held, unicode.IsSpace) {
		text = strings.TrimLeftFunc(text, unicode.IsSpace)
	}
	body := strings.TrimRightFunc(held, unicode.IsSpace)
	if end := held[len(body):]; end == "" || strings.Contains(end, "\n") { // A shell's $(…) drops the last line end.
		text = strings.TrimRightFunc(text, unicode.IsSpace) + end
	}
	endOf, end := map[string]string{}, "\n"
	for line := range strings.Lines(held) {
		if bare := strings.TrimRight(line, "\r\n"); bare != line {
			endOf[bare] = line[len(bare):]
		}
	}
	if first, _, _ := strings.Cut(held, "\n"); strings.HasSuffix(first, "\r") {
		end = "\r\n"
	}
	// An untouched line keeps its own end, and a new one takes that of the line before it.
	var tidied strings.Builder
	for line := range strings.Lines(text) {
		if bare := strings.TrimRight(line, "\r\n"); bare != line {
			end = cmp.Or(endOf[bare], end)
			line = bare + end
		}
		tidied.WriteString(line)
	}
	return tidied.String()
}

func (s Slot) checkAmount(text string, value affidavit.Value) error {
	f, digits, code := figureOf(text), value.String(), s.Currency
	if money, isMoney := card.Money(value); isMoney {
		digits, code, _ = strings.Cut(money, " ")
	} else if value.Type() != affidavit.TypeNumber {
		return nil
	}
	// Euros have no third decimal place, so in any language "1.200" of them may mean 1200.
	pointMayGroup := code != "" && f.mark == "." && minorUnits(code) < len("000")
	if (s.DecimalComma || pointMayGroup) && f.whole != "" && f.fractional != "" {
		return fmt.Errorf("%w; %w", twoReadings(text, f), errUnusual)
	}
	_, decimals, _ := strings.Cut(digits, ".")
	if places := minorUnits(code); code != "" && len(strings.TrimRight(decimals, "0")) > places {
		return fmt.Errorf("%s has %d decimal places, and %s has more; %w", code, places, digits, errUnusual)
	}
	return nil
}

func checkDate(text, held string) error {
	example := "2027-03-31"
	if dated.MatchString(held) {
		example = held
	}
	day, err := time.Parse(time.DateOnly, text[:min(len(text), len(time.DateOnly))])
	if len(text) >= len("2006-01-02T15:04") && err == nil {
		_, err = time.Parse("15:04", text[len("2006-01-02T"):len("2006-01-02T15:04")])
	}
	switch {
	case err != nil || !dated.MatchString(text):
		return fmt.Errorf("%.60q is not a date that exists, in the form %s; %w", text, example, errUnusual)
	case len(text) > len(time.DateOnly) && zone.MatchString(held) && !zone.MatchString(text):
		return fmt.Errorf("the time zone is missing: write %s", text+zone.FindString(held))
	case (day.Year() < firstYear || day.Year() > lastYear) && !strings.HasPrefix(held, text[:len("2006")]):
		return fmt.Errorf("that is in the year %d; %w", day.Year(), errUnusual)
	default:
		return nil
	}
}

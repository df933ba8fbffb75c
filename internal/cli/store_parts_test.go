package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"
)

func TestACutoffIsAnAgeOrADate(t *testing.T) {
	now := time.Date(2026, time.March, 10, 12, 0, 0, 0, time.UTC)
	for text, want := range map[string]string{
		"9d":                        "2026-03-01T12:00:00Z",
		"1d12h":                     "2026-03-09T00:00:00Z",
		"36h":                       "2026-03-09T00:00:00Z",
		"6m0s":                      "2026-03-10T11:54:00Z",
		"0s":                        "2026-03-10T12:00:00Z",
		"2026-01-31":                "2026-01-31T00:00:00Z",
		"2026-01-31T01:00:00+02:00": "2026-01-30T23:00:00Z",
		"6m":                        "months or minutes",
		"2026-03-11":                "in the future",
		"":                          "give an age",
		"90":                        "give an age",
		"-1h":                       "give an age",
		"1d-25h":                    "give an age",
		"1y":                        "give an age",
		"99999999999999999999d":     "give an age",
	} {
		at, err := parseCutoff(text, now)
		got := at.UTC().Format(time.RFC3339)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q gave %s, want %s", text, got, want)
		}
	}
}

func TestACellIsNeitherRunNorRounded(t *testing.T) {
	for _, test := range []struct {
		value any
		want  string
	}{
		{"=A1", "'=A1"},
		{"+1", "'+1"},
		{"-1", "'-1"},
		{"@A1", "'@A1"},
		{"＝A1", "'＝A1"},
		{"  =A1", "'  =A1"},
		{"\t=A1", "<U+0009>=A1"},
		{"\r=A1", "<U+000D>=A1"},
		{"a;=A1", "a;'=A1"},
		{"a;\"=A1", "a;'\"=A1"},
		{"a\n=A1", "a\n'=A1"},
		{"a\u202eb", "a<U+202E>b"},
		{"007", "'007"},
		{"1e5", "'1e5"},
		{"1.10", "'1.10"},
		{"3-4", "'3-4"},
		{"123456789012", "'123456789012"},
		{"42", "42"},
		{"ORD-17", "ORD-17"},
		{"null", "null"},
		{"00000000-0000-4000-8000-000000000001", "00000000-0000-4000-8000-000000000001"},
		{(*string)(nil), ""},
		{[]string{"a;=A1", "b; c"}, `["a\u003b=A1","b; c"]`},
	} {
		if got, err := csvCell(test.value); got != test.want || err != nil {
			t.Errorf("%q became %q (%v), want %q", test.value, got, err, test.want)
		}
	}
	long, err := csvCell("x" + strings.Repeat("é", 40_000))
	if err != nil || len(long) > 32_767 || !utf8.ValidString(long) || !strings.Contains(long, "[cut") {
		t.Errorf("a long text became %d bytes ending in %q (%v)", len(long), long[len(long)-60:], err)
	}
}

func TestOnlyALongRunShowsProgress(t *testing.T) {
	for steps, want := range map[int]string{1: "", 3: "Deleted 1 entry so far\nDeleted 2 entries so far\n"} {
		synctest.Test(t, func(t *testing.T) {
			var progress strings.Builder
			count, err := countOff(&progress, "Deleted", func(yield func(int, error) bool) {
				for step := range steps {
					time.Sleep(progressInterval * 3 / 4)
					yield(step, nil)
				}
			}, nil)
			if count != int64(steps) || err != nil || progress.String() != want {
				t.Errorf("counted %d (%v) and said %q, want %d and %q", count, err, &progress, steps, want)
			}
		})
	}
}

package card

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/docket/docket/pkg/api"
)

// token cuts a text into the parts that are marked whole. A link, an address or a number is one, so that 12.50 never
// seems to share its 50. So is each part of a date, and each character of a script without spaces.
var token = regexp.MustCompile(`(?s)\r\n|https?://\S+|[\w.+-]+@[\w.-]+|\d+(?:[.,]\d+)+|\d+|[^\s\d\p{Z}\p{P}\p{S}\p{Han}\p{Hiragana}\p{Katakana}]+|.`)

// A marked text is built a stretch at a time.
type marked []api.Piece

func (m *marked) add(text, mark string) {
	switch last := len(*m) - 1; {
	case last >= 0 && (*m)[last].Mark == mark:
		(*m)[last].Text += text
	case last >= 1 && mark != "" && (*m)[last].Text == " " && (*m)[last-1].Mark == mark:
		// Changed words with only a space between them are one change.
		(*m)[last-1].Text += " " + text
		*m = (*m)[:last]
	case text != "" || mark != "":
		*m = append(*m, api.Piece{Text: text, Mark: mark})
	}
}

// eachRun visits the stretches in which two lists of tokens agree or differ, in order.
func eachRun(was, is []string, diffs []lcs.Diff, visit func(old, now string, same bool)) {
	at := 0
	for _, d := range diffs {
		same := strings.Join(was[at:d.Start], "")
		visit(same, same, true)
		visit(strings.Join(was[d.Start:d.End], ""), strings.Join(is[d.ReplStart:d.ReplEnd], ""), false)
		at = d.End
	}
	rest := strings.Join(was[at:], "")
	visit(rest, rest, true)
}

// tokenDiffs compares place by place if only numbers differ. Otherwise the month of 2027-01-15 would be matched with the day of 2027-03-01.
func tokenDiffs(was, is []string) (diffs []lcs.Diff) {
	isNumber := func(token string) bool { return '0' <= token[0] && token[0] <= '9' }
	if !slices.EqualFunc(was, is, func(a, b string) bool { return a == b || isNumber(a) && isNumber(b) }) {
		return lcs.DiffLines(was, is)
	}
	for i := range was {
		if was[i] != is[i] {
			diffs = append(diffs, lcs.Diff{Start: i, End: i + 1, ReplStart: i, ReplEnd: i + 1})
		}
	}
	return diffs
}

// differences marks what only the old text has, and what only the new one has. It goes line by line first,
// so that a long text with many changes still has each one marked. Two short texts that share nothing have no marks.
func differences(old, now string) (before, after []api.Piece) {
	var was, is marked
	byWord := func(old, now string) {
		a, b := token.FindAllString(old, -1), token.FindAllString(now, -1)
		eachRun(a, b, tokenDiffs(a, b), func(old, now string, same bool) {
			was.add(old, map[bool]string{false: "removed"}[same])
			is.add(now, map[bool]string{false: "added"}[same])
		})
	}
	oldLines, lines := slices.Collect(strings.Lines(old)), slices.Collect(strings.Lines(now))
	eachRun(oldLines, lines, lcs.DiffLines(oldLines, lines), func(old, now string, same bool) {
		a, b := slices.Collect(strings.Lines(old)), slices.Collect(strings.Lines(now))
		switch {
		case same:
			was.add(old, "")
			is.add(now, "")
		case len(a) == len(b):
			for i := range a {
				byWord(a[i], b[i])
			}
		default:
			byWord(old, now)
		}
	})
	const short = 200
	if len(was) == 1 && len(is) == 1 && len(old)+len(now) <= short {
		return nil, nil
	}
	return was, is
}

// slips marks the characters in which an id differs from the one that it nearly is. How they are grouped, and their case, do not count.
func slips(original, copied string) (there, here []api.Piece) {
	counts := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	bones := func(text string) (all []string) {
		for _, r := range text {
			if counts(r) {
				all = append(all, string(unicode.ToLower(r)))
			}
		}
		return all
	}
	was, is := bones(original), bones(copied)
	wrong := [2]map[int]bool{{}, {}}
	if len(was) == len(is) {
		// A swapped pair reads best as two wrong places.
		for i := range was {
			wrong[0][i], wrong[1][i] = was[i] != is[i], was[i] != is[i]
		}
	} else {
		for _, d := range lcs.DiffLines(was, is) {
			for i := d.Start; i < d.End; i++ {
				wrong[0][i] = true
			}
			for i := d.ReplStart; i < d.ReplEnd; i++ {
				wrong[1][i] = true
			}
		}
	}
	if slices.Equal(was, is) {
		return differences(original, copied) // Only the signs or the case can be what differs.
	}
	mark := func(text, as string, wrong map[int]bool) (m marked) {
		n := 0
		for _, r := range text {
			if !counts(r) {
				m.add(string(r), "")
				continue
			}
			m.add(string(r), map[bool]string{true: as}[wrong[n]])
			n++
		}
		return m
	}
	return mark(original, "removed", wrong[0]), mark(copied, "added", wrong[1])
}

// withMarks marks some stretches of a text, over any marks that it has.
func withMarks(text string, pieces []api.Piece, stretches [][2]int, as string) []api.Piece {
	marks := make([]string, 0, len(text))
	for _, piece := range pieces {
		marks = append(marks, slices.Repeat([]string{piece.Mark}, len(piece.Text))...)
	}
	marks = marks[:len(text)]
	for _, s := range stretches {
		copy(marks[s[0]:], slices.Repeat([]string{as}, s[1]-s[0]))
	}
	var m marked
	for from, to := 0, 1; to <= len(text); to++ {
		if to == len(text) || marks[to] != marks[from] {
			m, from = append(m, api.Piece{Text: text[from:to], Mark: marks[from]}), to
		}
	}
	return m
}

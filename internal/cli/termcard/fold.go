package termcard

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/docket/docket/internal/text/plaintext"
)

// How many bytes of a long text are shown.
const (
	valueKept   = 1200 // from the start of a value
	requestKept = 200  // from the start of a request or a rationale
	markReach   = 40   // on each side of a mark
	// leastFolded is the shortest stretch that is worth hiding.
	leastFolded = 60
)

type stretch struct{ start, end int }

// text returns someone's text with its marks. Of a long one it keeps the start,
// and what is around each mark and each deception. Of marks that overlap, the first and longest is shown.
func (d *drawing) text(text string, marks []mark, kept int) string {
	slices.SortStableFunc(marks, func(a, b mark) int { return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(b.end, a.end)) })
	if d.Unfolded {
		kept = len(text)
	}
	wanted := []stretch{{0, wordEdge(text, kept)}, {len(text), len(text)}}
	for _, m := range marks {
		wanted = append(wanted, stretch{wordEdge(text, m.start-markReach), wordEdge(text, m.end+markReach)})
	}
	for _, at := range plaintext.Deceptions(text) {
		wanted = append(wanted, stretch{wordEdge(text, at-markReach), wordEdge(text, at+markReach)})
	}
	slices.SortFunc(wanted, func(a, b stretch) int { return cmp.Compare(a.start, b.start) })
	shown := []stretch{{}}
	for _, next := range wanted {
		if last := &shown[len(shown)-1]; next.start-last.end < leastFolded {
			last.end = max(last.end, next.end)
		} else {
			shown, d.folded = append(shown, next), true
		}
	}
	return d.marked(text, marks, shown)
}

// wordEdge returns the start of a word near an offset, or else that of a character.
func wordEdge(text string, at int) int {
	const longestWord = 20
	if at <= 0 || at >= len(text) {
		return min(max(at, 0), len(text))
	}
	from := max(at-longestWord, 0)
	if space := strings.LastIndexAny(text[from:at], " \n"); space >= 0 || from == 0 {
		return from + space + 1
	}
	return plaintext.Boundary(text, at)
}

// gap stands for text that is folded away.
func (s *Screen) gap(text string) string {
	return s.Paint(Faint, fmt.Sprintf("(… %d characters …)", utf8.RuneCountInString(text)))
}

// Package near finds the identifier that another one nearly is.
package near

import (
	"math/bits"
	"slices"
	"strings"
)

// An Index holds identifiers to compare with.
type Index struct {
	ids []id
	// forwards and backwards are the positions of ids, sorted from either end.
	forwards, backwards []int
	reach               int
}

type id struct {
	text, reversed string
	// runes is nil until it is compared, which most never are.
	runes []rune
	// bag has a bit for each character. One edit changes at most two.
	bag uint64
}

// budget is how many pairs may be compared. Past it, each identifier is compared only with those
// that share the most of its start or of its end, so that time grows in step with the input.
const budget = 1 << 18

func newID(text string) id {
	made := id{text: text}
	for _, r := range text {
		made.bag |= 1 << (r % 61)
	}
	return made
}

// New returns an Index of known, which will be asked about so many suspects.
func New(known []string, suspects int) *Index {
	x := &Index{ids: make([]id, len(known)), forwards: make([]int, len(known)), reach: max(8, budget/suspects/4)}
	for i, text := range known {
		x.ids[i], x.forwards[i] = newID(text), i
	}
	if len(known) > 4*x.reach {
		for i := range x.ids {
			x.ids[i].reversed = reverse(known[i])
		}
		x.backwards = slices.Clone(x.forwards)
		slices.SortFunc(x.forwards, func(a, b int) int { return strings.Compare(x.ids[a].text, x.ids[b].text) })
		slices.SortFunc(x.backwards, func(a, b int) int { return strings.Compare(x.ids[a].reversed, x.ids[b].reversed) })
	}
	return x
}

func reverse(text string) string {
	reversed := []byte(text)
	slices.Reverse(reversed)
	return string(reversed)
}

// Nearest returns the position of the identifier that text is within two characters of, or else
// a piece of, or -1. The earliest wins a tie. It passes over those that skip is true of.
func (x *Index) Nearest(text string, skip func(int) bool) int {
	const piece = 3
	suspect, runes, best, least := newID(text), []rune(text), -1, piece+1
	// Two changes turn a very short identifier into any other.
	allowed := min(2, (len(runes)-1)/2)
	for _, i := range x.Neighbours(text) {
		known, apart := &x.ids[i], piece+1
		if bits.OnesCount64(known.bag^suspect.bag) <= 2*allowed {
			if known.runes == nil {
				known.runes = []rune(known.text)
			}
			if edits := distance(runes, known.runes, allowed); edits <= allowed {
				apart = edits
			}
		}
		if apart > piece && suspect.bag&^known.bag == 0 && len(text) >= 3 && strings.Contains(known.text, text) {
			apart = piece
		}
		if (apart < least || apart == least && i < best) && !skip(i) {
			best, least = i, apart
		}
	}
	return best
}

// Neighbours returns the positions of the identifiers that text is to be compared with. In a small Index that is all of them.
func (x *Index) Neighbours(text string) []int {
	if x.backwards == nil {
		return x.forwards
	}
	around := func(sorted []int, target string, key func(int) string) []int {
		at, _ := slices.BinarySearchFunc(sorted, target, func(i int, target string) int { return strings.Compare(key(i), target) })
		return sorted[max(at-x.reach, 0):min(at+x.reach, len(sorted))]
	}
	return slices.Concat(
		around(x.forwards, text, func(i int) string { return x.ids[i].text }),
		around(x.backwards, reverse(text), func(i int) string { return x.ids[i].reversed }),
	)
}

// Within reports whether two edits or fewer turn one text into the other.
func Within(a, b string) bool {
	const edits = 2
	return max(len(a)-len(b), len(b)-len(a)) <= edits && distance([]rune(a), []rune(b), edits) <= edits
}

// distance counts the characters to add, drop, change or swap, and stops once it is past limit.
func distance(a, b []rune, limit int) int {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if gap := max(len(a)-len(b), len(b)-len(a)); len(a) == 0 || len(b) == 0 || gap > limit {
		return gap
	}
	if limit == 0 {
		return 1
	}
	least := min(distance(a[1:], b[1:], limit-1), distance(a[1:], b, limit-1), distance(a, b[1:], limit-1))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		least = min(least, distance(a[2:], b[2:], limit-1))
	}
	return least + 1
}

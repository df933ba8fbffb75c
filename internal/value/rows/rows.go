// Package rows finds which row of an old list each row of a new one came from.
package rows

import (
	"slices"

	"github.com/docket/docket/internal/text/words"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
)

// Pair returns, for each row of now, the index of the row of was that it came from, or -1. Rows with
// the same id pair first. Then equal rows do, then those that share most cells, then those left in one place.
func Pair(was, now []affidavit.Value) []int {
	p := pairing{from: slices.Repeat([]int{-1}, len(now)), taken: make([]bool, len(was))}
	if len(was) == 0 {
		return p.from
	}
	if id := idColumn(was, now); id != "" {
		p.pairBy(was, now, func(row affidavit.Value) []string {
			cell, _ := pointer.Get(row, id)
			return []string{string(cell.Canonical())}
		})
		// A row with another id is another row, unless it stands in the old one's place and keeps one of its cells.
		for i := range min(len(was), len(now)) {
			if old := cellsOf(was[i]); slices.ContainsFunc(cellsOf(now[i]), func(cell string) bool { return slices.Contains(old, cell) }) {
				p.pair(i, i)
			}
		}
		return p.from
	}
	for i := range min(len(was), len(now)) {
		if was[i].Equal(now[i]) {
			p.pair(i, i)
		}
	}
	p.pairBy(was, now, func(row affidavit.Value) []string { return []string{string(row.Canonical())} })
	p.pairBy(was, now, cellsOf)
	for i := range min(len(was), len(now)) {
		p.pair(i, i)
	}
	return p.from
}

func cellsOf(row affidavit.Value) (cells []string) {
	for token, cell := range pointer.Children(row) {
		cells = append(cells, token+"\x00"+string(cell.Canonical()))
	}
	return cells
}

// namesRow reports whether a member's name says that it could tell one row from another.
func namesRow(name string) bool {
	return words.NamesID(name) || words.NameEndsIn(name, "code", "number", "key", "email")
}

// idColumn returns the pointer of the first member that is named as an id, and that tells apart the rows of each list.
func idColumn(was, now []affidavit.Value) string {
	tellsApart := func(list []affidavit.Value, at string) bool {
		seen := map[string]bool{}
		for _, row := range list {
			if cell, found := pointer.Get(row, at); found {
				seen[string(cell.Canonical())] = true
			}
		}
		return len(seen) == len(list)
	}
	for name := range was[0].Members() {
		if at := pointer.To("", name); namesRow(name) && tellsApart(was, at) && tellsApart(now, at) {
			return at
		}
	}
	return ""
}

type pairing struct {
	from  []int
	taken []bool
}

func (p pairing) pair(row, old int) {
	if p.from[row] < 0 && !p.taken[old] {
		p.from[row], p.taken[old] = old, true
	}
}

// pairBy pairs the rows that are left by the features that they share, the closest pairs first.
func (p pairing) pairBy(was, now []affidavit.Value, features func(affidavit.Value) []string) {
	// A feature that many rows share says little, and following them all would take quadratic time.
	const maxHolders = 8
	holders := map[string][]int{}
	for old, row := range was {
		if !p.taken[old] {
			for _, feature := range features(row) {
				holders[feature] = append(holders[feature], old)
			}
		}
	}
	type candidate struct{ row, old, shared int }
	var candidates []candidate
	for row := range now {
		if p.from[row] >= 0 {
			continue
		}
		shared := map[int]int{}
		for _, feature := range features(now[row]) {
			olds := holders[feature]
			for _, old := range olds[:min(len(olds), maxHolders)] {
				shared[old]++
			}
			if len(olds) > maxHolders {
				holders[feature] = olds[1:]
			}
		}
		for old, count := range shared {
			candidates = append(candidates, candidate{row, old, count})
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return slices.Compare([]int{b.shared, a.row, a.old}, []int{a.shared, b.row, b.old})
	})
	for _, c := range candidates {
		p.pair(c.row, c.old)
	}
}

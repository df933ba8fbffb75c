package trace

import (
	"slices"
	"strconv"
	"strings"

	"github.com/docket/docket/internal/text/pointer"
	"github.com/docket/docket/pkg/affidavit"
)

// Amended returns a copy of t for a call whose fields were before and are now after.
// Only changed and added leaves become Reviewer, and lose their doubts. A row that
// only moved keeps its origins, and a folded subtree keeps its worst origin and its doubts.
func (t Trace) Amended(before, after map[string]affidavit.Value) Trace {
	if t == nil {
		return nil
	}
	a := amendment{old: t, out: Trace{}}
	for p, leaf := range t {
		field, _ := pointer.Cut(p)
		_, was := before[field]
		if _, is := after[field]; p == EntityID || !was && !is {
			a.out[p] = leaf
		}
	}
	for field, now := range after {
		p := pointer.To("", field)
		if was, existed := before[field]; existed {
			a.compare(p, was, p, now)
		} else {
			a.add(p, now)
		}
	}
	return a.out.folded(maxEntries)
}

type amendment struct{ old, out Trace }

func (a amendment) add(to string, v affidavit.Value) {
	if len(to) > maxPointer && hasChildren(v) {
		a.out[to] = Leaf{Origin: Reviewer, Doubts: []Doubt{}, Folded: countLeaves(v)}
		return
	}
	for token, child := range pointer.Children(v) {
		a.add(pointer.To(to, token), child)
	}
	if !hasChildren(v) {
		a.out[to] = Leaf{Origin: Reviewer, Doubts: []Doubt{}}
	}
}

// compare traces now, at the pointer to, given that it replaces was at the pointer from.
func (a amendment) compare(from string, was affidavit.Value, to string, now affidavit.Value) {
	leaf, traced := a.old[from]
	switch {
	case traced && leaf.Folded > 0 && hasChildren(now):
		leaf.Folded, leaf.Doubts = countLeaves(now), slices.Clone(leaf.Doubts)
		for i, doubt := range leaf.Doubts {
			if rest, inside := strings.CutPrefix(doubt.Pointer, from); inside {
				leaf.Doubts[i].Pointer = to + rest
			}
		}
		a.out[to] = leaf
	case !hasChildren(now) && was.Equal(now):
		if traced {
			a.out[to] = leaf
		}
	case !hasChildren(now) || was.Type() != now.Type():
		a.add(to, now)
	case now.Type() == affidavit.TypeArray:
		oldRows, rows := slices.Collect(was.Items()), slices.Collect(now.Items())
		for i, j := range pairRows(oldRows, rows) {
			if j < 0 {
				a.add(to+"/"+strconv.Itoa(i), rows[i])
			} else {
				a.compare(from+"/"+strconv.Itoa(j), oldRows[j], to+"/"+strconv.Itoa(i), rows[i])
			}
		}
	default:
		oldMembers := childrenOf(was)
		for name, member := range now.Members() {
			if old, existed := oldMembers[name]; existed {
				a.compare(pointer.To(from, name), old, pointer.To(to, name), member)
			} else {
				a.add(pointer.To(to, name), member)
			}
		}
	}
}

// pairRows returns, for each row of now, the index of the row of was that it came from, or -1.
// Equal rows pair first, then those that share most cells, then those in the same position.
func pairRows(was, now []affidavit.Value) []int {
	p := pairing{from: slices.Repeat([]int{-1}, len(now)), taken: make([]bool, len(was))}
	for i := range min(len(was), len(now)) {
		if was[i].Equal(now[i]) {
			p.pair(i, i)
		}
	}
	p.pairBy(was, now, func(row affidavit.Value) []string { return []string{string(row.Canonical())} })
	p.pairBy(was, now, func(row affidavit.Value) (cells []string) {
		for token, cell := range pointer.Children(row) {
			cells = append(cells, token+"\x00"+string(cell.Canonical()))
		}
		return cells
	})
	for i := range min(len(was), len(now)) {
		p.pair(i, i)
	}
	return p.from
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

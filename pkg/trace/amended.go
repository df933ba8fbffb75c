package trace

import (
	"slices"
	"strconv"
	"strings"

	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/internal/value/rows"
	"github.com/docket/docket/pkg/affidavit"
)

// Amended returns a copy of t for a call whose fields were before and are now after.
// Only changed and added leaves become Reviewer, and lose their doubts. A row that
// only moved keeps its origins, and a folded subtree keeps its worst origin and its doubts.
func Amended(t Trace, before, after map[string]affidavit.Value) Trace {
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
	return folded(a.out, maxEntries)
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
		oldRows, newRows := slices.Collect(was.Items()), slices.Collect(now.Items())
		for i, j := range rows.Pair(oldRows, newRows) {
			if j < 0 {
				a.add(to+"/"+strconv.Itoa(i), newRows[i])
			} else {
				a.compare(from+"/"+strconv.Itoa(j), oldRows[j], to+"/"+strconv.Itoa(i), newRows[i])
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

package trace

import (
	"maps"
	"slices"
	"strings"

	"github.com/docket/docket/internal/text/pointer"
)

// maxEntries is how many entries a trace has before its subtrees fold.
const maxEntries = 500

// Field returns a field's origin, which is Untrusted if any leaf's is and otherwise
// the weakest, and the doubts of all its leaves. The origin is "" if it has no leaves.
func (t Trace) Field(name string) (origin Origin, doubts []Doubt) {
	field := pointer.To("", name)
	if leaf, whole := t[field]; whole {
		return leaf.Origin, leaf.Doubts
	}
	var inside []string
	for p := range t {
		if pointer.Within(p, field) {
			inside = append(inside, p)
		}
	}
	slices.Sort(inside)
	var all Leaf
	for _, p := range inside {
		all.absorb(p, t[p])
	}
	return all.Origin, all.Doubts
}

// Leaf returns the entry of the value at a JSON Pointer, or that of the folded subtree which holds it.
func (t Trace) Leaf(at string) Leaf {
	for ; at != ""; at = at[:max(strings.LastIndexByte(at, '/'), 0)] {
		if leaf, found := t[at]; found {
			return leaf
		}
	}
	return Leaf{}
}

// worse reports whether o deserves less faith than other. An origin of a later version deserves least.
func (o Origin) worse(other Origin) bool {
	worstFirst := []Origin{Untrusted, Model, System, Person, Reviewer}
	return slices.Index(worstFirst, o) < slices.Index(worstFirst, other)
}

// absorb adds the leaf at p to a folded subtree.
func (l *Leaf) absorb(p string, leaf Leaf) {
	if l.Folded == 0 {
		l.Shown, l.Doubts = true, []Doubt{}
	}
	if l.Folded == 0 || leaf.Origin.worse(l.Origin) {
		l.Origin, l.Tool = leaf.Origin, leaf.Tool
	}
	l.Shown = l.Shown && leaf.Shown
	l.Folded += max(leaf.Folded, 1)
	for _, doubt := range leaf.Doubts {
		if doubt.Pointer == "" {
			doubt.Pointer = p
		}
		l.Doubts = append(l.Doubts, doubt)
	}
}

// folded returns t with at most limit entries, or else one for each field. The largest fields fold first.
func (t Trace) folded(limit int) Trace {
	if len(t) <= limit {
		return t
	}
	fields := map[string][]string{}
	for _, p := range slices.Sorted(maps.Keys(t)) {
		fields[ancestor(p, 1)] = append(fields[ancestor(p, 1)], p)
	}
	depths := map[string]int{}
	for quota, total := max(limit, 1), len(t); total > limit && quota > 0; quota /= 2 {
		total = 0
		for field, pointers := range fields {
			depth, entries := deepestWithin(pointers, quota)
			depths[field], total = depth, total+entries
		}
	}
	out := Trace{}
	for field, pointers := range fields {
		for _, p := range pointers {
			root := ancestor(p, depths[field])
			subtree := out[root]
			if root == p {
				subtree = t[p]
			} else {
				subtree.absorb(p, t[p])
			}
			out[root] = subtree
		}
	}
	return out
}

// deepestWithin returns the greatest depth at which sorted pointers make at most quota entries.
func deepestWithin(pointers []string, quota int) (depth, entries int) {
	for depth, entries = 1, 1; entries < len(pointers); depth++ {
		count, last, deeper := 0, "", false
		for _, p := range pointers {
			root := ancestor(p, depth+1)
			if deeper = deeper || root != p; root != last {
				count, last = count+1, root
			}
			if count > quota {
				return depth, entries
			}
		}
		if entries = count; !deeper {
			return depth + 1, entries
		}
	}
	// Every pointer has an entry of its own, so none needs to be cut.
	return 1 << 30, entries
}

// ancestor returns the first depth tokens of p.
func ancestor(p string, depth int) string {
	end := 0
	for ; depth > 0 && end < len(p); depth-- {
		next := strings.IndexByte(p[end+1:], '/')
		if next < 0 {
			return p
		}
		end += next + 1
	}
	return p[:end]
}

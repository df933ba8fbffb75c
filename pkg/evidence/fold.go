package evidence

import (
	"slices"
	"strings"

	"github.com/docket/docket/internal/value/pointer"
)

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
		all.Absorb(p, t[p])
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

// Absorb adds the leaf at p to a folded subtree.
func (l *Leaf) Absorb(p string, leaf Leaf) {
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

package trace

import (
	"maps"
	"slices"
	"strings"
)

// maxEntries is how many entries a trace has before its subtrees fold.
const maxEntries = 500

// folded returns t with at most limit entries, or else one for each field. The largest fields fold first.
func folded(t Trace, limit int) Trace {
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
				subtree.Absorb(p, t[p])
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

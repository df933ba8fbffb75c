package pointer

import (
	"slices"

	"github.com/docket/docket/pkg/affidavit"
)

// Select returns what patterns point to in v, by pointer. In a pattern, * stands for any item or member.
func Select(v affidavit.Value, patterns []string) map[string]affidavit.Value {
	found := map[string]affidavit.Value{}
	if len(patterns) > 0 {
		selectInto(found, "", v, patterns)
	}
	return found
}

func selectInto(found map[string]affidavit.Value, at string, v affidavit.Value, patterns []string) {
	if slices.Contains(patterns, "") {
		found[at] = v
		return
	}
	for token, child := range Children(v) {
		if rest := Below(patterns, token); rest != nil {
			selectInto(found, To(at, token), child, rest)
		}
	}
}

// Below returns what is left of the patterns that go on through token.
func Below(patterns []string, token string) (rests []string) {
	for _, pattern := range patterns {
		if first, rest := Cut(pattern); first == token || first == "*" {
			rests = append(rests, rest)
		}
	}
	return rests
}

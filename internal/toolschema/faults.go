package toolschema

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/docket/docket/internal/value/pointer"
)

// These keep a refusal small enough for a model to read.
const (
	maxListed    = 100
	maxWord      = 600
	maxDescribed = 16 << 10
)

// A Fault is one value that does not fit.
type Fault struct {
	// Pointer is empty for the whole.
	Pointer string
	// Remedy goes on from the pointer, as in "must be a number".
	Remedy string

	// wanted is what the value could have been, if it is of the wrong type or none of the choices.
	wanted    []string
	wrongType bool
}

const endless = "cannot be checked, since the schema refers to itself without end"

// BlamesSchema reports whether the fault is the schema's own, so that no other value would mend it.
func (f Fault) BlamesSchema() bool { return f.Remedy == endless }

// Faults are all that is wrong with one document.
type Faults []Fault

func (faults Faults) Error() string { return faults.Describe("the schema") }

// Under returns the faults of a part as faults of the whole that holds it at the pointer at.
func (faults Faults) Under(at string) Faults {
	moved := slices.Clone(faults)
	for i := range moved {
		moved[i].Pointer = at + moved[i].Pointer
	}
	return moved
}

// Describe puts the faults in one sentence, in which those with the same remedy share it.
func (faults Faults) Describe(whole string) string {
	var remedies, clauses []string
	places := map[string][]string{}
	for _, f := range faults {
		if places[f.Remedy] == nil {
			remedies = append(remedies, f.Remedy)
		}
		places[f.Remedy] = append(places[f.Remedy], cmp.Or(f.Pointer, whole))
	}
	room := maxDescribed
	for i, remedy := range remedies {
		if room < 0 {
			clauses = append(clauses, fmt.Sprintf("and %d more faults", len(remedies)-i))
			break
		}
		clause := listed(places[remedy], "and") + " " + remedy
		if len(places[remedy]) > 1 {
			clause = "each of " + clause
		}
		clauses, room = append(clauses, clause), room-len(clause)
	}
	return strings.Join(clauses, "; ")
}

// listed joins words as a sentence does.
func listed(words []string, conjunction string) string {
	shown := make([]string, 0, min(len(words), maxListed)+1)
	for _, word := range words[:min(len(words), maxListed)] {
		shown = append(shown, clip(word))
	}
	if len(words) > maxListed {
		shown = append(shown, fmt.Sprintf("%d more", len(words)-maxListed))
	}
	last := len(shown) - 1
	if last < 1 {
		return strings.Join(shown, "")
	}
	return strings.Join(shown[:last], ", ") + " " + conjunction + " " + shown[last]
}

func clip(text string) string {
	if len(text) <= maxWord {
		return text
	}
	return strings.ToValidUTF8(text[:maxWord], "") + "…"
}

// inOrder sorts the faults by place, since the library visits members at random.
func (faults Faults) inOrder() Faults {
	slices.SortFunc(faults, func(a, b Fault) int {
		return cmp.Or(comparePointers(a.Pointer, b.Pointer), strings.Compare(a.Remedy, b.Remedy))
	})
	return slices.CompactFunc(faults, func(a, b Fault) bool { return a.Pointer == b.Pointer && a.Remedy == b.Remedy })
}

// comparePointers puts /lines/2 before /lines/10.
func comparePointers(a, b string) int {
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	start := max(strings.LastIndexByte(a[:shared], '/'), 0)
	return cmp.Or(cmp.Compare(indexAt(a[start:]), indexAt(b[start:])), strings.Compare(a, b))
}

func indexAt(p string) int {
	token, _ := pointer.Cut(p)
	index, _ := strconv.Atoi(token)
	return index
}

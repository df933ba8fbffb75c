package suggest

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/docket/docket/internal/text/glob"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace"
)

// A sample keeps up to this many members of an object, and this many different values in one place.
const (
	maxMembers = 100
	maxChoices = 8
)

// A sample sums up many calls of one tool.
type sample struct {
	root place
	// origins counts the origins of each field, and of the entity's id.
	origins map[string]map[trace.Origin]int
}

// A place is one position in the arguments, with what has been seen there. All the items of a list are one place.
type place struct {
	count   int
	types   map[affidavit.Type]int
	members map[string]*place
	item    *place
	// byModel counts the values that the model supplied, and sentences those of them that are free text.
	byModel, sentences int
	// choices counts each value, for as long as there are few.
	choices    map[affidavit.Value]int
	manyValues bool
	// numbers counts the numbers by the round number at or above each, and least is the lowest.
	numbers     map[float64]int
	least       float64
	numberCount int
}

func (s *sample) add(values map[string]affidavit.Value, traced trace.Trace) {
	s.root.add("", affidavit.Object(values), traced)
	if s.origins == nil {
		s.origins = map[string]map[trace.Origin]int{}
	}
	for field, origin := range originsOf(values, traced) {
		if s.origins[field] == nil && len(s.origins) <= maxMembers {
			s.origins[field] = map[trace.Origin]int{}
		}
		if s.origins[field] != nil {
			s.origins[field][origin]++
		}
	}
}

func originsOf(values map[string]affidavit.Value, traced trace.Trace) map[string]trace.Origin {
	origins := map[string]trace.Origin{}
	for field := range values {
		origins[field], _ = traced.Field(field)
	}
	if entity, found := traced[trace.EntityID]; found {
		origins[trace.EntityID] = entity.Origin
	}
	return origins
}

func (p *place) add(at string, v affidavit.Value, traced trace.Trace) {
	if p.count++; p.types == nil {
		p.types, p.members, p.choices, p.numbers = map[affidavit.Type]int{}, map[string]*place{}, map[affidavit.Value]int{}, map[float64]int{}
	}
	p.types[v.Type()]++
	for token, child := range pointer.Children(v) {
		switch {
		case v.Type() == affidavit.TypeArray:
			p.item = cmp.Or(p.item, new(place))
			p.item.add(pointer.To(at, token), child, traced)
		case p.members[token] != nil || len(p.members) < maxMembers:
			p.members[token] = cmp.Or(p.members[token], new(place))
			p.members[token].add(pointer.To(at, token), child, traced)
		}
	}
	text, _ := v.Text()
	if v.Type() == affidavit.TypeArray || v.Type() == affidavit.TypeObject || v.IsBlank() || text == trace.Hidden {
		return
	}
	if traced.Leaf(at).Origin == trace.Model {
		if p.byModel++; strings.Contains(strings.TrimSpace(text), " ") {
			p.sentences++
		}
	}
	if p.manyValues = p.manyValues || p.choices[v] == 0 && len(p.choices) == maxChoices; !p.manyValues {
		p.choices[v]++
	}
	if number, ok := numberIn(v); ok {
		if p.numberCount++; p.numberCount == 1 || number < p.least {
			p.least = number
		}
		p.numbers[roundUp(number)]++
	}
}

// soleType returns the one type other than null that was seen there, or "".
func (p *place) soleType() (sole affidavit.Type) {
	for t := range p.types {
		if t != affidavit.TypeNull && sole != "" {
			return ""
		} else if t != affidavit.TypeNull {
			sole = t
		}
	}
	return sole
}

// find returns the place that a pointer leads to from p, in which * stands for the items of a list. It is empty if nothing was seen there.
func (p *place) find(at string) *place {
	for pointer.Valid(at) {
		var token string
		if token, at = pointer.Cut(at); token == "*" && p.item != nil {
			p = p.item
		} else {
			p = cmp.Or(p.members[token], new(place))
		}
	}
	return p
}

// numberIn also reads a number that is sent as text.
func numberIn(v affidavit.Value) (float64, bool) {
	text, _ := v.Text()
	number, err := strconv.ParseFloat(cmp.Or(text, v.String()), 64)
	return number, err == nil && math.Abs(number) < 1e15
}

// roundUp returns the nearest number at or above n that a person would choose as a limit.
func roundUp(n float64) float64 {
	if n <= 0 {
		return 0
	}
	for power := 1.0; ; power *= 10 {
		for _, step := range [...]float64{1, 1.5, 2, 2.5, 3, 4, 5, 6, 7.5} {
			if limit := step * power; limit >= n && limit == math.Trunc(limit) {
				return limit
			}
		}
	}
}

// schema returns a JSON Schema that takes all that was seen in a place.
func (p *place) schema(hidden map[string]bool, at string) map[string]any {
	schema := map[string]any{}
	if hidden[at] {
		return schema // Only a placeholder was seen.
	}
	if types := slices.Sorted(maps.Keys(p.types)); len(types) == 1 {
		schema["type"] = types[0]
	} else if len(types) > 1 {
		schema["type"] = types
	}
	if p.item != nil {
		schema["items"] = p.item.schema(hidden, at+"/*")
	}
	if len(p.members) > 0 && len(p.members) < maxMembers {
		properties := map[string]any{}
		for name, member := range p.members {
			properties[name] = member.schema(hidden, pointer.To(at, name))
		}
		schema["properties"] = properties
	}
	return schema
}

// withAnyItem puts * in the place of each index of a pointer.
func withAnyItem(at string) string {
	tokens := strings.Split(at, "/")
	for i, token := range tokens {
		if _, err := strconv.Atoi(token); err == nil {
			tokens[i] = "*"
		}
	}
	return strings.Join(tokens, "/")
}

// sources counts, for each tool that is not trusted, the calls that its results held up.
type sources map[string]*source

type source struct {
	// ends counts the calls that trusting the tool alone would free, and shares those that need another tool trusted too.
	ends, shares int
	// prose counts the calls for which its result was mostly running text.
	prose, calls int
}

func (s sources) add(traced trace.Trace, trust *trace.Trust) {
	tools, hopeless := map[string]bool{}, false
	for _, leaf := range traced {
		if leaf.Origin == trace.Untrusted && leaf.Tool != "" && !glob.Any(trust.Tools, leaf.Tool) {
			tools[leaf.Tool] = tools[leaf.Tool] || leaf.Prose
		}
		hopeless = hopeless || len(leaf.Doubts) > 0 || leaf.Origin == trace.Untrusted && leaf.IfTrusted != trace.System
	}
	for name, prose := range tools {
		if s[name] == nil && len(s) == maxTools {
			continue
		}
		counts := cmp.Or(s[name], new(source))
		s[name] = counts
		switch counts.calls++; {
		case prose:
			counts.prose++
		case hopeless:
		case len(tools) == 1:
			counts.ends++
		default:
			counts.shares++
		}
	}
}

package trace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/docket/docket/pkg/trace/internal/mention"
)

// A callOff is the words with which a person takes their request back, such as "never mind".
type callOff struct {
	sighting
	// mayUndo means that they could be a request too, as "cancel it" can.
	mayUndo bool
	// isVague means that they are a whole message which objects to something. It may only correct one value.
	isVague bool
}

// noteCallOff keeps the call-off in a passage of the person's, if it has one. A call-off stands until a later message says more than "thanks".
func (s *search) noteCallOff(p passage) {
	var c callOff
	if c.start, c.end = s.text.Forbids(s.toolNouns); c.end == 0 {
		c.start, c.end, c.mayUndo = s.text.CallOff()
	}
	// A first message such as "It didn't arrive" has no request to object to.
	if c.end == 0 && s.wroteBefore {
		if c.isVague, c.mayUndo = s.text.Objects(s.askedAside); c.isVague {
			c.start, c.end = s.text.Bytes(mention.Span{To: s.text.Len()})
		}
	}
	if s.askedAside = false; c.end > 0 {
		c.passage = new(p)
		s.callOff = new(c)
	} else if s.callOff != nil && s.callOff.message < p.message && !s.text.OnlyCourtesy() {
		s.callOff = nil
	}
}

// takeBack negates all that the person gave, if they called the request off and did not go on to give or correct one of the call's values.
func (s *search) takeBack(tool string) {
	c := s.callOff
	if c == nil || c.mayUndo && s.named(tool).Undoes {
		return
	}
	isSaid := func(l leaf) bool { return l.sought != nil && l.origin == Person }
	goesOn := func(at *sighting) bool { return at.after(&c.sighting) || c.isVague && at.overlaps(&c.sighting) }
	if slices.ContainsFunc(s.leaves, func(l leaf) bool {
		return isSaid(l) && (goesOn(l.source) || l.latest != nil && goesOn(&l.latest.sighting) || l.changed != nil && goesOn(&l.changed.sighting)) ||
			c.isVague && l.negated != nil && goesOn(l.negated)
	}) {
		return
	}
	// If the person gave none of the values, the doubt goes on those that were looked up for them. Otherwise an order could still approve.
	// A question after the call-off may be a new request, and nothing shows whether they were looked up for that one.
	doubtsLookups := !slices.ContainsFunc(s.leaves, isSaid) && !strings.Contains(c.text[c.end:], "?")
	for i := range s.leaves {
		if l := &s.leaves[i]; isSaid(*l) {
			l.origin, l.source, l.negated = Model, nil, &c.sighting
		} else if doubtsLookups && l.sought != nil && l.origin == System {
			l.negated = cmp.Or(l.negated, &c.sighting)
		}
	}
}

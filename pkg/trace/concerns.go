package trace

import (
	"fmt"
	"strings"

	"github.com/docket/docket/internal/value/pointer"
)

// The limits of a filing's concerns.
const (
	maxConcerns     = 10
	maxConcernBytes = 500
)

// CheckConcerns returns an error that names the first malformed concern and the cause.
func CheckConcerns(concerns []Concern) error {
	if len(concerns) > maxConcerns {
		return fmt.Errorf("concerns has %d items, and may have %d", len(concerns), maxConcerns)
	}
	for i, c := range concerns {
		switch {
		case strings.TrimSpace(c.Text) == "":
			return fmt.Errorf("concerns[%d]: text is missing", i)
		case len(c.Text) > maxConcernBytes:
			return fmt.Errorf("concerns[%d]: text has %d bytes, and may have %d", i, len(c.Text), maxConcernBytes)
		case len(c.By) > maxName:
			return fmt.Errorf("concerns[%d]: by has %d bytes, and may have %d", i, len(c.By), maxName)
		case len(c.Pointer) > maxPointer:
			return fmt.Errorf("concerns[%d]: pointer has %d bytes, and may have %d", i, len(c.Pointer), maxPointer)
		case c.Pointer != "" && c.Pointer != EntityID && !pointer.Valid(c.Pointer):
			return fmt.Errorf("concerns[%d]: pointer is %.40q, and must be a JSON Pointer such as /amount, or entityId", i, c.Pointer)
		}
	}
	return nil
}

// raisedAt returns a doubt for each concern that names the value at a site, or an object or a list that holds it.
func raisedAt(at site, concerns []Concern, cite *citer) (doubts []Doubt) {
	for _, c := range concerns {
		if c.Pointer != "" && (c.Pointer == at.pointer || pointer.Within(at.pointer, c.Pointer) || at.merged && pointer.Within(c.Pointer, at.pointer)) {
			doubts = append(doubts, Doubt{Kind: Raised, Text: cite.Scrub(c.Text), By: cite.Scrub(c.By)})
		}
	}
	return doubts
}

package harness

import (
	"slices"

	"github.com/docket/docket/pkg/docket"
)

// noteReach counts a Standing Order that matched and was held back as reached, too.
func (r *run) noteReach(record *docket.Record) {
	for _, full := range record.Overflows {
		r.reached = append(r.reached, full.Policy)
	}
	if r.hold = record.Hold; record.Hold != nil {
		r.reached = append(r.reached, record.Hold.Policy)
	}
	if record.Policy != nil {
		r.reached = append(r.reached, record.Policy.ID)
	}
}

func unreached(policies []docket.Policy, reached []string) (failures []Failure) {
	for _, policy := range policies {
		if id := policy.Describe().ID; !slices.Contains(reached, id) {
			failures = append(failures, Failure{Policy: id, Reason: "no case reaches the policy"})
		}
	}
	return failures
}

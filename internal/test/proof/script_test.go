package proof

import (
	"fmt"
	"math/rand/v2"
)

// The sorts of entry.
const (
	plain = iota
	multiParty
	escalating
	groupQuorum
)

func newScript(random *rand.Rand, sort, worker int) (script []act) {
	settling := []verb{approve, approve, approve, approve, approve, reject, withdraw, sweep, read, file}
	executing := []verb{claim, claim, revoke, report, read, revise}
	steps, people := [][]verb{{file}, settling, settling, executing, executing}, []string{"ana"}
	switch moving := []verb{refer, refer, refer, sweep}; sort {
	case multiParty, groupQuorum:
		people = approvers
	case escalating:
		deciding := []verb{approve, reject, reject, refer}
		steps = [][]verb{{file}, moving, moving, {sweep}, deciding, deciding, executing, {revise}}
		people = []string{"ana", "ana", "bo", controller, controller}
	}
	for step, choices := range steps {
		script = append(script, act{
			verb: choices[random.IntN(len(choices))], mark: fmt.Sprintf("w%d.%d", worker, step), claimToken: fmt.Sprint("w", worker),
			person: people[random.IntN(len(people))], to: []string{"ana", "bo", "bo"}[random.IntN(3)],
			multiParty: sort == multiParty || sort == groupQuorum, escalates: sort == escalating,
			byGroup: sort == groupQuorum, relayed: sort == groupQuorum && random.IntN(2) == 0,
		})
	}
	return script
}

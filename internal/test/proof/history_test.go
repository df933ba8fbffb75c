package proof

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"
	"github.com/google/uuid"
)

const (
	// window is the review window of the entries whose deadline a race crosses.
	window  = 10 * time.Second
	workers = 4
	// maxRepeats is only ever used up by a service that is not coming back.
	maxRepeats = 50
)

// A history is every act on one entry, with its answer and when it ran.
type history struct {
	*target
	entryID string

	// order stamps calls and returns, so that the check depends on no timer.
	order      atomic.Int64
	mu         sync.Mutex
	operations []porcupine.Operation
}

// race has the workers file one entry at once, fight over its outcome, and then
// over its execution. Each act moves the clock by pace.
func (tg *target) race(random *rand.Rand, pace time.Duration) *history {
	h := &history{target: tg, entryID: uuid.NewString()}
	sort := random.IntN(groupQuorum)
	if sort == multiParty && tg.relay != "" && random.IntN(2) == 0 {
		sort = groupQuorum
	}
	var running sync.WaitGroup
	if sort == escalating {
		// Its script is longer, and its escalation must come before its decisions.
		pace = window/30 + pace/10
	}
	for worker := range workers {
		script := newScript(random, sort, worker)
		running.Go(func() {
			for _, a := range script {
				h.do(a)
				tg.advance(pace)
			}
		})
	}
	running.Wait()
	return h
}

// paces put the deadline before the decisions, among them, and never.
var paces = []time.Duration{0, window / 3, window / 5, 0, window / 8, window}

// races runs n of them, one after another, and reads each entry once more at the end.
func (tg *target) races(random *rand.Rand, n int) (histories []*history) {
	for i := range n {
		histories = append(histories, tg.race(random, paces[i%len(paces)]))
	}
	for _, h := range histories {
		h.finish()
	}
	return histories
}

func (h *history) finish() { h.do(act{verb: read, mark: "last"}) }

// do repeats a request until it has an answer, as a 503 invites.
func (h *history) do(a act) {
	for range maxRepeats {
		call := h.order.Add(1)
		a.began = h.now()
		got := h.send(h.entryID, a)
		a.ended = h.now()
		operation := porcupine.Operation{Input: a, Output: got, Call: call, Return: h.order.Add(1)}
		if got.code == unknown {
			operation.Return = math.MaxInt64
		}
		h.mu.Lock()
		h.operations = append(h.operations, operation)
		h.mu.Unlock()
		if got.code != unknown {
			return
		}
	}
	h.t.Errorf("%s was never answered", a.verb)
}

// last is the entry as finish read it.
func (h *history) last() view { return h.operations[len(h.operations)-1].Output.(answer).view }

func (h *history) linearizable() bool {
	deadline := h.last().Deadline
	return porcupine.CheckOperations(modelOf(deadline, deadline.Add(h.window/escalatesAt-h.window)), h.operations)
}

func (h *history) String() string {
	var text strings.Builder
	for _, o := range slices.SortedFunc(slices.Values(h.operations), func(a, b porcupine.Operation) int { return int(a.Call - b.Call) }) {
		fmt.Fprintf(&text, "%3d..%-3d %s\n", o.Call, min(o.Return, 999), describe(o.Input.(act), o.Output.(answer)))
	}
	return text.String()
}

// These count among the codes of a run.
const (
	handedOver   = "handed over"
	byController = "an act of the controller"
)

// check fails the test on a history that no order of its acts explains, or if
// none of the answers has one of the wanted codes.
func check(t *testing.T, histories []*history, wantCodes ...string) {
	t.Helper()
	codes := map[string]int{}
	for _, h := range histories {
		if !h.linearizable() {
			t.Fatalf("no order of these acts gives their answers:\n%s", h)
		}
		for _, o := range h.operations {
			a, code := o.Input.(act), o.Output.(answer).code
			if codes[code]++; code == ok && a.verb == refer {
				codes[handedOver]++
			}
			if code == ok && a.escalates && a.person == controller && (a.verb == approve || a.verb == reject || a.verb == refer) {
				codes[byController]++
			}
		}
	}
	t.Logf("%d entries, with the answers %v", len(histories), codes)
	for _, code := range append(wantCodes, created, ok, "decision-not-pending") {
		if codes[code] == 0 {
			t.Errorf("no answer was %s, so the run proves less than it should", code)
		}
	}
}

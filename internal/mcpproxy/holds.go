package mcpproxy

import (
	"crypto/sha256"
	"errors"

	"github.com/google/uuid"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
)

const (
	// maxHolds is how many writes can wait. One more withdraws the one that was called longest ago.
	maxHolds = 1024
	// maxRemembered is how many different calls are known to have run.
	maxRemembered = 4096
)

// A callKey is the same for identical calls, however their JSON is ordered or spaced.
type callKey [sha256.Size]byte

func keyOfCall(tool string, args affidavit.Value) callKey {
	return sha256.Sum256(append(encode(tool), args.Canonical()...))
}

// A hold is one write, from its first call until its outcome has been returned.
type hold struct {
	key callKey
	// The gate's lock guards the next three fields. callers counts the identical calls that are
	// under way. answer is the latest response, which the calls queued behind the first one also get.
	callers int
	answer  *message
	// spent is set once the write has been made, or may have been. Every identical call
	// then gets answer, until one has taken it to a client that was still waiting.
	spent bool

	// turn is a lock. Only the call that holds it may read or change the fields below.
	turn    chan struct{}
	entryID string
	filed   bool
	// claimToken is the secret with which the proxy claims the entry. It is set before the
	// request is sent, since Docket may grant the claim even if its reply is lost.
	claimToken string
	// claimed is Docket's reply to a granted claim, with the values to write.
	claimed *api.Record
	// asked is set while the server waits for the client to call again with more input.
	asked *outcome
	// begun is set once the tool has answered input_required, since it may have written before it asked.
	// Error -32042 does not set it: with that error a server refuses to start until the user has visited a URL.
	begun bool
}

// renew makes the next call file a new entry.
func (h *hold) renew() {
	h.entryID, h.filed, h.claimToken, h.claimed, h.asked, h.begun = uuid.NewString(), false, "", nil, nil, false
}

var errTooManyWaiting = errors.New("too many calls are waiting for approval")

// join adds a call to the hold that identical calls share, and makes that hold if there is none.
// stale is a response that the hold gave before this call came, and so is not meant for it. If the hold has
// any other when the call gets its turn, the call returns that one and sends nothing to the server.
func (g *gate) join(key callKey) (h *hold, stale *message, err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	h, held := g.holds.get(key)
	if !held {
		if !g.holds.trim(maxHolds-1, func(old *hold) bool { return g.abandonIfUnattended(old, errTooManyWaiting) }) {
			return nil, nil, errTooManyWaiting
		}
		h = &hold{key: key, turn: make(chan struct{}, 1)}
		h.renew()
		g.holds.put(key, h)
	}
	h.callers++
	if h.spent {
		return h, nil, nil
	}
	return h, h.answer, nil
}

// leave ends a call's part in a hold. gone is why its client stopped waiting, and the last such call abandons the write.
// If gone is nil the call was answered, and the hold stays for an identical call to resume.
// A spent hold is the reverse: it stays only while no client has had its answer, so that a retry does not write again.
func (g *gate) leave(h *hold, gone error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	h.callers--
	if g.closed {
		gone = errRunEnded
	}
	if current, _ := g.holds.get(h.key); current != h {
		return
	}
	if h.spent && gone == nil || !h.spent && gone != nil && g.abandonIfUnattended(h, gone) {
		g.holds.remove(h.key)
	}
}

func (g *gate) abandonIfUnattended(h *hold, cause error) bool {
	if h.callers == 0 && !h.spent {
		g.abandon(h, cause)
	}
	return h.callers == 0
}

// abandon closes the entry of a write that will not be finished, unless some of it may have been made.
func (g *gate) abandon(h *hold, cause error) {
	if h.begun {
		logUnknown(g.log, h.entryID)
		return
	}
	g.outbox.abandon(h.entryID, h.claimToken, cause)
}

// share gives answer to the identical calls that are queued. If it is final, the next one files anew.
func (g *gate) share(h *hold, answer *message, final bool) *message {
	g.mu.Lock()
	defer g.mu.Unlock()
	h.answer = answer
	if final {
		g.holds.remove(h.key)
	}
	return answer
}

// spend shares the last answer of a write that was made, or may have been.
func (g *gate) spend(h *hold, answer *message) *message {
	g.mu.Lock()
	defer g.mu.Unlock()
	h.answer, h.spent = answer, true
	return answer
}

func (g *gate) answerOf(h *hold) *message {
	g.mu.Lock()
	defer g.mu.Unlock()
	return h.answer
}

func (g *gate) noteRun(h *hold) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.ran.put(h.key, h.entryID)
	g.ran.trim(maxRemembered, func(string) bool { return true })
}

// lastRun returns the entry under which the same call last ran, if it has.
func (g *gate) lastRun(h *hold) (entryID string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	entryID, _ = g.ran.get(h.key)
	return entryID
}

var errRunEnded = errors.New("the MCP client has gone")

// close abandons the writes that no call is waiting on. The rest follow as their calls end.
func (g *gate) close() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.closed = true
	g.holds.trim(0, func(h *hold) bool { return g.abandonIfUnattended(h, errRunEnded) })
}

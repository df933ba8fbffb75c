package mcpproxy_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
)

// An upstream is a server on Streamable HTTP whose flaws a test chooses.
type upstream struct {
	// list returns a page of tools. cursor is nil for the first.
	list func(cursor *string) string
	// answer returns the "result" or "error" member of the response to a request other than a listing.
	answer func(method string) string
	// turnAway answers a request in a session that has expired.
	turnAway func(http.ResponseWriter)

	mu       sync.Mutex
	session  int
	ready    bool
	requests map[string]int
}

func (r *rig) serve(u *upstream) *peer {
	u.requests = map[string]int{}
	r.useUpstream(u.ServeHTTP)
	p := r.connect()
	p.ask("initialize", `{"protocolVersion": "2025-11-25"}`).wantDone(r.t)
	p.send(`{"jsonrpc": "2.0", "method": "notifications/initialized"}`)
	return p
}

func (u *upstream) expireSession() {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.session++
}

// took returns how many requests of a method the server has acted on.
func (u *upstream) took(method string) int {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.requests[method]
}

func (u *upstream) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	u.mu.Lock()
	defer u.mu.Unlock()
	var req struct {
		ID     json.RawMessage
		Method string
		Params struct{ Cursor *string }
	}
	member, session := `"result": `+textResult("done"), r.Header.Get("Mcp-Session-Id")
	switch err := json.NewDecoder(r.Body).Decode(&req); {
	case err != nil:
		w.WriteHeader(http.StatusMethodNotAllowed)
		return
	case req.Method == "initialize" && session == "":
		u.session, u.ready = u.session+1, false
		w.Header().Set("Mcp-Session-Id", fmt.Sprint(u.session))
		member = `"result": {"protocolVersion": "2025-11-25"}`
	case session != fmt.Sprint(u.session):
		u.turnAway(w)
		return
	case req.ID == nil:
		u.ready = true
		w.WriteHeader(http.StatusAccepted)
		return
	case !u.ready:
		member = `"error": {"code": -32600, "message": "not initialized"}`
	case req.Method == "tools/list" && u.list != nil:
		member = u.list(req.Params.Cursor)
	case req.Method != "tools/list" && u.answer != nil:
		member = u.answer(req.Method)
	}
	u.requests[req.Method]++
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(w, `{"jsonrpc": "2.0", "id": %s, %s}`, req.ID, member)
}

package mcpproxy

import (
	"cmp"
	"maps"
	"slices"
	"sync"
)

const (
	progressToken  = "progressToken"
	subscriptionID = metaPrefix + "subscriptionId"
)

// routes sorts the one stream of a server on stdio into the requests that its messages belong to.
type routes struct {
	push func(*message)

	mu   sync.Mutex
	open map[string]*route
	// ended is why no more requests are taken.
	ended error
}

// A route is a request that awaits its response.
type route struct {
	// sent differs from asked if another client's request had the same id or progress token.
	asked, sent *message
	key, token  string
	reply       func(*message)
	cancelled   bool
	release     func() bool
}

func (rs *routes) add(req *message, reply func(*message)) (*route, error) {
	r := &route{asked: req, sent: req, key: keyOf(req.id()), token: keyOf(req.meta()[progressToken]), reply: reply}
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if rs.ended != nil {
		return nil, rs.ended
	}
	for rs.open[r.key] != nil {
		r.sent = r.sent.with("id", newID())
		r.key = keyOf(r.sent.id())
	}
	if rs.withToken(r.token) != nil {
		r.sent = r.sent.withMeta(progressToken, newID())
		r.token = keyOf(r.sent.meta()[progressToken])
	}
	rs.open[r.key] = r
	return r, nil
}

func (rs *routes) withToken(token string) *route {
	if token == "" {
		return nil
	}
	return rs.find(func(r *route) bool { return r.token == token })
}

func (rs *routes) find(match func(*route) bool) *route {
	for _, r := range rs.open {
		if match(r) {
			return r
		}
	}
	return nil
}

func (rs *routes) deliver(m *message) {
	switch r := rs.owner(m); {
	case r != nil && m.isResponse():
		rs.finish(r, m)
	case r != nil:
		r.reply(r.restore(m))
	case !m.isResponse() || !isSet(m.id()):
		rs.push(m)
	}
}

func (rs *routes) owner(m *message) *route {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if m.isResponse() {
		// Some servers answer the id 7 as "7", which the SDKs' clients accept.
		return cmp.Or(rs.open[keyOf(m.id())], rs.open[as[string](m.id())])
	}
	if m.method == methodProgress {
		return rs.withToken(keyOf(m.params[progressToken]))
	}
	if id := m.meta()[subscriptionID]; id != nil {
		return rs.open[keyOf(id)]
	}
	// Stdio does not say which request a log line or a question is about, and any open one leads to the client.
	return rs.find(func(r *route) bool { return !r.cancelled && r.asked.method != methodListen })
}

// restore gives m the id and the token that the client chose.
func (r *route) restore(m *message) *message {
	switch {
	case r.sent == r.asked:
		return m
	case m.isResponse():
		return m.with("id", r.asked.id())
	case m.method == methodProgress:
		return m.with("params", m.params.with(progressToken, r.asked.meta()[progressToken]))
	case m.meta()[subscriptionID] != nil:
		return m.withMeta(subscriptionID, r.asked.id())
	default:
		return m
	}
}

// cancel reports whether r was still open.
func (rs *routes) cancel(r *route) bool {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	r.cancelled = true
	return rs.open[r.key] == r
}

// onFinish calls release when r has its response, which may already be so.
func (rs *routes) onFinish(r *route, release func() bool) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if r.release = release; rs.open[r.key] != r {
		release()
	}
}

// finish passes on the first response to r, and no other.
func (rs *routes) finish(r *route, response *message) {
	rs.mu.Lock()
	first, release := rs.open[r.key] == r, r.release
	if first {
		delete(rs.open, r.key)
	}
	rs.mu.Unlock()
	if release != nil {
		release()
	}
	if first {
		r.reply(r.restore(response))
	}
}

func (rs *routes) failAll(cause error) {
	rs.mu.Lock()
	rs.ended = cause
	open := slices.Collect(maps.Values(rs.open))
	rs.mu.Unlock()
	for _, r := range open {
		rs.finish(r, unanswered(r.sent, cause))
	}
}

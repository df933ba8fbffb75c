package mcpproxy

import "sync"

// A backlog lets the client have a response before the proxy has parsed it, since parsing a large one is slow.
// It holds the responses that the proxy has yet to parse.
type backlog struct {
	mu     sync.Mutex
	unread []func()
}

// after wraps reply so that look is called with the response after reply is, or at an earlier catchUp.
func (b *backlog) after(reply, look func(*message)) func(*message) {
	return func(m *message) {
		if m.isResponse() {
			b.mu.Lock()
			b.unread = append(b.unread, func() { look(m) })
			b.mu.Unlock()
			defer b.catchUp()
		}
		reply(m)
	}
}

// catchUp returns when every response that a client may have has been read. It never waits for a client.
func (b *backlog) catchUp() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, read := range b.unread {
		read()
	}
	b.unread = nil
}

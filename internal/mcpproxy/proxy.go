// Package mcpproxy stands between an MCP client and an MCP server. It relays
// their JSON-RPC as it is, and holds each write until Docket has approved it.
//
// A client arrives by stdio.go or listen.go, and gets a session with a server:
// a child or a remote. The session hands each write to the gate, which all sessions share.
//
// The transports of the MCP SDK are not used, because they decode each message and encode it again.
// That drops members which the SDK does not know, and rounds long ids.
package mcpproxy

import (
	"io"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/docket/docket/pkg/client"
)

// Options describe one run, which is one user and one conversation.
type Options struct {
	Docket *client.Client
	// Command starts the server. Without one, Upstream is its URL, and Header goes with each request.
	Command  []string
	Upstream string
	Header   http.Header

	// Name is the N of mcp.N.TOOL, under which a tool is filed.
	Name string
	// User is the person on whose behalf the calls are made. It may be empty.
	User string
	// Wait is how long a call waits for a decision before it answers that it is still waiting.
	Wait time.Duration
	// Pass names the tools that are never gated.
	Pass []string
	// GateAll also gates the tools that their server lists as read-only.
	GateAll bool
	// Observe runs each write at once, and only records it. Nobody is asked.
	Observe bool

	// Stderr gets the proxy's log, and the server's.
	Stderr io.Writer
}

type proxy struct {
	Options
	log          *slog.Logger
	conversation *conversation
	backlog      backlog
	gate         *gate
}

func newProxy(opts Options) *proxy {
	opts.Stderr = &lockedWriter{w: opts.Stderr}
	p := &proxy{Options: opts, log: slog.New(slog.NewTextHandler(opts.Stderr, nil)), conversation: newConversation(opts.Name)}
	p.gate = newGate(p)
	return p
}

func (p *proxy) connect(push func(*message)) (server, error) {
	if len(p.Command) == 0 {
		return newRemote(p.Upstream, p.Header, push), nil
	}
	return startChild(p.Command, p.Stderr, push)
}

// close ends the run. Withdrawals go first, since a client kills a server that is slow to exit.
func (p *proxy) close(closeSessions func()) {
	p.gate.close()
	closeSessions()
	p.gate.outbox.flush()
	p.flushObservations()
}

type lockedWriter struct {
	mu sync.Mutex
	w  io.Writer
}

func (l *lockedWriter) Write(data []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.w.Write(data)
}

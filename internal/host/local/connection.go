package local

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/pkg/docket"
)

const (
	// A client that falls this far behind is cut off, and catches up when it comes back.
	maxBacklogBytes = 8 << 20
	// goodbyeTimeout keeps a client that does not answer from holding up a shutdown.
	goodbyeTimeout = time.Second
)

var errTokenExpired = errors.New("the token has expired")

// A connection is one open socket. It implements service.Socket.
type connection struct {
	hub *hub
	who *auth.Identity
	now func() time.Time
	// watching is under the lock of the hub.
	watching map[docket.Key]bool

	// alive ends when the connection is dropped, which closes the socket.
	alive context.Context
	drop  context.CancelFunc
	line  *line
	// socket is set before opened is closed.
	socket *websocket.Conn
	opened chan struct{}

	mu           sync.Mutex
	backlog      [][]byte
	backlogBytes int
	draining     bool
}

func (c *connection) Watch(_ context.Context, r *docket.Record) error { return c.hub.watch(c, r) }

// Send has only the line's timeout, so that an answer that took too long can still say so.
func (c *connection) Send(frame []byte) error {
	if err := c.checkToken(); err != nil {
		return err
	}
	return c.line.gather(func() error { return c.socket.Write(context.Background(), websocket.MessageText, frame) })
}

func (c *connection) checkToken() error {
	if c.now().Before(c.who.ExpiresAt) {
		return nil
	}
	c.expire()
	return errTokenExpired
}

// enqueue reports false if the client is too far behind to take the frame.
func (c *connection) enqueue(frame []byte) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case !c.draining:
		c.draining = true
		go c.drain(frame)
	case c.backlogBytes+len(frame) > maxBacklogBytes:
		c.drop()
		return false
	default:
		c.backlog, c.backlogBytes = append(c.backlog, frame), c.backlogBytes+len(frame)
	}
	return true
}

// drain sends a frame, and then whatever has queued up behind it.
func (c *connection) drain(frame []byte) {
	for open := c.awaitOpen(); open && frame != nil; frame = c.dequeue() {
		if c.Send(frame) != nil {
			c.drop()
			return
		}
	}
}

func (c *connection) dequeue() []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.backlog) == 0 {
		c.backlog, c.draining = nil, false
		return nil
	}
	frame := c.backlog[0]
	c.backlog, c.backlogBytes = c.backlog[1:], c.backlogBytes-len(frame)
	return frame
}

func (c *connection) awaitOpen() bool {
	select {
	case <-c.opened:
		return true
	case <-c.alive.Done():
		return false
	}
}

func (c *connection) expire() { c.close(websocket.StatusPolicyViolation, errTokenExpired.Error()) }

func (c *connection) goAway() { c.close(websocket.StatusGoingAway, "the service is shutting down") }

func (c *connection) close(code websocket.StatusCode, reason string) {
	defer time.AfterFunc(goodbyeTimeout, c.drop).Stop()
	if c.awaitOpen() {
		_ = c.socket.Close(code, reason)
	}
}

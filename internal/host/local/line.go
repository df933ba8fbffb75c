package local

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"net"
	"net/http"
	"sync"
	"time"
)

// A line is a client's network connection. The libraries write a long answer or
// frame in two pieces, and each costs a system call. A line gathers them and makes one.
type line struct {
	net.Conn
	// sendTimeout is zero while net/http sets the deadlines.
	sendTimeout time.Duration
	// gathering admits one gather at a time.
	gathering sync.Mutex

	mu sync.Mutex
	// gathered is nil outside a gather, when writes go straight out.
	gathered *bytes.Buffer
}

var gatherBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// gather sends what write writes, and any control frame that came between, at once.
func (l *line) gather(write func() error) error {
	l.gathering.Lock()
	defer l.gathering.Unlock()
	buffer := gatherBuffers.Get().(*bytes.Buffer)
	defer gatherBuffers.Put(buffer)
	buffer.Reset()

	l.mu.Lock()
	l.gathered = buffer
	l.mu.Unlock()
	failure := write()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.gathered = nil
	_, err := l.send(buffer.Bytes())
	return cmp.Or(failure, err)
}

func (l *line) Write(data []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.gathered != nil {
		return l.gathered.Write(data)
	}
	return l.send(data)
}

func (l *line) send(data []byte) (int, error) {
	if l.sendTimeout > 0 {
		if err := l.SetWriteDeadline(time.Now().Add(l.sendTimeout)); err != nil {
			return 0, err
		}
	}
	return l.Conn.Write(data)
}

// CloseWrite lets net/http refuse a long body without a reset that would lose the refusal.
func (l *line) CloseWrite() error {
	if tcp, ok := l.Conn.(*net.TCPConn); ok {
		return tcp.CloseWrite()
	}
	return nil
}

// A lineListener accepts lines.
type lineListener struct{ net.Listener }

func (l lineListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &line{Conn: conn}, nil
}

type lineKey struct{}

func withLine(ctx context.Context, conn net.Conn) context.Context {
	return context.WithValue(ctx, lineKey{}, conn)
}

func lineOf(r *http.Request) *line { return r.Context().Value(lineKey{}).(*line) }

const (
	// net/http sends a shorter answer in one piece, and a longer one is not worth copying.
	minGathered, maxGathered = 3 << 10, 64 << 10

	socketSendTimeout = 10 * time.Second
	// An idle socket keeps only buffers of this size. Anything longer goes round them.
	socketBuffer = 256
)

// A response sends a long answer through its line in one piece, and notes the status for the metrics.
type response struct {
	http.ResponseWriter
	line   *line
	status int
}

func (r *response) WriteHeader(status int) {
	r.status = status
	r.ResponseWriter.WriteHeader(status)
}

func (r *response) Write(data []byte) (n int, err error) {
	if len(data) < minGathered || len(data) > maxGathered {
		return r.ResponseWriter.Write(data)
	}
	err = r.line.gather(func() (err error) {
		if n, err = r.ResponseWriter.Write(data); err != nil {
			return err
		}
		return http.NewResponseController(r.ResponseWriter).Flush()
	})
	return n, err
}

// Unwrap lets a handler set the deadlines of its connection.
func (r *response) Unwrap() http.ResponseWriter { return r.ResponseWriter }

// Hijack hands a socket the line, without net/http's buffers.
func (r *response) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	_, buffers, err := http.NewResponseController(r.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	r.line.sendTimeout = socketSendTimeout
	reader := buffers.Reader
	// It is kept only if it already holds the client's first bytes.
	if reader.Buffered() == 0 {
		reader = bufio.NewReaderSize(r.line, socketBuffer)
	}
	return r.line, bufio.NewReadWriter(reader, bufio.NewWriterSize(r.line, socketBuffer)), nil
}

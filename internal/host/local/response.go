package local

import (
	"bufio"
	"net"
	"net/http"
	"time"
)

const (
	// net/http sends a shorter answer in one piece, and a longer one is not worth copying.
	minGathered, maxGathered = 3 << 10, 64 << 10

	socketSendTimeout = 10 * time.Second
	// An idle socket keeps only buffers of this size. Anything longer goes round them.
	socketBuffer = 256
)

// A response is written to a line.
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

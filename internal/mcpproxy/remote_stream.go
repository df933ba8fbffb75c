package mcpproxy

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"strconv"
	"time"
)

const defaultRetry = time.Second

// A stream is a run of server-sent events, which may go on over several HTTP responses.
type stream struct {
	// session is the one in which the stream began. Its events mean nothing in a later session.
	session string
	lastID  string
	retry   time.Duration
}

// read passes on each message in body, until take returns false.
func (s *stream) read(body io.Reader, take func(*message) bool) error {
	var data []byte
	var tooLong error
	err := eachLine(body, func(line []byte, whole bool) bool {
		field, value, _ := bytes.Cut(line, []byte(":"))
		switch value = bytes.TrimPrefix(value, []byte(" ")); {
		case len(line) == 0:
			m := parseServer(data)
			data = nil
			return m == nil || take(m) // An event with no message is a keep-alive, or marks a place to resume from.
		case !whole || len(data)+len(value) > maxMessageBytes:
			tooLong = errTooLong
		case string(field) == "data":
			data = append(data, value...)
		case string(field) == "id":
			s.lastID = string(value)
		case string(field) == "retry":
			milliseconds, _ := strconv.ParseUint(string(value), 10, 31)
			s.retry = time.Duration(milliseconds) * time.Millisecond
		}
		return tooLong == nil
	})
	return cmp.Or(tooLong, err)
}

var errNoStream = errors.New("the server offers no stream")

// resume opens s where it left off, and reads it to its next end. It fails only if s did not open.
func (r *remote) resume(ctx context.Context, s *stream, take func(*message) bool) error {
	header := http.Header{}
	if s.session != "" {
		header.Set(headerSession, s.session)
	}
	if s.lastID != "" {
		header.Set("Last-Event-ID", s.lastID)
	}
	answer, err := r.do(ctx, http.MethodGet, nil, header)
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	if mediaType(answer.Header) != typeEvents {
		return errNoStream
	}
	if err := s.read(answer.Body, take); errors.Is(err, errTooLong) {
		return err
	}
	return nil
}

func (s *stream) pause(ctx context.Context) bool { return sleep(ctx, cmp.Or(s.retry, defaultRetry)) }

// listen follows the stream of messages that belong to no request, if the server has one.
func (r *remote) listen() {
	s := stream{session: r.session()}
	take := func(m *message) bool { r.push(m); return true }
	for !errors.Is(r.resume(r.life, &s, take), errNoStream) && s.pause(r.life) {
		continue
	}
}

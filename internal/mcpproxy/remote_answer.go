package mcpproxy

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"
)

const (
	// maxResumes is how often in a row a stream may fail to open again before its request is given up.
	maxResumes = 3
	drainTime  = 10 * time.Millisecond
)

// readAnswer returns the response to req, and passes on what comes before it.
func (r *remote) readAnswer(ctx context.Context, req *message, answer *http.Response, related func(*message)) *message {
	if mediaType(answer.Header) != typeEvents {
		return readBody(req, answer)
	}
	s := stream{session: sessionOf(answer)}
	var response *message
	take := func(m *message) bool {
		if m.isResponse() {
			response = m
		} else {
			related(m)
		}
		return response == nil
	}
	err := s.read(answer.Body, take)
	for failures := 0; response == nil && s.lastID != "" && failures < maxResumes && s.pause(ctx); failures++ {
		if err = r.resume(ctx, &s, take); err == nil {
			failures = 0
		}
	}
	if response == nil {
		return unanswered(req, cmp.Or(err, io.ErrUnexpectedEOF))
	}
	// A connection is only used again if its response was read to the end, which the server should now make.
	defer time.AfterFunc(drainTime, func() { answer.Body.Close() }).Stop()
	_, _ = io.Copy(io.Discard, answer.Body)
	return response
}

func readBody(req *message, answer *http.Response) *message {
	body, err := io.ReadAll(io.LimitReader(answer.Body, maxMessageBytes))
	if err != nil {
		return unanswered(req, err)
	}
	m := parseServer(body)
	switch status := answer.StatusCode; {
	case m != nil && m.isResponse():
		if keyOf(m.id()) != keyOf(req.id()) {
			m = m.with("id", req.id()) // An error from the server's HTTP layer has no id, or one of its own.
		}
		if status >= http.StatusMultipleChoices && isSet(m.fields["error"]) {
			m.standIn, m.lost = true, mayHaveActed(status)
		}
		return m
	case status < http.StatusMultipleChoices:
		return unanswered(req, errors.New("what it sent is not JSON-RPC"))
	case mayHaveActed(status):
		return unanswered(req, httpError(status, body))
	default:
		return undelivered(req, httpError(status, body))
	}
}

// mayHaveActed reports whether a request that got this HTTP error may have run, as behind a gateway that gave up waiting.
func mayHaveActed(status int) bool {
	return status >= http.StatusInternalServerError || status == http.StatusRequestTimeout || status == http.StatusSeeOther
}

func httpError(status int, body []byte) error {
	return fmt.Errorf("HTTP %d: %.200s", status, cmp.Or(string(bytes.TrimSpace(body)), http.StatusText(status)))
}

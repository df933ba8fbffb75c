package mcpproxy

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
)

// noValidSession is how servers that follow the examples of the TypeScript SDK say, with a 400, what MCP says with a 404.
var noValidSession = regexp.MustCompile(`(?i)no valid session|invalid or missing session`)

// sessionOf returns the id of the session in which the request behind an answer was made.
func sessionOf(answer *http.Response) string { return answer.Request.Header.Get(headerSession) }

// isSessionExpired reports whether the server turned a request away because it no longer knows the session.
func isSessionExpired(answer *http.Response) bool {
	if sessionOf(answer) == "" || answer.StatusCode != http.StatusBadRequest {
		return sessionOf(answer) != "" && answer.StatusCode == http.StatusNotFound
	}
	start, _ := io.ReadAll(io.LimitReader(answer.Body, 1<<10))
	answer.Body = struct {
		io.Reader
		io.Closer
	}{io.MultiReader(bytes.NewReader(start), answer.Body), answer.Body}
	return noValidSession.Match(start)
}

// initialize opens a session, and keeps the request so that renewSession can repeat it.
func (r *remote) initialize(ctx context.Context, req *message, related func(*message)) *message {
	response := r.exchange(ctx, req, related)
	r.remember(headerRevision, response.result().text("protocolVersion"))
	if isSet(response.fields["result"]) {
		r.greeting.Store(req)
	}
	return response
}

// renewSession replaces an expired session. A review can easily outlast a server's idle timeout, and the client
// never learns of the change. Requests that find the same session expired share one new session.
func (r *remote) renewSession(expired string) error {
	r.renewing.Lock()
	defer r.renewing.Unlock()
	greeting := r.greeting.Load()
	switch {
	case r.session() != expired:
		return nil
	case greeting == nil:
		return errors.New("its session has expired")
	}
	ctx, cancel := context.WithTimeout(r.life, sendTimeout)
	defer cancel()
	if response := r.initialize(ctx, greeting.with("id", newID()), r.push); !isSet(response.fields["result"]) {
		return fmt.Errorf("its session has expired, and a new one could not be started: %s", response.outcome().errorText())
	}
	r.send(notification(methodInitialized, object{}))
	return nil
}

// session returns the current session's id, or "" if the server keeps none.
func (r *remote) session() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.header.Get(headerSession)
}

// awaitRenewal keeps a request out of a new session until the server has been told that the session is ready.
func (r *remote) awaitRenewal() {
	r.renewing.RLock()
	defer r.renewing.RUnlock()
}

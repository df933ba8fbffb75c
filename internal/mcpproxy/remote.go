package mcpproxy

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"net"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"time"
)

const sendTimeout = 10 * time.Second

// remoteClient follows no redirect, which would turn a POST into a GET or carry the user's headers elsewhere.
var remoteClient = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// A remote is a server that is reached over Streamable HTTP.
type remote struct {
	url  string
	push func(*message)
	life context.Context
	end  context.CancelCauseFunc

	mu sync.Mutex
	// header has the user's headers, and the session's id and revision once it has them.
	header http.Header

	// greeting is the client's initialize request. renewing is locked while an expired session is replaced.
	greeting atomic.Pointer[message]
	renewing sync.RWMutex
}

func newRemote(url string, header http.Header, push func(*message)) *remote {
	r := &remote{url: url, push: push, header: http.Header{}}
	maps.Copy(r.header, header)
	r.life, r.end = context.WithCancelCause(context.Background())
	return r
}

func (r *remote) call(ctx context.Context, req *message, reply func(*message)) {
	if req.method != methodInitialize {
		go func() {
			r.awaitRenewal()
			reply(r.exchange(ctx, req, reply))
		}()
		return
	}
	// What the client sends next needs the session that this opens.
	reply(r.initialize(ctx, req, reply))
}

func (r *remote) exchange(ctx context.Context, req *message, related func(*message)) *message {
	open, hangUp := context.WithCancel(r.life)
	defer hangUp()
	defer context.AfterFunc(ctx, func() {
		if req.revision() != "" {
			hangUp() // Without sessions, that is how a request is cancelled.
			return
		}
		time.AfterFunc(lateAnswer, hangUp)
		r.send(cancelNotice(ctx, req.id()))
	})()

	header := headersOf(req)
	if req.method == methodInitialize {
		header = http.Header{headerSession: nil} // The request starts a new session, so it names none.
	}
	answer, err := r.do(open, http.MethodPost, req.raw, header)
	if err == nil && isSessionExpired(answer) {
		// The server did not take the request, so even a write is safe to send again.
		answer.Body.Close()
		if err := cmp.Or(r.renewSession(sessionOf(answer)), context.Cause(ctx)); err != nil {
			return undelivered(req, err)
		}
		answer, err = r.do(open, http.MethodPost, req.raw, header)
	}
	if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Op == "dial" {
		return undelivered(req, err)
	} else if err != nil {
		return unanswered(req, err)
	}
	defer answer.Body.Close()
	if req.method == methodInitialize {
		r.remember(headerSession, answer.Header.Get(headerSession))
	}
	return r.readAnswer(open, req, answer, related)
}

func (r *remote) send(m *message) {
	ctx, cancel := context.WithTimeout(r.life, sendTimeout)
	defer cancel()
	if answer, err := r.do(ctx, http.MethodPost, m.raw, headersOf(m)); err == nil {
		answer.Body.Close()
	}
	if m.method == methodInitialized {
		go r.listen()
	}
}

func (r *remote) do(ctx context.Context, method string, body []byte, header http.Header) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, method, r.url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	r.mu.Lock()
	req.Header = r.header.Clone()
	r.mu.Unlock()
	maps.Copy(req.Header, header)
	req.Header.Set("Accept", typeJSON+", "+typeEvents)
	if body != nil {
		req.Header.Set("Content-Type", typeJSON)
	}
	answer, err := remoteClient.Do(req)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err // The URL may hold a key, and this text goes to the model.
	}
	return answer, err
}

func (r *remote) remember(name, value string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if value != "" {
		r.header.Set(name, value)
	}
}

func (r *remote) gone() context.Context { return r.life }

func (r *remote) close() {
	defer r.end(errors.New("the connection was closed"))
	if r.session() == "" {
		return
	}
	ctx, cancel := context.WithTimeout(r.life, exitTime)
	defer cancel()
	if answer, err := r.do(ctx, http.MethodDelete, nil, nil); err == nil {
		answer.Body.Close()
	}
}

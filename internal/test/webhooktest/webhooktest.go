// Package webhooktest is a receiver of webhooks on loopback, for tests.
package webhooktest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/docket/docket/internal/test/rawapi"
)

// Two well-formed signing secrets.
const (
	Secret      = "whsec_dGhlIHNlY3JldCBvZiBEb2NrZXQncyB0ZXN0cw=="
	OtherSecret = "whsec_YW5vdGhlciBzZWNyZXQsIGZvciByb3RhdGlvbg=="
)

// Path is the part of a receiver's URL that no log or error may repeat.
const Path = "/services/hush-hush"

// Besides a status, a receiver can answer with one of these.
const (
	HangUp = -1 // close the connection
	Hang   = -2 // say nothing until the sender gives up
)

// patience is only ever used up by a test that is failing.
const patience = time.Minute

// A Receiver keeps every request, whatever it answers.
type Receiver struct {
	URL string

	t          testing.TB
	answer     atomic.Int64
	delay      atomic.Int64
	retryAfter atomic.Value
	requests   chan request
}

type request struct {
	header http.Header
	body   []byte
}

// Start runs a receiver until the test ends. A redirect leads back to it.
func Start(t testing.TB, answer int) *Receiver {
	r := &Receiver{t: t, requests: make(chan request, 1000)}
	r.Answer(answer)
	server := httptest.NewServer(http.HandlerFunc(r.serve))
	t.Cleanup(server.Close)
	r.URL = server.URL + Path
	return r
}

// Answer sets the answer to later requests.
func (r *Receiver) Answer(answer int) { r.answer.Store(int64(answer)) }

// RetryAfter sets that header on later answers.
func (r *Receiver) RetryAfter(value string) { r.retryAfter.Store(value) }

// Delay makes later requests wait for their answer.
func (r *Receiver) Delay(d time.Duration) { r.delay.Store(int64(d)) }

func (r *Receiver) serve(w http.ResponseWriter, req *http.Request) {
	body, _ := io.ReadAll(req.Body)
	answer := int(r.answer.Load())
	r.requests <- request{req.Header, body}
	time.Sleep(time.Duration(r.delay.Load()))
	switch answer {
	case Hang:
		select {
		case <-req.Context().Done():
		case <-r.t.Context().Done():
		}
		fallthrough
	case HangUp:
		panic(http.ErrAbortHandler)
	default:
		if value, set := r.retryAfter.Load().(string); set {
			w.Header().Set("Retry-After", value)
		}
		w.Header().Set("Location", Path)
		w.WriteHeader(answer)
	}
}

// Unread counts the requests that Next has not returned.
func (r *Receiver) Unread() int { return len(r.requests) }

// Next waits for a request.
func (r *Receiver) Next() Delivery {
	r.t.Helper()
	select {
	case req := <-r.requests:
		return Delivery{rawapi.Parse(r.t, req.body), req.header, r.t}
	case <-time.After(patience):
		r.t.Fatal("no webhook came")
		return Delivery{}
	}
}

// A Delivery is one request.
type Delivery struct {
	rawapi.Doc
	Header http.Header

	t testing.TB
}

// ID returns the header webhook-id.
func (d Delivery) ID() string { return d.Header.Get(standardwebhooks.HeaderWebhookID) }

// SignedWith fails the test unless the signature verifies.
func (d Delivery) SignedWith(secret string) Delivery {
	d.t.Helper()
	verifier, err := standardwebhooks.NewWebhook(secret)
	if err == nil {
		err = verifier.Verify([]byte(d.Text), d.Header)
	}
	if err != nil {
		d.t.Errorf("the signature does not verify: %v", err)
	}
	return d
}

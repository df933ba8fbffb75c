package infra_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

const hookSecret = "whsec_cmVoZWFyc2FsLXNlY3JldC1vZi0zMi1ieXRlcy0wMDA="

// A receiver is the endpoint of the default stack's webhook. It fails the first delivery, and asks for a pause.
type receiver struct {
	url      string
	verified chan string
}

func startReceiver(t *testing.T) receiver {
	verifier, err := standardwebhooks.NewWebhook(hookSecret)
	if err != nil {
		t.Fatal(err)
	}
	r := receiver{verified: make(chan string, 100)}
	var failedOnce atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		body, _ := io.ReadAll(req.Body)
		if verifier.Verify(body, req.Header) != nil {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		if !failedOnce.Swap(true) {
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		r.verified <- string(body)
	}))
	t.Cleanup(server.Close)
	r.url = server.URL
	return r
}

func (r receiver) secret() string {
	return asJSON(map[string]string{"HOOK_URL": r.url, "HOOK_SECRET": hookSecret})
}

// awaitWithdrawal waits for the event of an entry that the suite withdrew.
func (r receiver) awaitWithdrawal(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	for {
		select {
		case body := <-r.verified:
			if strings.Contains(body, `"reviewStatus":"Cancelled"`) {
				return nil
			}
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// Package client calls Docket's API, for agents and for reviewers.
//
// Gate wraps a Go function as a tool that runs only what a person approved.
// Client has a method for each route, and Watch follows a reviewer's inbox.
//
// A refusal is an *api.Problem, which errors.Is matches against its code, such
// as docket.ErrDecisionExpired. A call that could not be completed, after
// retries, matches api.ErrUnavailable and is safe to make again.
package client

import (
	"cmp"
	"errors"
	"log/slog"
	"math"
	"net/http"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"github.com/docket/docket/internal/text/weburl"
)

const (
	defaultAttempts = 8
	// attemptTimeout outlasts a long poll, and the 30 s that API Gateway allows.
	attemptTimeout = 35 * time.Second
)

// Config says where the service is and who is calling.
type Config struct {
	// URL is the service's address, such as http://127.0.0.1:8080.
	URL string
	// Tokens gives the bearer token of each request. See Token and Credentials.
	Tokens oauth2.TokenSource
	// HTTPClient is optional. A Timeout under 30 s would cut long polls short.
	HTTPClient *http.Client
	// Attempts is how often a call is tried while the service is unavailable.
	// The default is 8, which takes about ten seconds.
	Attempts int
	// KeepAlive is how often a socket is checked, and what it may have missed is read.
	// The default is a minute for Watch, and eight for Wait.
	KeepAlive time.Duration
	// Observe makes each Tool's Call run its write at once, and only record it. Nobody is asked.
	Observe bool
	// Log is told of the observations that are dropped. The default is slog's.
	Log *slog.Logger
}

// A Client calls one service as one caller. It is safe for concurrent use,
// and a process should share one, since its waits then share a socket.
type Client struct {
	cfg      Config
	waits    *waits
	observed *observations
}

// New returns a client, or names what is wrong with cfg.
func New(cfg Config) (*Client, error) {
	_, ok := weburl.Parse(cfg.URL)
	switch {
	case !ok || strings.ContainsAny(cfg.URL, "?#"):
		return nil, errors.New("the URL must be like https://host or http://host:port, with no query or fragment")
	case cfg.Tokens == nil:
		return nil, errors.New("the config has no Tokens")
	case cfg.Attempts < 0 || cfg.KeepAlive < 0:
		return nil, errors.New("the config's Attempts and KeepAlive cannot be negative")
	}
	cfg.URL = strings.TrimRight(cfg.URL, "/")
	cfg.Attempts = cmp.Or(cfg.Attempts, defaultAttempts)

	// The API never redirects, and following one would turn a POST into a GET.
	httpClient := *cmp.Or(cfg.HTTPClient, http.DefaultClient)
	httpClient.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	cfg.HTTPClient = &httpClient
	cfg.Log = cmp.Or(cfg.Log, slog.Default())
	c := &Client{cfg: cfg, observed: new(observations)}
	c.waits = newWaits(c)
	return c, nil
}

// patient returns c as a client that carries on through an outage, until a call's context ends.
func (c *Client) patient() *Client { return c.withAttempts(math.MaxInt) }

func (c *Client) withAttempts(attempts int) *Client {
	changed := *c
	changed.cfg.Attempts = attempts
	return &changed
}

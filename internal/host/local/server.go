// Package local is the whole service in one process, for docket dev and docket
// serve: HTTP, sockets, webhooks and the sweep, on any store.
package local

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/channel/webhook/outbox"
	"github.com/docket/docket/internal/metric/prom"
	"github.com/docket/docket/internal/receipt"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/docket"
)

const (
	socketPath    = "/v1/socket"
	shutdownGrace = 15 * time.Second
)

// Options are what a Server is built from.
type Options struct {
	Config   *config.Config
	Store    docket.Store
	Verifier auth.Verifier
	Listener net.Listener
	Log      *slog.Logger
	// PublicURL is how people reach the server. Empty means the listener's address.
	PublicURL string
	// SignIn is for the reviewer's page, which may also connect to IssuerOrigins.
	SignIn        api.SignIn
	IssuerOrigins []string
	// Keys sign receipts, and are nil if no tool asks for one.
	Keys receipt.Keys
	// MetricsListener, if set, is where GET /metrics is served.
	MetricsListener net.Listener
	// Now is the clock. Nil means time.Now.
	Now func() time.Time
	// Getenv has the variables of the webhooks and of Slack. Nil means os.Getenv.
	Getenv func(name string) string
}

// A Server is the service on one listener.
type Server struct {
	// URL is where the API and the reviewer's page are.
	URL string

	opts    Options
	current atomic.Pointer[generation]
	http    *http.Server
	hub     *hub
	waiters *waiters
	outbox  *outbox.Outbox
	metrics *prom.Metrics
	// sweepStalled means that the store failed the latest sweep before it changed any entry.
	sweepStalled atomic.Bool
}

// New returns a Server that is ready to Serve.
func New(opts Options) (*Server, error) {
	if opts.Now == nil {
		opts.Now = time.Now
	}
	if opts.Getenv == nil {
		opts.Getenv = os.Getenv
	}
	s := &Server{
		URL:     strings.TrimSuffix(cmp.Or(opts.PublicURL, urlOf(opts.Listener)), "/"),
		opts:    opts,
		waiters: newWaiters(),
		metrics: prom.New(),
	}
	s.hub = newHub(s.metrics.Count, func(who *auth.Identity, r *docket.Record) bool { return s.service().StillWatches(who, r) })
	s.outbox = outbox.New(outbox.Options{Store: opts.Store, Getenv: opts.Getenv, PublicURL: s.URL, Log: opts.Log, Count: s.metrics.Count, Now: opts.Now, UpdateSlack: s.updateSlack})
	if err := s.Reload(opts); err != nil {
		return nil, err
	}
	s.http = &http.Server{
		Handler:           http.HandlerFunc(s.serveHTTP),
		ConnContext:       withLine,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       time.Minute,
		WriteTimeout:      time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(opts.Log.Handler(), slog.LevelWarn),
	}
	return s, nil
}

func urlOf(listener net.Listener) string {
	host, port, _ := net.SplitHostPort(listener.Addr().String())
	if net.ParseIP(host).IsUnspecified() {
		host = "localhost"
	}
	return "http://" + net.JoinHostPort(host, port)
}

// Serve runs until ctx ends. It then answers waiting polls, closes sockets, and
// lets requests in flight finish, after which the store can be closed.
func (s *Server) Serve(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var background sync.WaitGroup
	background.Go(func() { s.sweepUntilDone(ctx) })
	background.Go(func() { s.outbox.Run(ctx) })
	others := &peers{Server: s}
	background.Go(func() { others.listen(ctx) })
	background.Go(func() { others.readWatched(ctx) })
	if s.opts.MetricsListener != nil {
		scraped := &http.Server{Handler: s.metrics.Handler(), ReadHeaderTimeout: s.http.ReadHeaderTimeout, ErrorLog: s.http.ErrorLog}
		context.AfterFunc(ctx, func() { _ = scraped.Close() })
		background.Go(func() { _ = scraped.Serve(s.opts.MetricsListener) })
	}
	var failure error
	background.Go(func() {
		defer stop()
		if err := s.http.Serve(lineListener{s.opts.Listener}); !errors.Is(err, http.ErrServerClosed) {
			failure = err
		}
	})

	<-ctx.Done()
	s.waiters.close()
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if s.http.Shutdown(grace) != nil {
		_ = s.http.Close()
	}
	s.hub.close()
	background.Wait()
	return failure
}

// DropSockets cuts every socket without a goodbye, as a network would.
func (s *Server) DropSockets() { s.hub.each(func(c *connection) { c.drop() }) }

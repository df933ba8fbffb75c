package local

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/channel/pace"
	"github.com/docket/docket/internal/channel/slack"
	"github.com/docket/docket/internal/channel/webhook/hookconfig"
	"github.com/docket/docket/internal/service"
	"github.com/docket/docket/internal/service/httpapi"
	"github.com/docket/docket/internal/service/openapi"
	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/web"
)

// A generation is the part of a Server that a reload replaces. A request keeps the generation that it began with.
type generation struct {
	service *service.Service
	handler http.Handler
	slack   *slack.App
}

// Reload takes up the Config, Verifier, SignIn, IssuerOrigins and Keys of opts,
// or changes nothing if it fails. Sockets, waits and queued webhooks carry on.
func (s *Server) Reload(opts Options) error {
	socketURL := "ws" + strings.TrimPrefix(s.URL, "http") + socketPath
	svc, err := service.New(service.Options{
		Config:      opts.Config,
		Keys:        opts.Keys,
		Store:       s.opts.Store,
		Log:         s.opts.Log,
		Now:         s.opts.Now,
		PublicURL:   s.URL,
		SocketURL:   socketURL,
		Watcher:     s.waiters,
		BeforeWrite: s.beforeWrite,
		Stalled:     s.stalled,
		ProbeWrites: true,
		Count:       s.metrics.Count,
	})
	if err != nil {
		return err
	}
	app, err := s.newSlackApp(opts.Config, svc)
	if err != nil {
		return err
	}
	if err := s.outbox.Configure(hookconfig.Endpoints(opts.Config.Webhooks, opts.Config.Slack)); err != nil {
		return err
	}
	mux := httpapi.New(httpapi.Options{
		Service:  svc,
		Verifier: auth.Cached(opts.Verifier, s.opts.Now),
		SignIn:   opts.SignIn,
		Page:     web.Handler(web.Options{ConnectTo: append([]string{socketURL}, opts.IssuerOrigins...)}),
		OpenAPI:  openapi.Handler(),
	})
	mux.HandleFunc("GET "+socketPath, s.serveSocket)
	if app != nil {
		mux.Handle("POST "+slack.InteractionsPath, app)
	}
	s.current.Store(&generation{svc, mux, app})
	return nil
}

func (s *Server) service() *service.Service { return s.current.Load().service }

func (s *Server) serveHTTP(w http.ResponseWriter, r *http.Request) {
	start, answer := time.Now(), &response{ResponseWriter: w, line: lineOf(r), status: http.StatusOK}
	s.current.Load().handler.ServeHTTP(answer, r)
	if s.opts.MetricsListener != nil {
		s.metrics.Answered(r.Pattern, answer.status, time.Since(start))
	}
}

// newSlackApp returns nil if the config has no slack section.
func (s *Server) newSlackApp(cfg *config.Config, svc *service.Service) (*slack.App, error) {
	if cfg.Slack == nil {
		return nil, nil
	}
	app := &slack.App{
		Config: cfg, Service: svc, Pacer: pace.Pacer{Store: s.opts.Store, Now: s.opts.Now}, Log: s.opts.Log,
		PublicURL: s.URL, APIURL: s.opts.Getenv(slack.EnvAPIURL), Lookup: s.opts.Getenv,
	}
	return app, app.Check()
}

func (s *Server) updateSlack(ctx context.Context, key docket.Key) error {
	app := s.current.Load().slack
	if app == nil {
		return errors.New("the config has no slack section")
	}
	return app.Update(ctx, key)
}

package local

import (
	"context"
	"errors"

	"github.com/docket/docket/internal/channel/pace"
	"github.com/docket/docket/internal/channel/slack"
	"github.com/docket/docket/internal/service"
	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/docket"
)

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

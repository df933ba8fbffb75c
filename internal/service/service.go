// Package service is the API without its transport: it checks requests, calls
// the gate for a verified identity, and shapes the answers. Both hosts and the
// socket share it.
package service

import (
	"context"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/channel/push"
	"github.com/docket/docket/internal/metric"
	"github.com/docket/docket/internal/receipt"
	"github.com/docket/docket/internal/service/access"
	"github.com/docket/docket/internal/text/glob"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/telemetry"
)

// Options are what a host gives the service.
type Options struct {
	Config *config.Config
	Store  docket.Store
	Log    *slog.Logger
	// PublicURL is where the reviewer's page is, and SocketURL where a ticket leads.
	PublicURL, SocketURL string
	// Watcher, if set, ends a wait sooner than polling would.
	Watcher Watcher
	// BeforeWrite, if set, is how the host hears of each write.
	BeforeWrite docket.WriteHook
	// Keys sign receipts. A host needs none if no tool asks for one, or if it takes no claims.
	Keys receipt.Keys
	// Stalled, if set, says which of the host's own work has stopped, or returns "".
	Stalled func(context.Context) string
	// Count, if set, counts the refusals that have a metric.
	Count metric.Counter
	// ProbeWrites lets Ready write to the store, to learn whether it has stopped taking writes.
	ProbeWrites bool
	// Now is the clock. Nil means time.Now.
	Now func() time.Time
}

// A Service serves every tenant.
type Service struct {
	opts    Options
	gate    *docket.Gate
	agents  agents
	tickets push.Tickets
	// failing is set when a request fails, until the store is next seen to take a write.
	failing atomic.Bool
}

// New builds the gate from the config, with the service's own ports.
func New(opts Options) (*Service, error) {
	cfg := opts.Config.Gate()
	cfg.Store, cfg.Now, cfg.Events = opts.Store, opts.Now, telemetry.Sink(opts.Log)
	admitted := agents(opts.Config.Agents)
	cfg.Authorize, cfg.Route, cfg.BeforeWrite = admitted.Authorize, access.Router(opts.Config.DefaultReviewerGroup), opts.BeforeWrite
	gate, err := docket.New(cfg)
	if err != nil {
		return nil, err
	}
	return &Service{opts: opts, gate: gate, agents: admitted, tickets: push.Tickets{Store: opts.Store, Now: gate.Now}}, nil
}

// Gate returns the gate, for the host's sweep.
func (s *Service) Gate() *docket.Gate { return s.gate }

// Me describes the caller.
func (s *Service) Me(who *auth.Identity) api.Me {
	return api.Me{
		TenantID:   who.TenantID,
		UserID:     who.UserID,
		Roles:      append([]api.Role{}, who.Roles...),
		Groups:     append([]string{}, who.Groups...),
		ExpiresAt:  affidavit.At(who.ExpiresAt),
		ServerTime: affidavit.At(s.gate.Now()),
	}
}

// Tools lists the configured tools, and for an agent only those that it may file.
func (s *Service) Tools(who *auth.Identity) (*api.Tools, error) {
	limits, _ := s.agents.Find(who.UserID)
	listed := []api.Tool{}
	for _, t := range s.opts.Config.Tools {
		overlaps := func(pattern string) bool { return glob.Match(pattern, t.Name) || glob.Match(t.Name, pattern) }
		if !who.Has(api.RoleAgent) || limits.Tools == nil || slices.ContainsFunc(limits.Tools, overlaps) {
			listed = append(listed, api.Tool(t))
		}
	}
	return &api.Tools{Items: listed}, s.Allow(who, OpListTools)
}

// Package outbox delivers webhooks at least once, from any number of processes on any store.
//
// A store has no transactions, so each message is stored as an intent before
// the write that it announces, and sent once the record shows that write. A
// crash at any point leaves either no write, or a write with its intents.
package outbox

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/docket/docket/internal/channel"
	"github.com/docket/docket/internal/channel/pace"
	"github.com/docket/docket/internal/channel/webhook"
	"github.com/docket/docket/internal/metric"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// Options are what an Outbox is built from. All but UpdateSlack are required.
type Options struct {
	Store docket.Store
	// Getenv returns the value of a urlEnv or a secretEnv.
	Getenv    func(name string) string
	PublicURL string
	Log       *slog.Logger
	Count     metric.Counter
	Now       func() time.Time
	// UpdateSlack is needed if an endpoint is the Slack app.
	UpdateSlack webhook.SlackUpdater
}

// An Outbox is the channel of webhooks for the one-process host. It sends while Run runs.
type Outbox struct {
	opts   Options
	bodies webhook.Bodies
	sender atomic.Pointer[webhook.Sender]
	// configured tells Run that there may be new endpoints.
	configured chan struct{}

	mu sync.Mutex
	// lanes are by endpoint id.
	lanes map[string]*lane
}

// New returns an Outbox with no endpoints.
func New(opts Options) *Outbox {
	o := &Outbox{opts: opts, bodies: webhook.Bodies{Store: opts.Store}, configured: make(chan struct{}, 1), lanes: map[string]*lane{}}
	o.sender.Store(new(webhook.Sender))
	return o
}

// Configure replaces the endpoints, unless the variables of one are missing or malformed.
func (o *Outbox) Configure(endpoints []webhook.Endpoint) error {
	sender := &webhook.Sender{Endpoints: endpoints, Lookup: o.opts.Getenv, Pacer: pace.Pacer{Store: o.opts.Store, Now: o.opts.Now}, UpdateSlack: o.opts.UpdateSlack}
	if err := sender.Check(); err != nil {
		return err
	}
	o.sender.Store(sender)
	nudge(o.configured)
	return nil
}

func (o *Outbox) endpoints() []webhook.Endpoint { return o.sender.Load().Endpoints }

func (o *Outbox) composer() webhook.Composer {
	return webhook.Composer{Endpoints: o.endpoints(), PublicURL: o.opts.PublicURL}
}

// Handles implements channel.Channel.
func (o *Outbox) Handles(kind api.ActivityKind) bool { return o.composer().Handles(kind) }

// Prepare stores the intents of a write that is about to be made.
func (o *Outbox) Prepare(ctx context.Context, e channel.Event) error {
	now := o.opts.Now()
	messages, err := o.composer().Messages(e, now)
	if err != nil {
		return err
	}
	for _, m := range messages {
		if err := o.add(ctx, intent{Message: m, Version: e.Version, Write: e.Record.LastWrite(), MadeAt: now}, now); err != nil {
			return fmt.Errorf("storing a webhook: %w", err)
		}
	}
	return nil
}

// Tell implements channel.Channel. It only hastens what Prepare stored, which the next poll would find too.
func (o *Outbox) Tell(_ context.Context, e channel.Event) error {
	for _, endpoint := range o.endpoints() {
		if !endpoint.Wants(e.Kind) {
			continue
		}
		if l := o.lane(endpoint.ID()); l != nil {
			nudge(l.woken)
		}
	}
	return nil
}

func nudge(signal chan<- struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}

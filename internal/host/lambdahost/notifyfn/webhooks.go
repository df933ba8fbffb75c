package notifyfn

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/docket/docket/internal/channel"
	"github.com/docket/docket/internal/channel/webhook"
	"github.com/docket/docket/internal/host/lambdahost"
	"github.com/docket/docket/internal/host/lambdahost/hookqueue"
	"github.com/docket/docket/pkg/docket"
)

// bodyLife outlasts every attempt, and then the fourteen days that SQS can keep a dead letter.
const bodyLife = 21 * 24 * time.Hour

// A webhookQueue is the channel that hands messages to the webhook function.
type webhookQueue struct {
	webhook.Composer
	rt    *lambdahost.Runtime
	queue *hookqueue.Queue
}

func newWebhookQueue(rt *lambdahost.Runtime) (*webhookQueue, error) {
	queue, err := hookqueue.Open(rt)
	if err != nil {
		return nil, err
	}
	publicURL, err := rt.Require(lambdahost.EnvPublicURL)
	if err != nil {
		return nil, err
	}
	return &webhookQueue{webhook.Composer{Endpoints: queue.Endpoints, PublicURL: publicURL}, rt, queue}, nil
}

func (q *webhookQueue) Tell(ctx context.Context, e channel.Event) error {
	messages, err := q.Messages(e, q.rt.Now())
	for _, m := range messages {
		err = errors.Join(err, q.add(ctx, m))
	}
	if err != nil {
		return fmt.Errorf("queueing a webhook: %w", err)
	}
	return nil
}

// add looks for the entry after it has stored the body. Purge and Erase delete bodies
// after entries, so either they find this body or add finds the entry gone.
func (q *webhookQueue) add(ctx context.Context, m webhook.Message) error {
	bodies := webhook.Bodies{Store: q.rt.Store}
	if err := bodies.Keep(ctx, m, q.rt.Now().Add(bodyLife)); err != nil {
		return err
	}
	switch _, err := q.rt.Store.Get(ctx, docket.Key{TenantID: m.TenantID, EntryID: m.EntryID}); {
	case errors.Is(err, docket.ErrEntryNotFound):
		return bodies.Drop(ctx, m)
	case err != nil:
		return err
	}
	m.Body = nil
	return q.queue.Add(ctx, hookqueue.Item{Message: m})
}

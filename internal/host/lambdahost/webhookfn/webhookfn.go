// Package webhookfn sends the webhooks and the updates of Slack that notify queued. One that fails is
// queued again for later. After its last attempt it stays in the queue, whose
// redrive policy moves it to the dead letters.
package webhookfn

import (
	"context"
	"slices"
	"sync"

	"github.com/aws/aws-lambda-go/events"

	"github.com/docket/docket/internal/channel/pace"
	"github.com/docket/docket/internal/channel/webhook"
	"github.com/docket/docket/internal/host/lambdahost"
	"github.com/docket/docket/internal/host/lambdahost/hookqueue"
	"github.com/docket/docket/internal/host/lambdahost/hooksecret"
	"github.com/docket/docket/internal/host/lambdahost/slackapp"
	"github.com/docket/docket/internal/metric"
)

// A Handler takes one batch of the queue, and names the messages to keep.
type Handler func(context.Context, events.SQSEvent) (events.SQSEventResponse, error)

type function struct {
	rt     *lambdahost.Runtime
	queue  *hookqueue.Queue
	secret *hooksecret.Secret
	// slackApp is nil if the config has no slack section.
	slackApp slackapp.Maker
}

// New returns the webhook function.
func New(rt *lambdahost.Runtime) (Handler, error) {
	queue, err := hookqueue.Open(rt)
	if err != nil {
		return nil, err
	}
	secret, err := hooksecret.Open(rt)
	if err != nil {
		return nil, err
	}
	f := &function{rt: rt, queue: queue, secret: secret}
	if slices.ContainsFunc(queue.Endpoints, webhook.Endpoint.IsSlackApp) {
		f.slackApp, err = slackapp.Load(rt)
	}
	return f.handle, err
}

// handle sends the whole batch at once, so that a slow receiver delays no other.
func (f *function) handle(ctx context.Context, event events.SQSEvent) (response events.SQSEventResponse, _ error) {
	ctx, cancel := lambdahost.WithMargin(ctx)
	defer cancel()
	variables := f.secret.Variables(ctx)
	sender := webhook.Sender{Endpoints: f.queue.Endpoints, Lookup: variables, Pacer: pace.Pacer{Store: f.rt.Store, Now: f.rt.Now}}
	if f.slackApp != nil {
		sender.UpdateSlack = f.slackApp(variables).Update
	}

	count, flush := f.rt.Tally(ctx)
	defer flush()
	count(ctx, map[metric.Name]int{metric.WebhooksSent: 0, metric.WebhookFailures: 0})
	kept := make([]bool, len(event.Records))
	var sends sync.WaitGroup
	for i, received := range event.Records {
		sends.Go(func() { kept[i] = f.take(ctx, sender, count, received) })
	}
	sends.Wait()
	for i, received := range event.Records {
		if kept[i] {
			response.BatchItemFailures = append(response.BatchItemFailures, events.SQSBatchItemFailure{ItemIdentifier: received.MessageId})
		}
	}
	return response, nil
}

package webhookfn

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/aws/aws-lambda-go/events"

	"github.com/docket/docket/internal/channel/pace"
	"github.com/docket/docket/internal/channel/webhook"
	"github.com/docket/docket/internal/host/lambdahost/hookqueue"
	"github.com/docket/docket/internal/metric"
)

// dueSlack allows for SQS's delays being in whole seconds, and for clocks that differ.
const dueSlack = 10 * time.Second

// take deals with one message of the queue. One that it keeps comes back after the queue's own timeout.
func (f *function) take(ctx context.Context, sender webhook.Sender, count metric.Counter, received events.SQSMessage) (keep bool) {
	item, err := hookqueue.Parse(received.Body)
	if err != nil {
		f.rt.Log.ErrorContext(ctx, "a message of the queue is unreadable", "message", received.MessageId, "error", err)
		count(ctx, webhook.Counts(item.Message, err))
		return true
	}
	if item.Due.Sub(f.rt.Now()) > dueSlack {
		return !f.postpone(ctx, item)
	}
	sent, err := f.send(ctx, sender, item.Message)
	if sent || err != nil {
		count(ctx, webhook.Counts(item.Message, err))
	}
	if err == nil {
		return false
	}
	if notYet, ok := errors.AsType[*pace.NotYet](err); ok {
		item.Due = notYet.Until
		return !f.postpone(ctx, item)
	}
	receives, _ := strconv.Atoi(received.Attributes["ApproximateReceiveCount"])
	item.Attempts += max(receives, 1)
	wait, again := webhook.AfterFailure(ctx, f.rt.Log, item.Message, item.Attempts, err)
	item.Due = f.rt.Now().Add(wait)
	return !again || !f.postpone(ctx, item)
}

// send does nothing for a message whose body is gone, because it was purged or has been sent.
func (f *function) send(ctx context.Context, sender webhook.Sender, m webhook.Message) (sent bool, err error) {
	if m.Body != nil {
		err = sender.Send(ctx, m)
		return err == nil, err
	}
	bodies := webhook.Bodies{Store: f.rt.Store}
	if m.Body, err = bodies.Fetch(ctx, m); err != nil {
		return false, fmt.Errorf("reading its body: %w", err)
	}
	if m.Body == nil {
		return false, nil
	}
	if err := sender.Send(ctx, m); err != nil {
		return false, err
	}
	if err := bodies.Drop(ctx, m); err != nil {
		f.rt.Log.WarnContext(ctx, "a sent webhook's body was not deleted, and will expire instead", "webhook", m, "error", err)
	}
	return true, nil
}

func (f *function) postpone(ctx context.Context, item hookqueue.Item) bool {
	err := f.queue.Add(ctx, item)
	if err != nil {
		f.rt.Log.WarnContext(ctx, "a webhook was not postponed, and will return after the queue's own timeout", "webhook", item.Message, "error", err)
	}
	return err == nil
}

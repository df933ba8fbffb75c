// Package sweepfn expires overdue entries and marks those about to expire. The
// notices follow from the stream.
package sweepfn

import (
	"context"
	"errors"
	"fmt"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"golang.org/x/sync/errgroup"

	"github.com/docket/docket/internal/host/lambdahost"
	"github.com/docket/docket/internal/metric"
	"github.com/docket/docket/internal/service/access"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/telemetry"
	"github.com/docket/docket/pkg/tool"
)

// A Handler takes a tick: the schedule's, which has no records, or the queue's.
type Handler func(context.Context, events.SQSEvent) error

// halfMinute fills the gap in a schedule that cannot go below one minute.
const halfMinute = 30

// New returns the sweep function. It needs no config, since each entry has its own deadline.
func New(rt *lambdahost.Runtime) (Handler, error) {
	queueURL, err := rt.Require(lambdahost.EnvSweepQueueURL)
	if err != nil {
		return nil, err
	}
	gate, err := docket.New(tool.WithPorts(docket.Config{Store: rt.Store, Authorize: access.Authorize, Events: telemetry.Sink(rt.Log), Now: rt.Now}))
	if err != nil {
		return nil, err
	}
	queue := sqs.NewFromConfig(rt.AWS)

	return func(ctx context.Context, tick events.SQSEvent) error {
		ctx, cancel := lambdahost.WithMargin(ctx)
		defer cancel()
		var queueing errgroup.Group // A slow queue must not hold up this sweep.
		if len(tick.Records) == 0 {
			queueing.Go(func() error { return queueTick(ctx, queue, queueURL) })
		}
		swept, err := gate.Sweep(ctx)
		rt.Count(ctx, metric.OfSweep(swept, err))
		return errors.Join(queueing.Wait(), err)
	}, nil
}

func queueTick(ctx context.Context, queue *sqs.Client, url string) error {
	if _, err := queue.SendMessage(ctx, &sqs.SendMessageInput{QueueUrl: &url, MessageBody: new("tick"), DelaySeconds: halfMinute}); err != nil {
		return fmt.Errorf("queueing the half-minute tick: %w", err)
	}
	return nil
}

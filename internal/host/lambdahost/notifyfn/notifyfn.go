// Package notifyfn reads the table's stream, which is the outbox: a write that
// was stored is announced, whatever became of the function that made it.
package notifyfn

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/aws/aws-lambda-go/events"
	"golang.org/x/sync/errgroup"

	"github.com/docket/docket/internal/channel"
	"github.com/docket/docket/internal/channel/push"
	"github.com/docket/docket/internal/host/lambdahost"
	"github.com/docket/docket/internal/host/lambdahost/gateway"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/dynamostore"
)

// A Handler takes one batch of the stream, and names the records to send again.
type Handler func(context.Context, events.DynamoDBEvent) (events.DynamoDBEventResponse, error)

// parallelEntries is how many entries of a batch are told of at once.
const parallelEntries = 16

type function struct {
	rt       *lambdahost.Runtime
	registry gateway.Registry
	client   *gateway.Client
	// webhooks is empty if the config has none.
	webhooks []channel.Channel
}

// New returns the notify function.
func New(rt *lambdahost.Runtime) (Handler, error) {
	client, err := gateway.NewClient(rt)
	if err != nil {
		return nil, err
	}
	f := &function{rt: rt, registry: gateway.Registry{Store: rt.Store, Now: rt.Now}, client: client}
	if rt.Getenv(lambdahost.EnvWebhooks) != "" {
		queue, err := newWebhookQueue(rt)
		if err != nil {
			return nil, err
		}
		f.webhooks = append(f.webhooks, queue)
	}
	return f.handle, nil
}

// handle carries on past a record that fails, so that it delays no other card.
// Lambda then repeats the later ones too, which versions make harmless.
func (f *function) handle(ctx context.Context, event events.DynamoDBEvent) (response events.DynamoDBEventResponse, _ error) {
	ctx, cancel := lambdahost.WithMargin(ctx)
	defer cancel()
	records, failures := make([]*docket.Record, len(event.Records)), make([]error, len(event.Records))
	for i, item := range event.Records {
		records[i], failures[i] = recordOf(item)
	}
	count, flush := f.rt.Tally(ctx)
	defer flush()
	// Every frame goes before any webhook, so that a slow queue delays no card.
	tellAll(ctx, records, failures, count, push.Sockets(f.newBatch(count).deliver))
	tellAll(ctx, records, failures, f.webhooks...)
	for i, failure := range failures {
		if sequence := event.Records[i].Change.SequenceNumber; failure != nil {
			f.rt.Log.ErrorContext(ctx, "a stream record failed", "sequence", sequence, "error", failure)
			response.BatchItemFailures = append(response.BatchItemFailures, events.DynamoDBBatchItemFailure{ItemIdentifier: sequence})
		}
	}
	return response, nil
}

// tellAll tells of several entries at once, and of each entry's writes in order. It adds to each record's failure.
func tellAll(ctx context.Context, records []*docket.Record, failures []error, channels ...channel.Channel) {
	byEntry := map[docket.Key][]int{}
	for i, r := range records {
		if r != nil {
			byEntry[r.Key()] = append(byEntry[r.Key()], i)
		}
	}
	var entries errgroup.Group
	entries.SetLimit(parallelEntries)
	for _, writes := range slices.SortedFunc(maps.Values(byEntry), slices.Compare) {
		entries.Go(func() error {
			for _, i := range writes {
				failures[i] = errors.Join(failures[i], channel.Tell(ctx, channel.Last(records[i]), channels...))
			}
			return nil
		})
	}
	_ = entries.Wait()
}

// recordOf returns nil for a deletion or a document.
func recordOf(item events.DynamoDBEventRecord) (*docket.Record, error) {
	key := item.Change.NewImage[dynamostore.KeyAttribute]
	if key.DataType() != events.DataTypeString || !strings.HasPrefix(key.String(), dynamostore.EntryKeyPrefix) {
		return nil, nil
	}
	body, hasBody := item.Change.NewImage[dynamostore.BodyAttribute]
	if !hasBody || body.DataType() != events.DataTypeBinary {
		return nil, errors.New("the entry has no body of bytes")
	}
	return dynamostore.DecodeRecord(body.Binary())
}

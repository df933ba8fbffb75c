// Package notifyfn reads the table's stream, which is the outbox: a write that
// was stored is announced, whatever became of the function that made it.
package notifyfn

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/aws/aws-lambda-go/events"

	"github.com/docket/docket/internal/host/lambdahost"
	"github.com/docket/docket/internal/host/lambdahost/gateway"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/dynamostore"
)

// A Handler takes one batch of the stream, and names the records to send again.
type Handler func(context.Context, events.DynamoDBEvent) (events.DynamoDBEventResponse, error)

type function struct {
	rt       *lambdahost.Runtime
	registry gateway.Registry
	client   *gateway.Client
	// webhooks is nil if the config has none.
	webhooks *webhookQueue
}

// A write is one item of the stream, and what became of it.
type write struct {
	sequence string
	at       time.Time
	// record is nil if the item is not an entry.
	record  *docket.Record
	failure error
}

// New returns the notify function.
func New(rt *lambdahost.Runtime) (Handler, error) {
	client, err := gateway.NewClient(rt)
	if err != nil {
		return nil, err
	}
	f := &function{rt: rt, registry: gateway.Registry{Store: rt.Store, Now: rt.Now}, client: client}
	if rt.Getenv(lambdahost.EnvWebhooks) != "" {
		if f.webhooks, err = newWebhookQueue(rt); err != nil {
			return nil, err
		}
	}
	return f.handle, nil
}

// handle carries on past a record that fails, so that it delays no other card.
// Lambda then repeats the later ones too, which versions make harmless.
func (f *function) handle(ctx context.Context, event events.DynamoDBEvent) (response events.DynamoDBEventResponse, _ error) {
	ctx, cancel := lambdahost.WithMargin(ctx)
	defer cancel()
	b := f.newBatch()
	writes := make([]write, len(event.Records))
	for i, item := range event.Records {
		r, err := recordOf(item)
		if r != nil {
			b.countWrite(r)
			err = b.push(ctx, r)
		}
		writes[i] = write{item.Change.SequenceNumber, item.Change.ApproximateCreationDateTime.Time, r, err}
	}
	if f.webhooks != nil {
		f.webhooks.queueAll(ctx, writes)
	}
	for _, w := range writes {
		if w.failure != nil {
			f.rt.Log.ErrorContext(ctx, "a stream record failed", "sequence", w.sequence, "error", w.failure)
			response.BatchItemFailures = append(response.BatchItemFailures, events.DynamoDBBatchItemFailure{ItemIdentifier: w.sequence})
		}
	}
	f.rt.Count(ctx, b.counts)
	return response, nil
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

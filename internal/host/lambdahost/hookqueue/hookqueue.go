// Package hookqueue is the SQS queue between notify and webhook, which keeps a
// slow receiver away from the stream.
package hookqueue

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"github.com/docket/docket/internal/channel/webhook"
	"github.com/docket/docket/internal/host/lambdahost"
	"github.com/docket/docket/internal/text/wire"
)

// A Queue holds the messages for Endpoints.
type Queue struct {
	Endpoints []webhook.Endpoint

	client *sqs.Client
	url    string
	now    func() time.Time
}

// Open returns the queue that the environment names. It makes no request.
func Open(rt *lambdahost.Runtime) (*Queue, error) {
	endpoints, err := rt.Require(lambdahost.EnvWebhooks)
	if err != nil {
		return nil, err
	}
	q := &Queue{client: sqs.NewFromConfig(rt.AWS), now: rt.Now}
	if wire.Unmarshal([]byte(endpoints), &q.Endpoints) != nil {
		return nil, fmt.Errorf("the environment variable %s is not a JSON array of webhooks", lambdahost.EnvWebhooks)
	}
	if q.url, err = rt.Require(lambdahost.EnvWebhookQueueURL); err != nil {
		return nil, err
	}
	return q, nil
}

// maxDelay is the longest for which SQS holds a new message back.
const maxDelay = 15 * time.Minute

// Add queues an item, to be received when it is due or as near to that as SQS allows.
// A delayed message is not in flight, as a hidden one is, so a dead receiver's
// backlog cannot use up the queue's quota. With a group for each endpoint, SQS
// also serves the others ahead of it.
func (q *Queue) Add(ctx context.Context, item Item) error {
	body, err := wire.Marshal(item)
	if err != nil {
		return err
	}
	delay := min(max(item.Due.Sub(q.now()), 0), maxDelay)
	_, err = q.client.SendMessage(ctx, &sqs.SendMessageInput{
		QueueUrl: &q.url, MessageBody: new(string(body)), MessageGroupId: &item.Message.EndpointID, DelaySeconds: int32(math.Ceil(delay.Seconds())),
	})
	return err
}

// An Item is a message as it waits in the queue.
type Item struct {
	// Message has no body, which webhook.Bodies keeps, unless the first release queued it.
	Message webhook.Message `json:"message"`
	// Attempts were made before the item was last queued.
	Attempts int       `json:"attempts,omitzero"`
	Due      time.Time `json:"due,omitzero"`
}

// Parse reads an Item, or the bare message that the first release queued.
func Parse(body string) (item Item, _ error) {
	if err := wire.Unmarshal([]byte(body), &item); err != nil || item.Message.ID != "" {
		return item, err
	}
	err := wire.Unmarshal([]byte(body), &item.Message)
	return item, err
}

package rehearsal

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/service/dynamodbstreams/types"

	"github.com/docket/docket/internal/test/fakeaws"
	"github.com/docket/docket/internal/test/testenv"
)

const (
	streamSuffix = "/stream/latest"
	pollEvery    = 100 * time.Millisecond
	// tickEvery stands in for any schedule.
	tickEvery = time.Second
)

type eventSource struct {
	EventSourceArn, FunctionName string
	StartingPosition             types.ShardIteratorType
	BatchSize                    int
	FilterCriteria               struct{ Filters []struct{ Pattern string } }
}

// StartSchedules makes the template's rules fire.
func (r *Rig) StartSchedules() {
	for name, rule := range each[struct{ Targets []struct{ Arn string } }](r, "Events::Rule") {
		for _, target := range rule.Targets {
			if fn := r.functions[target.Arn]; r.mayInvoke(name, fn) {
				r.every(tickEvery, func() error {
					r.invoke(fn, events.EventBridgeEvent{Source: "aws.events", DetailType: "Scheduled Event", Time: time.Now(), Detail: []byte("{}")}, new(any))
					return nil
				})
			}
		}
	}
}

func (r *Rig) every(interval time.Duration, step func() error) {
	r.background.Go(func() {
		for {
			if err := step(); err != nil {
				r.fault("polling: %w", err)
			}
			select {
			case <-time.After(interval):
			case <-r.Context.Done():
				return
			}
		}
	})
}

func (r *Rig) pollEventSources() {
	for _, source := range each[eventSource](r, "Lambda::EventSourceMapping") {
		fn := r.functions[source.FunctionName]
		poll, actions := r.pollQueue, []string{"sqs:ReceiveMessage", "sqs:DeleteMessage", "sqs:GetQueueAttributes"}
		if strings.HasSuffix(source.EventSourceArn, streamSuffix) {
			poll, actions = r.pollStream, []string{"dynamodb:DescribeStream", "dynamodb:GetShardIterator", "dynamodb:GetRecords", "dynamodb:ListStreams"}
		}
		for _, action := range actions {
			r.permit(fn, access{action: action, resource: source.EventSourceArn})
		}
		r.every(pollEvery, poll(source, fn))
	}
}

func (r *Rig) pollStream(source eventSource, fn *function) func() error {
	table := strings.TrimSuffix(source.EventSourceArn, streamSuffix)
	stream, err := fakeaws.OpenStream(r.t.Context(), testenv.Moto(r.t).Config(), table, source.StartingPosition)
	if err != nil {
		r.t.Fatalf("opening the stream: %v", err)
	}
	return func() error {
		records, err := stream.Read(r.Context)
		for batch := range slices.Chunk(slices.DeleteFunc(records, source.drops), source.BatchSize) {
			r.deliver(fn, events.DynamoDBEvent{Records: batch})
		}
		return err
	}
}

func (r *Rig) pollQueue(source eventSource, fn *function) func() error {
	queue := r.queueURL(source.EventSourceArn)
	return func() error {
		var page struct {
			Messages []struct{ MessageID, ReceiptHandle, Body string }
		}
		if err := r.moto("AmazonSQS.ReceiveMessage", object{"QueueUrl": queue}, &page); err != nil || len(page.Messages) == 0 {
			return err
		}
		message := page.Messages[0]
		r.deliver(fn, events.SQSEvent{Records: []events.SQSMessage{{
			EventSource: "aws:sqs", EventSourceARN: source.EventSourceArn, MessageId: message.MessageID,
			ReceiptHandle: message.ReceiptHandle, Body: message.Body, Attributes: map[string]string{"ApproximateReceiveCount": "1"},
		}}})
		return r.moto("AmazonSQS.DeleteMessage", object{"QueueUrl": queue, "ReceiptHandle": message.ReceiptHandle}, nil)
	}
}

// deliver takes a failed item for a fault: nothing in a rehearsal should need a retry.
func (r *Rig) deliver(fn *function, batch any) {
	var answer events.SQSEventResponse // a stream's has the same shape
	if r.invoke(fn, batch, &answer) && len(answer.BatchItemFailures) > 0 {
		r.fault("%s failed on %v", fn.name, answer.BatchItemFailures)
	}
}

func (s eventSource) drops(event events.DynamoDBEventRecord) bool {
	var record any
	encoded, _ := json.Marshal(event)
	_ = json.Unmarshal(encoded, &record) // A record that is left nil fits no filter.
	for _, filter := range s.FilterCriteria.Filters {
		var pattern any
		if json.Unmarshal([]byte(filter.Pattern), &pattern) == nil && fits(record, pattern) {
			return false
		}
	}
	return len(s.FilterCriteria.Filters) > 0
}

// fits knows the filters that list values or prefixes.
func fits(value, pattern any) bool {
	switch pattern := pattern.(type) {
	case []any:
		return slices.ContainsFunc(pattern, func(option any) bool { return fits(value, option) })
	case object:
		if text, ok := value.(string); ok {
			prefix, isPrefix := pattern["prefix"].(string)
			return isPrefix && strings.HasPrefix(text, prefix)
		}
		members, _ := value.(object)
		for key, inner := range pattern {
			if !fits(members[key], inner) {
				return false
			}
		}
		return true
	}
	return value == pattern
}

package rehearsal

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-lambda-go/events"
)

const (
	streamSuffix = "/stream/latest"
	pollEvery    = 100 * time.Millisecond
	// tickEvery stands in for any schedule.
	tickEvery = time.Second
)

type eventSource struct {
	EventSourceArn, FunctionName, StartingPosition string
	BatchSize                                      int
	FilterCriteria                                 struct{ Filters []struct{ Pattern string } }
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
			r.permit(fn, action, source.EventSourceArn, "")
		}
		r.every(pollEvery, poll(source, fn))
	}
}

func (r *Rig) pollStream(source eventSource, fn *function) func() error {
	var found struct {
		Table             struct{ LatestStreamArn string }
		StreamDescription struct{ Shards []struct{ ShardID string } }
		ShardIterator     string
	}
	open := func() error {
		if err := r.moto("DynamoDB_20120810.DescribeTable", object{"TableName": strings.TrimSuffix(source.EventSourceArn, streamSuffix)}, &found); err != nil {
			return err
		}
		stream := object{"StreamArn": found.Table.LatestStreamArn}
		if err := r.moto("DynamoDBStreams_20120810.DescribeStream", stream, &found); err != nil {
			return err
		}
		stream["ShardId"], stream["ShardIteratorType"] = found.StreamDescription.Shards[0].ShardID, source.StartingPosition
		return r.moto("DynamoDBStreams_20120810.GetShardIterator", stream, &found)
	}
	return func() error {
		if found.ShardIterator == "" {
			return open()
		}
		var page struct {
			Records           []object
			NextShardIterator string
		}
		err := r.moto("DynamoDBStreams_20120810.GetRecords", object{"ShardIterator": found.ShardIterator, "Limit": source.BatchSize}, &page)
		found.ShardIterator = page.NextShardIterator
		r.deliver(fn, slices.DeleteFunc(page.Records, source.drops))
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
		r.deliver(fn, []object{{
			"eventSource": "aws:sqs", "eventSourceARN": source.EventSourceArn, "messageId": message.MessageID,
			"receiptHandle": message.ReceiptHandle, "body": message.Body, "attributes": object{"ApproximateReceiveCount": "1"},
		}})
		return r.moto("AmazonSQS.DeleteMessage", object{"QueueUrl": queue, "ReceiptHandle": message.ReceiptHandle}, nil)
	}
}

// deliver takes a failed item for a fault: nothing in a rehearsal should need a retry.
func (r *Rig) deliver(fn *function, records []object) {
	var answer events.SQSEventResponse // a stream's has the same shape
	if len(records) > 0 && r.invoke(fn, object{"Records": records}, &answer) && len(answer.BatchItemFailures) > 0 {
		r.fault("%s failed on %v", fn.name, answer.BatchItemFailures)
	}
}

func (s eventSource) drops(record object) bool {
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

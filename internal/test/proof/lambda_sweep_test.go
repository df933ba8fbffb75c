package proof

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	sqstypes "github.com/aws/aws-sdk-go-v2/service/sqs/types"

	"github.com/docket/docket/internal/host/lambdahost"
	"github.com/docket/docket/internal/metric"
	"github.com/docket/docket/pkg/docket/dynamostore"
)

func TestAScheduledSweepQueuesOneMoreForHalfAMinuteLater(t *testing.T) {
	s := newStack(t, paymentsConfig(time.Minute))
	ana := s.connect(s.reviewer("ana"))
	var delays []int
	s.network.inject(func(r request) fault {
		if r.Operation == "SendMessage" {
			delays = append(delays, r.DelaySeconds)
		}
		return noFault
	})
	if err := s.sweep(); err != nil {
		t.Fatal(err)
	}
	queue := must(s.queues.GetQueueAttributes(t.Context(), &sqs.GetQueueAttributesInput{
		QueueUrl: new(s.env[lambdahost.EnvSweepQueueURL]), AttributeNames: []sqstypes.QueueAttributeName{sqstypes.QueueAttributeNameAll},
	}))
	if delayed := queue.Attributes["ApproximateNumberOfMessagesDelayed"]; delayed != "1" {
		t.Errorf("the queue holds %s delayed messages, want 1", delayed)
	}

	s.agent().Post("/v1/entries", payment("first")).Is(http.StatusCreated)
	s.Advance(time.Minute)
	must(invoke[any](s, "sweep", events.SQSEvent{Records: []events.SQSMessage{{EventSource: "aws:sqs", Body: "tick"}}}))
	s.flush()
	ana.got("card", "notice")[1].Has("notification.kind", "docket-expired")
	s.network.heal()
	if len(delays) != 1 || delays[0] != 30 {
		t.Errorf("ticks were queued with the delays %v, want one of 30 seconds", delays)
	}
}

func TestTheSweepCarriesOnPastADamagedEntry(t *testing.T) {
	s := newStack(t, paymentsConfig(time.Minute))
	damaged := s.agent().Post("/v1/entries", payment("damaged")).Get("entry.entryId")
	item := must(s.table.Scan(t.Context(), &dynamodb.ScanInput{TableName: new(s.env[lambdahost.EnvTable])})).Items[0]
	item[dynamostore.BodyAttribute] = &types.AttributeValueMemberB{Value: []byte("not a record")}
	must(s.table.PutItem(t.Context(), &dynamodb.PutItemInput{TableName: new(s.env[lambdahost.EnvTable]), Item: item}))
	for _, key := range []string{"a", "b", "c"} {
		s.agent().Post("/v1/entries", payment(key)).Is(http.StatusCreated)
	}
	s.written()
	ana := s.connect(s.reviewer("ana"))

	s.Advance(time.Minute)
	if err := s.sweep(); err == nil || !strings.Contains(err.Error(), damaged) {
		t.Errorf("the sweep ended with %v, want an error that names %s", err, damaged)
	}
	s.flush()
	for _, notice := range ana.got("notice", "notice", "notice") {
		notice.Has("notification.kind", "docket-expired")
	}
	if failures, sweeps := s.log.sum(metric.SweepFailures), s.log.sum(metric.Sweeps); failures != 1 || sweeps != 1 {
		t.Errorf("counted %d failures in %d sweeps, want 1 in 1", failures, sweeps)
	}
	ana.send(`{"action":"sync"}`).got("error")[0].Has("code", "unavailable")
	if !regexp.MustCompile("request failed.*" + damaged).MatchString(s.log.String()) {
		t.Error("the log does not name the entry that a sync could not read")
	}
}

func TestTheSweepDoesNotWaitForItsQueue(t *testing.T) {
	t.Parallel()
	s := newStack(t, paymentsConfig(time.Minute))
	ana := s.connect(s.reviewer("ana"))
	s.agent().Post("/v1/entries", payment("first")).Is(http.StatusCreated)
	s.Advance(time.Minute)
	// Only the sweep's write lets the queue answer.
	written := false
	s.network.inject(func(r request) fault {
		if written = written || r.Operation == "UpdateItem"; r.Operation == "SendMessage" && !written {
			return hung
		}
		return noFault
	})
	if err := s.sweep(); err != nil {
		t.Error(err)
	}
	s.flush()
	ana.got("card", "notice")[1].Has("notification.kind", "docket-expired")
}

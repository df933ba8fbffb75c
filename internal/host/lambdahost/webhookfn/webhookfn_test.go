package webhookfn_test

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	sqstypes "github.com/aws/aws-sdk-go-v2/service/sqs/types"

	"github.com/docket/docket/internal/channel/webhook/hookconfig"
	"github.com/docket/docket/internal/host/lambdahost"
	"github.com/docket/docket/internal/host/lambdahost/notifyfn"
	"github.com/docket/docket/internal/host/lambdahost/webhookfn"
	"github.com/docket/docket/internal/test/clerk"
	"github.com/docket/docket/internal/test/eachstore"
	"github.com/docket/docket/internal/test/fakeaws"
	"github.com/docket/docket/internal/test/testenv"
	"github.com/docket/docket/internal/test/webhooktest"
	"github.com/docket/docket/pkg/config"
)

// A stack is notify and webhook on moto. The test does the work of Lambda's event sources.
type stack struct {
	*clerk.Clerk
	t            *testing.T
	rt           *lambdahost.Runtime
	logged       bytes.Buffer
	sqs          *sqs.Client
	secrets      *secretsmanager.Client
	queue        *string
	secret       *string
	notify       notifyfn.Handler
	webhook      webhookfn.Handler
	agent, slack *webhooktest.Receiver
}

// must is for calls that only a broken moto can fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func deploy(t *testing.T) *stack {
	aws := testenv.Moto(t).Config()
	_, table := eachstore.Table(t)
	s := &stack{
		t: t, sqs: sqs.NewFromConfig(aws), secrets: secretsmanager.NewFromConfig(aws),
		agent: webhooktest.Start(t, 200), slack: webhooktest.Start(t, 200),
	}
	// The queue's own timeout is too long for a test, so a message that returns was postponed.
	s.queue = must(s.sqs.CreateQueue(t.Context(), &sqs.CreateQueueInput{
		QueueName: new(rand.Text()), Attributes: map[string]string{"VisibilityTimeout": "3600"},
	})).QueueUrl
	s.secret = must(s.secrets.CreateSecret(t.Context(), &secretsmanager.CreateSecretInput{Name: new(rand.Text())})).ARN
	s.setKey(webhooktest.Secret)
	env := map[string]string{
		lambdahost.EnvTable:           table,
		lambdahost.EnvConnectionsURL:  webhooktest.Start(t, 410).URL,
		lambdahost.EnvPublicURL:       "https://docket.example.com",
		lambdahost.EnvWebhookQueueURL: *s.queue,
		lambdahost.EnvWebhookSecret:   *s.secret,
		lambdahost.EnvWebhooks: must(hookconfig.Environment([]config.Webhook{
			{URL: s.agent.URL, SecretEnv: "KEY", Events: []string{"approved"}},
			{URLEnv: "SLACK", Format: "slack", Events: []string{"pending"}},
		}, nil)),
	}
	s.rt = must(lambdahost.NewRuntime(aws, func(name string) string { return env[name] }, &s.logged))
	s.Clerk = clerk.New(t, s.rt.Store)
	s.rt.Now = func() time.Time { return s.Now }
	s.notify, s.webhook = must(notifyfn.New(s.rt)), must(webhookfn.New(s.rt))
	return s
}

func (s *stack) setSecret(value string) {
	must(s.secrets.PutSecretValue(s.t.Context(), &secretsmanager.PutSecretValueInput{SecretId: s.secret, SecretString: &value}))
}

func (s *stack) setKey(key string) {
	s.setSecret(fmt.Sprintf(`{"KEY":%q,"SLACK":%q}`, key, s.slack.URL))
}

// stream gives notify the whole of the table's stream, and returns the places of the records that failed.
func (s *stack) stream() (failed []string) {
	ctx := s.t.Context()
	stream := must(fakeaws.OpenStream(ctx, s.rt.AWS, s.rt.Getenv(lambdahost.EnvTable), "TRIM_HORIZON"))
	event := events.DynamoDBEvent{Records: must(stream.Read(ctx))}
	for i := range event.Records {
		event.Records[i].Change.SequenceNumber = fmt.Sprint(i)
	}
	for _, failure := range must(s.notify(ctx, event)).BatchItemFailures {
		failed = append(failed, failure.ItemIdentifier)
	}
	return failed
}

// consume gives webhook the queue's next messages as one batch, and checks how many attempts failed.
func (s *stack) consume(messages, wantFailed int) {
	s.t.Helper()
	var event events.SQSEvent
	for len(event.Records) < messages {
		received := must(s.sqs.ReceiveMessage(s.t.Context(), &sqs.ReceiveMessageInput{
			QueueUrl: s.queue, MaxNumberOfMessages: 10, WaitTimeSeconds: 20,
			MessageSystemAttributeNames: []sqstypes.MessageSystemAttributeName{sqstypes.MessageSystemAttributeNameAll},
		})).Messages
		if len(received) == 0 {
			break
		}
		for _, m := range received {
			event.Records = append(event.Records, events.SQSMessage{MessageId: *m.MessageId, ReceiptHandle: *m.ReceiptHandle, Body: *m.Body, Attributes: m.Attributes})
		}
	}
	failed, failedBefore := map[string]bool{}, s.failures()
	for _, failure := range must(s.webhook(s.t.Context(), event)).BatchItemFailures {
		failed[failure.ItemIdentifier] = true
	}
	for _, m := range event.Records {
		if !failed[m.MessageId] {
			must(s.sqs.DeleteMessage(s.t.Context(), &sqs.DeleteMessageInput{QueueUrl: s.queue, ReceiptHandle: &m.ReceiptHandle}))
		}
	}
	if failures := s.failures() - failedBefore; len(event.Records) != messages || failures != wantFailed {
		s.t.Fatalf("%d of %d messages failed, want %d of %d\n%s", failures, len(event.Records), wantFailed, messages, &s.logged)
	}
	if log := s.logged.String(); strings.Contains(log, webhooktest.Path) || strings.Contains(log, webhooktest.Secret) {
		s.t.Errorf("the log gives a secret away:\n%s", log)
	}
}

// failures adds up the metric.
func (s *stack) failures() (sum int) {
	for line := range bytes.Lines(s.logged.Bytes()) {
		var counts struct{ WebhookFailures int }
		_ = json.Unmarshal(line, &counts)
		sum += counts.WebhookFailures
	}
	return sum
}

func TestAWriteGoesFromTheStreamToItsEndpointsAndOnlyAFailureIsRepeated(t *testing.T) {
	s := deploy(t)
	id := s.Approve(s.File()).EntryID
	if failed := s.stream(); failed != nil {
		t.Fatalf("records %v failed\n%s", failed, &s.logged)
	}
	s.agent.Answer(webhooktest.HangUp)
	s.consume(2, 1)
	s.slack.Next().Has("text", "`issue_refund` is waiting for review. <https://docket.example.com/#/entries/"+id+"|Open the card>")
	refused := s.agent.Next()

	s.agent.Answer(200)
	s.consume(1, 0)
	got := s.agent.Next().SignedWith(webhooktest.Secret)
	got.Has("type", "approved", "data.entryId", id, "data.version", "2")
	if got.ID() != refused.ID() || s.slack.Unread() != 0 {
		t.Errorf("the retry's id is %s after %s, and Slack had %d repeats", got.ID(), refused.ID(), s.slack.Unread())
	}
}

func TestARotatedSecretIsUsedAfterAMinute(t *testing.T) {
	s := deploy(t)
	s.Approve(s.File())
	send := func() webhooktest.Delivery {
		s.stream()
		s.consume(2, 0)
		return s.agent.Next()
	}
	first := send()
	s.setKey(webhooktest.OtherSecret)
	send().SignedWith(webhooktest.Secret)
	s.Now = s.Now.Add(time.Minute)
	if last := send().SignedWith(webhooktest.OtherSecret); last.ID() != first.ID() {
		t.Errorf("a repeated stream record changed the id from %s to %s", first.ID(), last.ID())
	}
}

func TestMessagesWaitForAMalformedSecretToBeMended(t *testing.T) {
	s := deploy(t)
	s.setSecret(webhooktest.Secret)
	s.Approve(s.File())
	s.stream()
	s.consume(2, 2)
	if !strings.Contains(s.logged.String(), "must be a JSON object") {
		t.Errorf("the log does not name the cause:\n%s", &s.logged)
	}
	s.setKey(webhooktest.Secret)
	s.consume(2, 0)
	s.agent.Next().SignedWith(webhooktest.Secret)
}

func TestAnUnreadableMessageFailsAlone(t *testing.T) {
	s := deploy(t)
	must(s.sqs.SendMessage(t.Context(), &sqs.SendMessageInput{QueueUrl: s.queue, MessageBody: new("hello")}))
	s.File()
	s.stream()
	s.consume(2, 1)
	s.slack.Next()
}

func TestNotifyReportsTheRecordsThatItCouldNotQueue(t *testing.T) {
	s := deploy(t)
	s.Reject(s.File())
	must(s.sqs.DeleteQueue(t.Context(), &sqs.DeleteQueueInput{QueueUrl: s.queue}))
	if failed := s.stream(); len(failed) != 1 || failed[0] != "0" {
		t.Errorf("records %v failed, want the filing alone, since nobody wants the rejection", failed)
	}
}

func TestRetryAfterHoldsTheEndpointsOtherMessagesInTheQueue(t *testing.T) {
	s := deploy(t)
	s.File()
	s.slack.Answer(429)
	s.slack.RetryAfter("3")
	s.stream()
	s.consume(1, 1)
	s.slack.Next()

	s.slack.Answer(200)
	s.consume(1, 0)
	if s.slack.Unread() != 0 {
		t.Fatal("a message was sent during the pause")
	}
	s.Now = s.Now.Add(4 * time.Second)
	s.consume(1, 0)
	s.slack.Next()
}

package proof

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-lambda-go/lambda"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/ratelimit"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"github.com/docket/docket/internal/host/lambdahost"
	"github.com/docket/docket/internal/host/lambdahost/apifn"
	"github.com/docket/docket/internal/host/lambdahost/notifyfn"
	"github.com/docket/docket/internal/host/lambdahost/socketfn"
	"github.com/docket/docket/internal/host/lambdahost/sweepfn"
	"github.com/docket/docket/internal/metric"
	"github.com/docket/docket/internal/service/httpapi"
	"github.com/docket/docket/internal/test/eachstore"
	"github.com/docket/docket/internal/test/fakeaws"
	"github.com/docket/docket/internal/test/rawapi"
	"github.com/docket/docket/internal/test/testenv"
	"github.com/docket/docket/internal/test/testidp"
	"github.com/docket/docket/pkg/config"
)

const apiDomain = "api.docket.test"

// functions builds each handler as its main does, to be invoked with JSON.
var functions = map[string]func(*lambdahost.Runtime) (any, error){
	"file":   func(rt *lambdahost.Runtime) (any, error) { return apifn.File(rt) },
	"decide": func(rt *lambdahost.Runtime) (any, error) { return apifn.Decide(rt) },
	"read":   func(rt *lambdahost.Runtime) (any, error) { return apifn.Read(rt, func(*httpapi.Options, []string) {}) },
	"socket": func(rt *lambdahost.Runtime) (any, error) { return socketfn.New(rt) },
	"notify": func(rt *lambdahost.Runtime) (any, error) { return notifyfn.New(rt) },
	"sweep":  func(rt *lambdahost.Runtime) (any, error) { return sweepfn.New(rt) },
}

// A stack is the Lambda functions in this process, on moto, with the test in
// the place of API Gateway, the stream's poller and the schedule.
type stack struct {
	*clock
	fakeaws.HTTPAPI
	t        *testing.T
	env      map[string]string
	handlers map[string]lambda.Handler
	timeout  time.Duration
	idp      *testidp.Server
	network  *network
	sockets  *fakeaws.SocketAPI
	stream   *fakeaws.Stream
	log      logs
	// table and queues go straight to moto, past the network's faults.
	table  *dynamodb.Client
	queues *sqs.Client
}

func newStack(t *testing.T, yaml []byte) *stack {
	t.Helper()
	moto := testenv.Moto(t)
	table, tableName := eachstore.Table(t)
	s := &stack{
		clock: newClock(), t: t, handlers: map[string]lambda.Handler{}, timeout: 29 * time.Second,
		idp: testidp.Start(t), network: newNetwork(t, moto.URL),
		stream: must(fakeaws.OpenStream(t.Context(), moto.Config(), tableName, "TRIM_HORIZON")), table: table, queues: sqs.NewFromConfig(moto.Config()),
	}
	s.env = map[string]string{
		lambdahost.EnvTable:          tableName,
		lambdahost.EnvConfig:         writeConfig(t, yaml),
		lambdahost.EnvAuth:           string(must(json.Marshal([]config.Issuer{s.idp.Issuer()}))),
		lambdahost.EnvPublicURL:      "https://" + apiDomain,
		lambdahost.EnvSocketURL:      "wss://socket.docket.test/live",
		lambdahost.EnvConnectionsURL: s.serveSockets(),
		lambdahost.EnvSweepQueueURL:  *must(s.queues.CreateQueue(t.Context(), &sqs.CreateQueueInput{QueueName: new(rand.Text())})).QueueUrl,
	}
	for name := range functions {
		s.handlers[name] = lambda.NewHandler(must(s.build(name, s.env)))
	}
	for _, route := range httpapi.Routes() {
		s.Route(route.Method+" "+route.Path, func(event events.APIGatewayV2HTTPRequest) (events.APIGatewayV2HTTPResponse, error) {
			return invoke[events.APIGatewayV2HTTPResponse](s, string(route.Function), event)
		})
	}
	return s
}

func (s *stack) build(function string, env map[string]string) (any, error) {
	cfg := testenv.Moto(s.t).Config()
	cfg.BaseEndpoint, cfg.Retryer = &s.network.url, impatientRetryer
	rt, err := lambdahost.NewRuntime(cfg, func(name string) string { return env[name] }, &s.log)
	if err != nil {
		return nil, err
	}
	rt.Now = s.Now
	return functions[function](rt)
}

// impatientRetryer is the SDK's own, without its seconds of waiting.
func impatientRetryer() aws.Retryer {
	return retry.NewStandard(func(o *retry.StandardOptions) {
		o.RateLimiter = ratelimit.None
		o.Backoff = retry.BackoffDelayerFunc(func(int, error) (time.Duration, error) { return 20 * time.Millisecond, nil })
	})
}

func invoke[Response any](s *stack, function string, event any) (response Response, _ error) {
	ctx, cancel := context.WithTimeout(s.t.Context(), s.timeout)
	defer cancel()
	payload, err := s.handlers[function].Invoke(ctx, must(json.Marshal(event)))
	if err != nil {
		return response, err
	}
	return response, json.Unmarshal(payload, &response)
}

// tokenLife is by the stack's clock, which starts at the real time.
const tokenLife = time.Hour

func (s *stack) caller(role, userID string, groups ...string) rawapi.Caller {
	claims := testidp.Claims{"tenant": tenant, "sub": userID, "scope": "docket/" + role, "groups": groups, "exp": s.Now().Add(tokenLife).Unix()}
	return rawapi.Caller{T: s.t, URL: "https://" + apiDomain, Token: s.idp.Mint(claims), Transport: s}
}

func (s *stack) agent() rawapi.Caller { return s.caller("agent", "bot") }

func (s *stack) reviewer(userID string, groups ...string) rawapi.Caller {
	return s.caller("reviewer", userID, groups...)
}

func (s *stack) ticket(who rawapi.Caller) string {
	s.t.Helper()
	return must(url.Parse(who.Post("/v1/socket-tickets", "").Is(http.StatusOK).Get("url"))).Query().Get("ticket")
}

// sweep sends the schedule's event.
func (s *stack) sweep() error {
	tick := events.EventBridgeEvent{Version: "0", Source: "aws.events", DetailType: "Scheduled Event", Time: s.Now(), Detail: []byte("{}")}
	_, err := invoke[any](s, "sweep", tick)
	return err
}

// logs holds what every function has written.
type logs struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *logs) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(line)
}

func (l *logs) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// sum adds up a metric as CloudWatch would.
func (l *logs) sum(name metric.Name) (total int) {
	for line := range strings.Lines(l.String()) {
		var members map[string]any
		if json.Unmarshal([]byte(line), &members) == nil && members["_aws"] != nil {
			count, _ := members[string(name)].(float64)
			total += int(count)
		}
	}
	return total
}

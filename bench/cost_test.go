package bench

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/aws/aws-lambda-go/events"

	"github.com/docket/docket/internal/test/fakeaws"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// List prices in us-east-1, in dollars for a million.
const (
	writeUnitPrice  = 0.625
	readUnitPrice   = 0.125
	messagePrice    = 1.0 // an HTTP request or a socket message
	minutePrice     = 0.25
	invocationPrice = 0.20
	gbSecondPrice   = 13.3
	logBytePrice    = 0.50 / 1000
	// Only AWS can say how long an invocation takes, so this is assumed: 50 ms at 512 MB.
	gbSecondsEach = 0.050 * 0.5
)

// perMillion leaves out the logs.
func (u usage) perMillion() float64 {
	return u.writeUnits*writeUnitPrice + u.readUnits*readUnitPrice + u.messages*messagePrice + u.minutes*minutePrice +
		u.invocations*(invocationPrice+gbSecondsEach*gbSecondPrice)
}

// sharers is how many waits have one socket between them, in the benchmark where they share.
const sharers = 25

// BenchmarkCost prices the requests and bytes of reviews on the Lambda handlers, against moto. Its
// text is random letters, which compress worse than prose, and notify gets one record at a time.
func BenchmarkCost(b *testing.B) {
	for name, waits := range map[string]int{"one-socket-for-25-waits": sharers, "one-socket-each": 1} {
		b.Run(name, func(b *testing.B) {
			s := newStack(b, "ttl: 1h\n"+workloadYAML())
			s.connect(api.RoleReviewer)
			s.take()
			random := rand.New(rand.NewPCG(1, 2))
			for range sharers / waits {
				s.review(random, waits)
			}
			u := s.take().over(sharers)
			report(b, map[string]float64{
				"$/million": u.perMillion(), "$/million-logs": u.logBytes * logBytePrice, "write-units": u.writeUnits, "read-units": u.readUnits,
				"messages": u.messages, "invocations": u.invocations, "largest-item-bytes": float64(s.largestItem),
			})
		})
	}
}

// review makes the requests that pkg/client makes for some calls that wait ten minutes on one socket.
func (s *stack) review(random *rand.Rand, waits int) {
	socket, ids := s.connect(api.RoleAgent), make([]string, waits)
	for i := range ids {
		filing := withConversation(proposal("ana", func(string) string { return randomText(random) }))
		ids[i] = memberOf(s.call(s.file, api.RoleAgent, "POST /v1/entries", filing), "entryId")
		socket.Send(`{"action":"watch","docketIds":["` + ids[i] + `"]}`)
		s.expect(socket, "watching")
		s.call(s.read, api.RoleAgent, "GET /v1/entries/"+ids[i], nil)
	}
	socket.Send(`{"action":"ping"}`)
	for _, id := range ids {
		path := " /v1/entries/" + id
		s.call(s.decide, api.RoleReviewer, "POST"+path+"/decide", api.DecideRequest{Decision: docket.Approve})
		s.expect(socket, "notice")
		s.call(s.read, api.RoleAgent, "GET"+path, nil)
		s.call(s.decide, api.RoleAgent, "POST"+path+"/claim", api.ClaimRequest{ClaimToken: "token"})
		s.call(s.decide, api.RoleAgent, "POST"+path+"/report", api.ReportRequest{Outcome: docket.Executed, ClaimToken: "token"})
	}
	// The client keeps a socket for a minute after its last wait.
	s.add(usage{minutes: 10 + 1})
	socket.Close()
}

func (s *stack) expect(socket *fakeaws.Connection, frameType string) {
	frames := socket.TakeFrames()
	if len(frames) == 0 || !bytes.HasPrefix(frames[len(frames)-1], []byte(`{"type":"`+frameType+`"`)) {
		s.b.Fatalf("got %s, want a %s frame", frames, frameType)
	}
}

// BenchmarkCostUnattended prices a call that a Standing Order approves: its filing, which claims it too, and its report.
func BenchmarkCostUnattended(b *testing.B) {
	const calls = 25
	s := newStack(b, workloadYAML()+smallTips)
	for range calls {
		filing := tip()
		filing.ClaimToken = "token"
		id := memberOf(s.call(s.file, api.RoleAgent, "POST /v1/entries", filing), "entryId")
		s.call(s.decide, api.RoleAgent, "POST /v1/entries/"+id+"/report", api.ReportRequest{Outcome: docket.Executed, ClaimToken: "token"})
	}
	u := s.take().over(calls)
	report(b, map[string]float64{"$/million": u.perMillion(), "write-units": u.writeUnits, "read-units": u.readUnits, "invocations": u.invocations})
}

// BenchmarkCostApart prices what is no part of every review: a budget, a rate limit, and the sweeps of an idle month.
func BenchmarkCostApart(b *testing.B) {
	const filings, order = 50, "policies: [{id: all, version: '1', require: StandingOrder"
	costOf := func(settings string) float64 {
		s := newStack(b, workloadYAML()+settings)
		for range filings {
			s.call(s.file, api.RoleAgent, "POST /v1/entries", proposal("ana", peersText))
		}
		return s.take().over(filings).perMillion()
	}
	plain, idle := costOf(order+"}]"), newStack(b, workloadYAML())
	check(b, idle.sweep(b.Context(), events.SQSEvent{Records: make([]events.SQSMessage, 1)}))
	idle.add(usage{invocations: 1})
	const sweepsInAMonth = 2 * 60 * 730
	report(b, map[string]float64{
		"$/million-for-a-budget":     costOf(order+", budgets: [{max: 1000, window: 1d}]}]") - plain,
		"$/million-for-a-rate-limit": costOf(order+"}]\nagents: [{id: bot, tools: [note], perMinute: 1000}]") - plain,
		"$/month-of-idle-sweeps":     idle.take().perMillion() * sweepsInAMonth / 1e6,
	})
}

func randomText(random *rand.Rand) string {
	const alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 .,"
	text := make([]byte, fieldLength)
	for i := range text {
		text[i] = alphabet[random.IntN(len(alphabet))]
	}
	return string(text)
}

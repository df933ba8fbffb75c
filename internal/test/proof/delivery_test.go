package proof

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"github.com/google/go-cmp/cmp"

	"github.com/docket/docket/internal/metric"
	"github.com/docket/docket/internal/test/fakeaws"
	"github.com/docket/docket/internal/test/rawapi"
	"github.com/docket/docket/pkg/docket/dynamostore"
)

func TestOnlyTheStreamRecordsThatFailAreReported(t *testing.T) {
	s := newStack(t, paymentsConfig(time.Hour))
	ana, bo := s.connect(s.reviewer("ana")), s.connect(s.reviewer("bo"))
	s.written()
	for _, filing := range []string{payment("a"), payment("b"), payment("c"), delegatedToBo(payment("d")), payment("e")} {
		s.agent().Post("/v1/entries", filing).Is(http.StatusCreated)
	}
	records := s.written()
	records[1] = poisoned(records[1], events.NewBinaryAttribute([]byte("not a record")))
	records[2] = poisoned(records[2], events.NewStringAttribute("not bytes"))
	bo.AnswerWith(fakeaws.Always(http.StatusInternalServerError))

	want := []string{records[1].Change.SequenceNumber, records[2].Change.SequenceNumber, records[3].Change.SequenceNumber}
	if failed := s.notify(records); !slices.Equal(failed, want) {
		t.Errorf("the records %q failed, want %q", failed, want)
	}
	ana.got("card", "card")

	bo.AnswerWith(fakeaws.Always(http.StatusOK))
	if failed := s.notify(records[3:]); failed != nil {
		t.Errorf("the records %q failed again", failed)
	}
	bo.got("card")
}

func delegatedToBo(filing string) string { return `{"reviewerUserId":"bo",` + filing[1:] }

func poisoned(r events.DynamoDBEventRecord, body events.DynamoDBAttributeValue) events.DynamoDBEventRecord {
	r.Change.NewImage = maps.Clone(r.Change.NewImage)
	r.Change.NewImage[dynamostore.BodyAttribute] = body
	return r
}

func TestAReviewerWhoStopsReadingHoldsUpNobody(t *testing.T) {
	s := newStack(t, paymentsConfig(time.Hour))
	stalled, reading := s.connect(s.reviewer("ana")), s.connect(s.reviewer("ana"))
	stalled.AnswerWith(fakeaws.Always(http.StatusTooManyRequests))
	for _, key := range []string{"a", "b"} {
		s.agent().Post("/v1/entries", payment(key)).Is(http.StatusCreated)
	}
	s.flush()
	reading.got("card", "card")
	if dropped := s.log.sum(metric.FramesDropped); dropped != 2 {
		t.Errorf("counted %d dropped frames, want 2", dropped)
	}

	stalled.AnswerWith(fakeaws.Always(http.StatusOK))
	stalled.send(`{"action":"sync"}`).got("card", "card", "synced")
}

func TestALaggingIndexTakesNoCardAway(t *testing.T) {
	s := newStack(t, paymentsConfig(time.Hour))
	ana := newInbox(s.connect(s.reviewer("ana")))
	pushed := s.agent().Post("/v1/entries", payment("first")).Get("entry.entryId")
	s.flush()
	late := newInbox(s.connect(s.reviewer("ana")))

	s.network.injectAlways("Query", staleRead)
	ana.sync().holds(t, pushed)
	late.sync().holds(t)
	s.network.heal()
	late.sync().holds(t, pushed)
}

func TestNoCardGoesMissingThroughAStormOfFaults(t *testing.T) {
	random := seeded(t)
	for range rounds(1, 6) {
		s := newStack(t, paymentsConfig(time.Hour))
		agent, ana := s.agent(), s.reviewer("ana")
		steady, flaky, dead := newInbox(s.connect(ana)), newInbox(s.connect(ana)), s.connect(ana)
		statuses, weather := []int{http.StatusOK, http.StatusOK, http.StatusTooManyRequests, http.StatusBadGateway}, fork(random)
		flaky.AnswerWith(func() int { return statuses[weather.IntN(len(statuses))] })
		dead.AnswerWith(fakeaws.Always(http.StatusGone))
		s.Advance(time.Minute)

		var pending []string
		for batch := range 5 {
			s.network.inject(stormy(fork(random), 0.3))
			for i := range 4 {
				filed := untilAnswered(agent, "/v1/entries", payment(fmt.Sprint(batch, "-", i)))
				if random.IntN(3) == 0 {
					untilAnswered(ana, filed.Path()+"/decide", rawapi.Approve)
				} else {
					pending = append(pending, filed.Get("entry.entryId"))
				}
			}
			s.poll(random, s.written())
		}
		s.network.heal()

		steady.receive().holds(t, pending...)
		flaky.AnswerWith(fakeaws.Always(http.StatusOK))
		flaky.sync().holds(t, pending...)
		newInbox(s.connect(ana)).sync().holds(t, pending...)
	}
}

func untilAnswered(who rawapi.Caller, path, body string) (reply rawapi.Reply) {
	for range maxRepeats {
		if reply = who.Post(path, body); reply.Status != http.StatusServiceUnavailable {
			break
		}
	}
	return reply
}

// poll is Lambda's poller at its worst. It goes back to the first failure until
// only a poisoned record is left to fail, and then repeats the batch out of order.
func (s *stack) poll(random *rand.Rand, records []events.DynamoDBEventRecord) {
	s.t.Helper()
	poison := poisoned(records[len(records)-1], events.NewBinaryAttribute([]byte("not a record")))
	poison.Change.SequenceNumber = "poison"
	rest := slices.Insert(slices.Clone(records), random.IntN(len(records)), poison)
	for attempt := 0; len(rest) > 0; attempt++ {
		failed := s.notify(rest)
		if failed == nil {
			break
		}
		rest = rest[slices.IndexFunc(rest, func(r events.DynamoDBEventRecord) bool { return r.Change.SequenceNumber == failed[0] }):]
		if failed[0] == "poison" {
			rest = rest[1:]
		}
		if attempt == maxRepeats {
			s.t.Fatalf("the stream is stuck at %s", failed[0])
		}
	}
	random.Shuffle(len(records), func(i, j int) { records[i], records[j] = records[j], records[i] })
	s.notify(records)
}

// An inbox is what a client makes of its frames: for each entry, the highest version wins.
type inbox struct {
	*socket
	versions map[string]int
	cards    map[string]int
}

func newInbox(s *socket) *inbox { return &inbox{s, map[string]int{}, map[string]int{}} }

func (in *inbox) receive() *inbox {
	for _, frame := range in.take() {
		var f struct {
			Type, DocketID string
			Version        int
			Gone           []string
		}
		if err := json.Unmarshal([]byte(frame.Text), &f); err != nil {
			in.stack.t.Fatal(err)
		}
		for _, id := range f.Gone {
			delete(in.cards, id)
		}
		if f.Version > in.versions[f.DocketID] {
			in.versions[f.DocketID], in.cards[f.DocketID] = f.Version, f.Version
			if f.Type == "notice" { // Here each notice is of a decision.
				delete(in.cards, f.DocketID)
			}
		}
	}
	return in
}

func (in *inbox) sync() *inbox {
	in.send(fmt.Sprintf(`{"action":"sync","have":%s}`, must(json.Marshal(in.receive().cards))))
	return in.receive()
}

func (in *inbox) holds(t *testing.T, entryIDs ...string) {
	t.Helper()
	if diff := cmp.Diff(slices.Sorted(slices.Values(entryIDs)), slices.Sorted(maps.Keys(in.cards))); diff != "" {
		t.Errorf("the inbox (-want +got):\n%s", diff)
	}
}

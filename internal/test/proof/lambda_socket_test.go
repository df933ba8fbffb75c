package proof

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"

	"github.com/docket/docket/internal/metric"
	"github.com/docket/docket/internal/test/fakeaws"
	"github.com/docket/docket/internal/test/testenv"
)

func TestAPostIsSignedForExecuteAPIWithItsIDEscaped(t *testing.T) {
	s := newStack(t, paymentsConfig(time.Hour))
	ana := s.connect(s.reviewer("ana"))
	pong := ana.send(`{"action":"ping"}`).got("pong")[0]
	posted := ana.TakeRequests()[0]

	if want := "/live/@connections/" + strings.TrimSuffix(ana.ID, "=") + "%3D"; posted.RequestURI != want {
		t.Errorf("posted to %s, want %s", posted.RequestURI, want)
	}
	// The service signs what arrived on the wire, and compares.
	aws := testenv.Moto(t).Config()
	arrived := must(http.NewRequest(posted.Method, "http://"+posted.Host+posted.RequestURI, strings.NewReader(pong.Text)))
	signedAt := must(time.Parse("20060102T150405Z", posted.Header.Get("X-Amz-Date")))
	digest := fmt.Sprintf("%x", sha256.Sum256([]byte(pong.Text)))
	if err := v4.NewSigner().SignHTTP(t.Context(), must(aws.Credentials.Retrieve(t.Context())), arrived, digest, "execute-api", aws.Region, signedAt); err != nil {
		t.Fatal(err)
	}
	if got, want := posted.Header.Get("Authorization"), arrived.Header.Get("Authorization"); got != want {
		t.Errorf("signed as\n%s\nwant\n%s", got, want)
	}
}

func TestATicketOpensOneConnectionWithinAMinute(t *testing.T) {
	s := newStack(t, paymentsConfig(time.Hour))
	used, stale := s.ticket(s.reviewer("ana")), s.ticket(s.reviewer("ana"))
	opened, status := s.dial(used)
	if requests := opened.TakeRequests(); status != http.StatusOK || requests != nil {
		t.Fatalf("$connect answered %d and posted %d frames, want 200 and none", status, len(requests))
	}
	refused := func(kind, ticket string) {
		if _, status := s.dial(ticket); status != http.StatusUnauthorized {
			t.Errorf("$connect answered %d to %s ticket, want 401", status, kind)
		}
	}
	refused("a used", used)
	refused("no", "")
	s.Advance(time.Minute)
	refused("a stale", stale)
}

func TestADeadConnectionIsDroppedButAYoungOneIsKept(t *testing.T) {
	s := newStack(t, paymentsConfig(time.Hour))
	dead := s.connect(s.reviewer("ana", "finance"))
	s.Advance(time.Minute)
	young := s.connect(s.reviewer("ana"))
	dead.AnswerWith(fakeaws.Always(http.StatusGone))
	young.AnswerWith(fakeaws.Always(http.StatusGone))
	s.agent().Post("/v1/entries", payment("first")).Is(http.StatusCreated)
	s.flush()

	young.AnswerWith(fakeaws.Always(http.StatusOK))
	second := s.agent().Post("/v1/entries", payment("second")).Is(http.StatusCreated)
	s.flush()
	young.got("card")[0].Has("docketId", second.Get("entry.entryId"))
	if posts := len(dead.TakeRequests()); posts != 1 {
		t.Errorf("the dead connection was posted to %d times, want once", posts)
	}
}

func TestNothingIsPostedAfterADisconnect(t *testing.T) {
	s := newStack(t, paymentsConfig(time.Hour))
	left, stayed := s.connect(s.reviewer("ana")), s.connect(s.reviewer("ana"))
	left.Close()
	s.agent().Post("/v1/entries", payment("first")).Is(http.StatusCreated)
	s.flush()

	stayed.got("card")
	if requests := left.TakeRequests(); requests != nil {
		t.Errorf("the closed connection had the requests %v", requests)
	}
}

func TestAConnectionGetsNothingAfterItsTokenExpires(t *testing.T) {
	s := newStack(t, paymentsConfig(time.Hour))
	lapsed := s.connect(s.reviewer("ana"))
	s.Advance(tokenLife)
	renewed := s.connect(s.reviewer("ana"))
	filed := s.agent().Post("/v1/entries", payment("first")).Is(http.StatusCreated)
	s.flush()
	renewed.got("card")

	lapsed.send(`{"action":"decide","docketId":"` + filed.Get("entry.entryId") + `","decision":"approve"}`).got()
	if requests := lapsed.TakeRequests(); len(requests) != 1 || requests[0].Method != http.MethodDelete {
		t.Errorf("want only a request to close the connection, got %v", requests)
	}
	s.agent().Get(filed.Path()).Has("entry.status", "pending")
}

func TestAFrameIsAnsweredEvenWhenTheTableIsNot(t *testing.T) {
	for name, operation := range map[string]string{"the connection cannot be read": "GetItem", "the decision cannot be written": "UpdateItem"} {
		t.Run(name, func(t *testing.T) {
			s := newStack(t, paymentsConfig(time.Hour))
			ana := s.connect(s.reviewer("ana"))
			id := s.agent().Post("/v1/entries", payment("first")).Get("entry.entryId")
			decision := `{"action":"decide","id":"7","docketId":"` + id + `","decision":"approve"}`

			s.network.injectAlways(operation, throttled)
			ana.send(decision).got("error")[0].Has("id", "7", "code", "unavailable")
			if counted := s.log.sum(metric.Unavailable); counted != 1 {
				t.Errorf("counted %d unavailable answers, want 1", counted)
			}
			s.network.heal()
			ana.send(decision).got("result")[0].Has("id", "7", "reviewStatus", "Approved")
		})
	}
}

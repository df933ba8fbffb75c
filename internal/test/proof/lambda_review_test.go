package proof

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/docket/docket/internal/exampleconfig"
	"github.com/docket/docket/internal/metric"
	"github.com/docket/docket/internal/test/fakeaws"
	"github.com/docket/docket/internal/test/rawapi"
)

func TestTheFunctionsTakeAReviewFromFilingToCardToDecisionToExpiry(t *testing.T) {
	s := newStack(t, exampleconfig.YAML)
	agent, ana, stranger := s.agent(), s.connect(s.reviewer("ana")), s.connect(s.reviewer("zed"))

	filed := agent.Post("/v1/entries", rawapi.Refund("400")).Is(http.StatusCreated)
	id := filed.Get("entry.entryId")
	ana.got() // Nothing is pushed from the request path.
	s.flush()
	ana.got("card")[0].Has("docketId", id, "version", "1", "reviewStatus", "Pending",
		"card.affidavit.fields.amount.value", "400",
		"card.affidavit.fields.amount.provenance.current.source", "Conversation",
		"card.affidavit.fields.reason.provenance.current.source", "Inferred")

	ana.send(`{"action":"decide","id":"1","docketId":"` + id + `","decision":"approve","amendments":{"amount":350.10}}`)
	ana.got("result")[0].Has("id", "1", "reviewStatus", "Amended")
	s.reviewer("ana").Post(filed.Path()+"/decide", rawapi.Reject).IsProblem(http.StatusConflict, "decision-not-pending")
	agent.Post(filed.Path()+"/claim", `{"claimToken":"w"}`).Is(http.StatusOK).Has("values.amount", "350.10")
	agent.Post(filed.Path()+"/report", `{"outcome":"executed","claimToken":"w"}`).Is(http.StatusOK)
	s.flush()
	notices := ana.got("notice", "notice")
	notices[0].Has("docketId", id, "version", "2", "notification.from", "pending", "notification.to", "approved")
	notices[1].Has("docketId", id, "version", "4", "notification.execution", "executed")

	ignored := agent.Post("/v1/entries", rawapi.Refund("500")).Is(http.StatusCreated)
	for _, wait := range []time.Duration{0, 9 * time.Minute, time.Second, time.Minute} {
		s.Advance(wait)
		if err := s.sweep(); err != nil {
			t.Fatal(err)
		}
	}
	s.flush()
	frames := ana.got("card", "notice", "notice")
	frames[1].Has("docketId", ignored.Get("entry.entryId"), "notification.kind", "docket-expiring", "notification.expiresAt", ignored.Get("entry.expiresAt"))
	frames[2].Has("docketId", ignored.Get("entry.entryId"), "notification.kind", "docket-expired")
	s.reviewer("ana").Post(ignored.Path()+"/decide", rawapi.Approve).IsProblem(http.StatusConflict, "decision-expired")

	stranger.got()
	for name, want := range map[metric.Name]int{
		metric.Filed: 2, metric.Approved: 1, metric.Expired: 1, metric.FramesPosted: 6, metric.Sweeps: 4,
	} {
		if got := s.log.sum(name); got != want {
			t.Errorf("the metric %s adds up to %d, want %d", name, got, want)
		}
	}
}

func TestAFilingAndADecisionTakeThreeDynamoDBRequests(t *testing.T) {
	s := newStack(t, exampleconfig.YAML)
	filed := s.agent().Post("/v1/entries", rawapi.Refund("400")).Is(http.StatusCreated)
	s.reviewer("ana").Post(filed.Path()+"/decide", rawapi.Approve).Is(http.StatusOK)

	if got, want := s.network.takeOperations(), []string{"PutItem", "GetItem", "UpdateItem"}; !slices.Equal(got, want) {
		t.Errorf("the requests were %q, want %q", got, want)
	}
}

func TestAReferralsCardGoesToItsGroupAndNotToItsProposer(t *testing.T) {
	s := newStack(t, exampleconfig.YAML)
	ana, fay := s.connect(s.reviewer("ana", "finance")), s.connect(s.reviewer("fay", "support", "finance"))
	filed := s.agent().Post("/v1/entries", rawapi.Refund("2000")).Is(http.StatusCreated)
	s.reviewer("fay", "finance").Post(filed.Path()+"/decide", rawapi.Reject).Is(http.StatusOK)
	s.flush()

	fay.got("card", "notice")
	ana.got("notice")[0].Has("notification.to", "rejected")
}

func TestAnIDInAPathIsDecodedOnlyOnce(t *testing.T) {
	s := newStack(t, exampleconfig.YAML)
	agent := s.agent()
	contextOf := func(id string) string { return "/v1/conversations/" + url.PathEscape(id) + "/context" }
	ids := []string{"aA", "a%41", "100%", "slack#general", "two words", "zoë"}
	for _, id := range ids {
		agent.Do(http.MethodPut, contextOf(id), `{"of":"`+id+`"}`).Is(http.StatusOK)
	}
	for _, id := range ids {
		agent.Get(contextOf(id)).Is(http.StatusOK).Has("of", id)
	}
}

func TestAConversationIDThatTheGatewayWouldSplitGoesInTheQuery(t *testing.T) {
	s := newStack(t, exampleconfig.YAML)
	agent := s.agent()
	for _, id := range []string{"acme/repo#17", "why?", "a/../b", "/"} {
		query := "?conversationId=" + url.QueryEscape(id)
		agent.Do(http.MethodPut, "/v1/conversations/-/context"+query, `{"of":"`+id+`"}`).Is(http.StatusOK)
		agent.Get("/v1/conversations/-/context"+query).Is(http.StatusOK).Has("of", id)
		agent.Get("/v1/conversations/-/open"+query).Is(http.StatusOK).Has("items", "[]")
	}
	agent.Get("/v1/conversations/-/context").Is(http.StatusNotFound)
}

func TestTheLogsHoldNoFieldValueAndNoToken(t *testing.T) {
	const secret = "7351902846"
	s := newStack(t, exampleconfig.YAML)
	agent, ana := s.agent(), s.reviewer("ana")
	ticket := s.ticket(ana)
	socket, _ := s.dial(ticket)
	filing := strings.ReplaceAll(rawapi.Refund("400", `"metadata":{"task":"ORD-17"}`), "ORD-17", "ORD-"+secret)
	filed := agent.Post("/v1/entries", filing).Is(http.StatusCreated)
	agent.Post("/v1/entries", strings.ReplaceAll(filing, "ORD-", "bad-")).IsProblem(http.StatusUnprocessableEntity, "invalid-field")
	socket.send(`{"action":"` + secret + `"}`)
	ana.Post(filed.Path()+"/decide", `{"decision":"approve","reason":"`+secret+`","amendments":{"orderId":"ORD-1`+secret+`"}}`).Is(http.StatusOK)
	agent.Post(filed.Path()+"/claim", `{"claimToken":"`+secret+`"}`).Is(http.StatusOK)
	agent.Post(filed.Path()+"/report", `{"outcome":"failed","claimToken":"`+secret+`","detail":{"code":"declined","card":"`+secret+`"}}`).Is(http.StatusOK)
	socket.AnswerWith(fakeaws.Always(http.StatusInternalServerError))
	s.notify(s.written())
	s.network.inject(func(request) fault { return failed })
	agent.Post("/v1/entries", filing).IsProblem(http.StatusServiceUnavailable, "unavailable")
	s.dial(ticket)

	written := s.log.String()
	for _, wanted := range []string{filed.Get("entry.entryId"), "a stream record failed", "filing entry", "redeeming ticket"} {
		if !strings.Contains(written, wanted) {
			t.Errorf("the logs do not say %q", wanted)
		}
	}
	for name, private := range map[string]string{"a value": secret, "the utterance": "crushed", "a ticket": ticket, "a token": agent.Token[:20]} {
		if strings.Contains(written, private) {
			t.Errorf("the logs hold %s:\n%s", name, written)
		}
	}
}

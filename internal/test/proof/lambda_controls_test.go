package proof

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/docket/docket/internal/metric"
	"github.com/docket/docket/internal/test/rawapi"
)

func controlsConfig() []byte {
	return append(paymentsConfig(time.Hour), `
  - {id: never, version: "1", tools: [pay], when: value.amount == 666, require: Deny, reason: Not that.}
  - {id: rest, version: "1", tools: [pay], require: ReviewerConfirmation, escalate: [{after: 10m, reviewerGroup: controllers}]}
`...)
}

func TestTheFunctionsTellOfAHandOverAndAnEscalation(t *testing.T) {
	s := newStack(t, controlsConfig())
	entry := s.agent().Post("/v1/entries", payment("first")).Is(http.StatusCreated)
	s.flush()
	ana, bo, cy := s.connect(s.reviewer("ana")), s.connect(s.reviewer("bo")), s.connect(s.reviewer("cy", "controllers"))

	s.reviewer("ana").Post(entry.Path()+"/refer", `{"reviewerUserId":"bo","reason":"away"}`).Is(http.StatusOK)
	s.flush()
	ana.got("rerouted")[0].Has("activity.kind", "referred", "activity.reason", "away")
	bo.got("card", "rerouted")
	cy.got()

	s.Advance(10 * time.Minute)
	if err := s.sweep(); err != nil {
		t.Fatal(err)
	}
	s.flush()
	ana.got("rerouted")
	bo.got("card", "rerouted")
	cy.got("card", "rerouted")[1].Has("version", "3", "activity.kind", "escalated", "activity.after.1.group", "controllers")
	s.reviewer("cy", "controllers").Post(entry.Path()+"/decide", rawapi.Approve).Is(http.StatusOK)
	if referred, escalated := s.log.sum(metric.Referred), s.log.sum(metric.Escalated); referred != 1 || escalated != 1 {
		t.Errorf("counted %d hand-overs and %d escalations, want one of each", referred, escalated)
	}
}

func TestDenialsAndUndecidedExpiriesAreCounted(t *testing.T) {
	s := newStack(t, controlsConfig())
	agent := s.agent()
	agent.Post("/v1/entries", strings.ReplaceAll(payment("denied"), "400", "666")).IsProblem(http.StatusForbidden, "policy-denied")
	lapsing := agent.Post("/v1/entries", payment("lapsing"))
	s.connect(s.reviewer("ana")).send(`{"action":"decide","docketId":"` + lapsing.Get("entry.entryId") + `","decision":"approve","amendments":{"amount":666}}`).
		got("error")[0].Has("code", "policy-denied")
	s.reviewer("ana").Post(agent.Post("/v1/entries", payment("decided")).Path()+"/decide", rawapi.Reject).Is(http.StatusOK)
	s.Advance(time.Hour)
	// A resubmission writes to the expired entry again, which is no second expiry.
	s.agent().Post(lapsing.Path()+"/resubmit", "").Is(http.StatusCreated)
	s.flush()

	denied, expired := s.log.sum(metric.Denied), s.log.sum(metric.Expired)
	if logged := strings.Count(s.log.String(), `"docket.policy.denied"`); denied != 2 || logged != 2 || expired != 1 {
		t.Errorf("%d denials were counted and %d logged, and %d expiries counted; want 2, 2 and 1", denied, logged, expired)
	}
}

func TestASlowConnectionDelaysNoOtherEntrysCard(t *testing.T) {
	s := newStack(t, paymentsConfig(time.Hour))
	slow, quick := s.connect(s.reviewer("ana")), s.connect(s.reviewer("bo"))
	for i, user := range []string{"ana", "bo"} {
		s.agent().Post("/v1/entries", strings.Replace(payment(fmt.Sprint(i)), `"ana"`, `"`+user+`"`, 1)).Is(http.StatusCreated)
	}
	reached := make(chan struct{})
	reach := sync.OnceFunc(func() { close(reached) })
	quick.AnswerWith(func() int { reach(); return http.StatusOK })
	slow.AnswerWith(func() int {
		select {
		case <-reached:
		case <-time.After(time.Minute):
		}
		return http.StatusOK
	})
	// One after the other, the first post would time out, and its record fail.
	s.flush()
	slow.got("card")
	quick.got("card")
}

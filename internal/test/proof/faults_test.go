package proof

import (
	"net/http"
	"testing"
	"time"

	"github.com/docket/docket/internal/metric"
	"github.com/docket/docket/internal/test/rawapi"
)

func TestHistoriesStayLinearizableThroughAStormOfFaults(t *testing.T) {
	random := seeded(t)
	for range rounds(1, 5) {
		s := newStack(t, racesConfig(window))
		service := &target{
			t: t, window: window, url: "https://" + apiDomain, transport: s, now: s.Now, advance: s.Advance, sweep: s.sweep,
			agent: s.agent().Token, reviewers: reviewerTokens(func(person string) string { return s.reviewer(person).Token }),
		}
		s.network.inject(stormy(fork(random), 0.4))
		check(t, service.races(random, 12), unknown, "decision-expired")
		for _, f := range append(passingFaults, staleRead) {
			if s.network.count(f) == 0 {
				t.Errorf("no request was %s", f)
			}
		}
	}
}

func TestACallerWhoseWriteAppliedIsNeverToldThatItLost(t *testing.T) {
	s := newStack(t, paymentsConfig(time.Hour))
	agent, ana := s.agent(), s.reviewer("ana")
	for _, f := range []fault{replyLost, failedYet, timedOut} {
		s.network.injectOnce("PutItem", f)
		filed := agent.Post("/v1/entries", payment(string(f))).Is(http.StatusCreated)
		filed.Has("replayed", "false")
		s.network.injectOnce("UpdateItem", f)
		ana.Post(filed.Path()+"/decide", rawapi.Approve).Is(http.StatusOK).Has("version", "2")
		s.network.injectOnce("UpdateItem", f)
		agent.Post(filed.Path()+"/claim", `{"claimToken":"w"}`).Is(http.StatusOK).Has("version", "3")
		s.network.injectOnce("UpdateItem", f)
		agent.Post(filed.Path()+"/report", `{"outcome":"executed","claimToken":"w"}`).Is(http.StatusOK).Has("version", "4")
		if injected := s.network.count(f); injected != 4 {
			t.Errorf("%d writes were %s, want 4", injected, f)
		}
	}
}

func TestA503IsSafeToRepeatThoughItsWriteApplied(t *testing.T) {
	s := newStack(t, paymentsConfig(time.Hour))
	agent, ana := s.agent(), s.reviewer("ana")
	repeat := func(who rawapi.Caller, operation, path, body string) rawapi.Reply {
		t.Helper()
		s.network.injectAlways(operation, replyLost)
		if who.Post(path, body).IsProblem(http.StatusServiceUnavailable, "unavailable").Header.Get("Retry-After") == "" {
			t.Error("the 503 has no Retry-After")
		}
		s.network.heal()
		return who.Post(path, body)
	}
	filed := repeat(agent, "PutItem", "/v1/entries", payment("first")).Is(http.StatusOK)
	filed.Has("replayed", "true", "version", "1")
	repeat(ana, "UpdateItem", filed.Path()+"/decide", rawapi.Approve).IsProblem(http.StatusConflict, "decision-not-pending").
		Has("record.entry.decision.by", "ana", "record.steps.#", "1")
	repeat(agent, "UpdateItem", filed.Path()+"/claim", `{"claimToken":"w"}`).Is(http.StatusOK).Has("version", "3")

	lapsed := agent.Post("/v1/entries", payment("second"))
	s.Advance(time.Hour)
	agent.Get(lapsed.Path()).Has("entry.status", "expired")
	successor := repeat(agent, "UpdateItem", lapsed.Path()+"/resubmit", "").Is(http.StatusOK)
	agent.Get(lapsed.Path()).Has("entry.lineage.supersededBy", successor.Get("entry.entryId"))
	agent.Get("/v1/entries").Has("items.#", "3")
	if counted := s.log.sum(metric.Unavailable); counted != 4 {
		t.Errorf("counted %d unavailable answers, want 4", counted)
	}
}

func TestARequestThatHangsIsSentAgain(t *testing.T) {
	t.Parallel()
	s := newStack(t, paymentsConfig(time.Hour))
	s.network.injectOnce("PutItem", hung)
	s.agent().Post("/v1/entries", payment("first")).Is(http.StatusCreated)
}

func TestATableThatHangsIsA503(t *testing.T) {
	t.Parallel()
	s := newStack(t, paymentsConfig(time.Hour))
	s.network.injectAlways("PutItem", hung)
	s.timeout = 2 * time.Second
	s.agent().Post("/v1/entries", payment("first")).IsProblem(http.StatusServiceUnavailable, "unavailable")
}

package proof

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/docket/docket/internal/test/fakeaws"
	"github.com/docket/docket/internal/test/rawapi"
)

func watchOf(entry rawapi.Reply) string {
	return `{"action":"watch","docketIds":["` + entry.Get("entry.entryId") + `"]}`
}

func TestAWatchCostsOneWriteAndBringsOnlyItsEntrysNotices(t *testing.T) {
	s := newStack(t, append(paymentsConfig(time.Hour), "agents: [{id: bot}, {id: ana}]"...))
	namesake := s.connect(s.caller("agent", "ana"))
	watched, other := s.agent().Post("/v1/entries", payment("watched")), s.agent().Post("/v1/entries", payment("other"))
	s.network.takeOperations()
	namesake.send(watchOf(watched)).got("watching")
	// The connection is read, and the entry before and after.
	if got, want := s.network.takeOperations(), []string{"GetItem", "GetItem", "PutItem", "GetItem"}; !slices.Equal(got, want) {
		t.Errorf("a watch made the requests %v, want %v", got, want)
	}
	for _, entry := range []rawapi.Reply{other, watched} {
		s.reviewer("ana").Post(entry.Path()+"/decide", rawapi.Approve).Is(http.StatusOK)
	}
	s.flush()
	namesake.got("notice")[0].Has("docketId", watched.Get("entry.entryId"), "notification.to", "approved")
}

func TestADecisionThatIsAnnouncedWhileAWatchIsBeingStoredIsNotMissed(t *testing.T) {
	s := newStack(t, paymentsConfig(time.Hour))
	bot, entry := s.connect(s.agent()), s.agent().Post("/v1/entries", payment("first"))
	s.network.before("PutItem", func() {
		s.reviewer("ana").Post(entry.Path()+"/decide", rawapi.Approve)
		s.notify(s.written())
	})
	bot.send(watchOf(entry)).got("watching", "notice")[1].Has("notification.to", "approved")
}

func TestAnAgentCannotWatchAnotherToolsEntry(t *testing.T) {
	s := newStack(t, append(paymentsConfig(time.Hour), "agents: [{id: bot}, {id: mailer, tools: [\"mail*\"]}]\n"...))
	mailer, entry := s.connect(s.caller("agent", "mailer")), s.agent().Post("/v1/entries", payment("first"))
	mailer.send(watchOf(entry)).got("watching")[0].Has("missing.0", entry.Get("entry.entryId"))
	s.reviewer("ana").Post(entry.Path()+"/decide", rawapi.Approve).Is(http.StatusOK)
	s.flush()
	mailer.got()
}

func TestAWatcherThatCannotTakeItsNoticeIsCutOff(t *testing.T) {
	s := newStack(t, paymentsConfig(time.Hour))
	bot, entry := s.connect(s.agent()), s.agent().Post("/v1/entries", payment("first"))
	bot.send(watchOf(entry)).TakeRequests()
	s.reviewer("ana").Post(entry.Path()+"/decide", rawapi.Approve).Is(http.StatusOK)
	records := s.written()

	bot.AnswerWith(fakeaws.Always(http.StatusTooManyRequests))
	if failed := s.notify(records); len(failed) != 1 {
		t.Errorf("with no way to tell the watcher, %d records failed, want the decision's", len(failed))
	}
	answers := []int{http.StatusTooManyRequests, http.StatusOK}
	bot.AnswerWith(func() (status int) {
		status, answers = answers[0], answers[1:]
		return status
	})
	bot.TakeRequests()
	if failed, requests := s.notify(records), bot.TakeRequests(); failed != nil || len(requests) != 2 || requests[1].Method != http.MethodDelete {
		t.Errorf("%v failed after the requests %v, want a post and then a disconnection", failed, requests)
	}
}

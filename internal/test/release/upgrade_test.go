package release_test

import (
	"testing"

	"github.com/docket/docket/internal/test/rawapi"
)

const (
	customer = `"tool":"update_customer","conversationId":"c-82","userId":"ana","entityId":"C-1"`
	claim    = `{"claimToken":"worker-1"}`
)

// filings has every way of filing that the release had, by what becomes of each before the upgrade.
var filings = map[string]string{
	"waiting":   rawapi.Refund("400"),
	"standing":  rawapi.Refund("40"),
	"referred":  rawapi.Refund("4000", `"idempotencyKey":"call-7"`, `"metadata":{"thread":9007199254740993}`),
	"voted":     rawapi.Refund("40000", `"entryId":"00000000-0000-4000-8000-000000000001"`),
	"agreed":    rawapi.Refund("50000"),
	"amended":   rawapi.Refund("500.10", `"confidence":{"reason":0.25}`, `"messageId":"m-1"`, `"channel":"chat"`),
	"rejected":  rawapi.Refund("600", `"reviewerUserId":"di"`),
	"withdrawn": `{"tool":"close_account","conversationId":"c-83","entityId":"A-1","previous":{"reason":null},"args":{"reason":"moved"}}`,
	"in a piece": `{"tool":"issue_refund","conversationId":"c-84","userId":"ana","utterance":"ORD-17 cost 12.50",
		"args":{"orderId":"ORD-17","amount":50,"reason":""}}`,
	"evidenced": `{"tool":"issue_refund","conversationId":"c-85","userId":"ana","args":{"orderId":"ORD-17","amount":70},
		"evidence":{"amount":{"value":75,"source":"External","binding":{"kind":"external-ref","ref":{"system":"shop","recordId":"ORD-17"}}}}}`,
	// The release left each of these two memos in the open, and today's code hides them.
	"a repeated secret": `{"tool":"set_tax_id","conversationId":"c-87","userId":"ana","args":{"taxId":536904399,"memo":"SSN 536904399"}}`,
	"an earlier secret": `{"tool":"set_tax_id","conversationId":"c-87","userId":"ana","args":{"memo":"It was AB-5369043"},
		"messages":[{"role":"tool","tool":"set_tax_id","args":{"taxId":"AB-5369043"},"content":"done"}]}`,
	"reported": `{` + customer + `,"utterance":"Use é@example.com","previous":{"email":"a@example.com","plan":"free"},
		"args":{"email":"é@example.com","plan":null,"tags":["a","b"],"creditLimit":{"amount":"10.50","currency":"EUR"},"preferences":{"n":1e-7}}}`,
}

// liveALittle has the release file everything and take it part of the way. It returns each entry's route.
func liveALittle(old service) (paths map[string]string) {
	paths = map[string]string{}
	for name, body := range filings {
		paths[name] = old.file(body).Path()
	}
	old.person("bo").Post(paths["voted"]+"/decide", rawapi.Approve).Is(200)
	old.person("bo").Post(paths["agreed"]+"/decide", rawapi.Approve).Is(200)
	old.person("cy").Post(paths["agreed"]+"/decide", rawapi.Approve).Is(200)
	old.person("ana").Post(paths["amended"]+"/decide", `{"decision":"approve","amendments":{"amount":499.90,"reason":null}}`).Is(200)
	old.person("di").Post(paths["rejected"]+"/decide", rawapi.Reject).Is(200)
	old.agent().Post(paths["withdrawn"]+"/withdraw", `{"reason":"a mistake"}`).Is(200)
	old.person("ana").Post(paths["reported"]+"/decide", `{"decision":"approve","amendments":{"tags":["c"]}}`).Is(200)
	old.agent().Post(paths["reported"]+"/claim", claim).Is(200)
	old.agent().Post(paths["reported"]+"/report", `{"outcome":"failed","detail":{"code":"down"},"claimToken":"worker-1"}`).Is(200)
	old.agent().Do("PUT", "/v1/conversations/c-81/context", `{"step":"refund"}`)
	old.agent().Post("/v1/drafts", `{"tool":"update_customer","conversationId":"c-86","entityId":"C-2","utterance":"Make it pro","args":{"plan":"pro"}}`).Is(200)
	return paths
}

func readEverything(s service, paths map[string]string) map[string]rawapi.Reply {
	read := map[string]rawapi.Reply{
		"the list":        s.agent().Get("/v1/entries"),
		"what is open":    s.agent().Get("/v1/conversations/c-81/open"),
		"the context":     s.agent().Get("/v1/conversations/c-81/context"),
		"a group's inbox": s.finance().Get("/v1/inbox"),
	}
	for _, id := range []string{"ana", "bo", "cy"} {
		read["the inbox of "+id] = s.person(id).Get("/v1/inbox")
		read["what "+id+" settled"] = s.person(id).Get("/v1/inbox?settled=true")
	}
	for name, path := range paths {
		read[name] = s.agent().Get(path)
	}
	return read
}

func TestWhatTheReleaseStoredReadsTheSameReplaysAndGoesOn(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		old := s.start(s.released)
		paths := liveALittle(old)
		before := readEverything(old, paths)
		before["the inbox of cy"].Has("items.#", "1")
		old.stop()

		now := s.start(s.today)
		for what, reply := range readEverything(now, paths) {
			wantSame(t, what, before[what], reply)
		}
		for name, body := range filings {
			replay := now.agent().Post("/v1/entries", body).Is(200)
			if replay.Path() != paths[name] || replay.Get("replayed") != "true" || replay.Get("differs") == "true" {
				t.Errorf("the replay of %q: %s", name, replay.Text)
			}
		}
		now.agent().Post("/v1/entries", rawapi.Refund("4001", `"idempotencyKey":"call-7"`)).Is(200).Has("differs", "true")
		goOn(now, paths)

		// A claim rewrites the entry that the release amended, in today's format.
		now.agent().Post(paths["amended"]+"/claim", claim).Is(200)
		for _, key := range []string{"entry", "values", "canonicalHash", "steps"} {
			now.agent().Get(paths["amended"]).Has(key, before["amended"].Get(key))
		}
	})
}

func goOn(now service, paths map[string]string) {
	now.person("ana").Post(paths["waiting"]+"/decide", `{"decision":"approve","amendments":{"amount":300.0}}`).Is(200)
	now.agent().Post(paths["waiting"]+"/claim", claim).Is(200).Has("values", `{"amount":300.0,"orderId":"ORD-17","reason":"damaged"}`)
	now.finance().Post(paths["referred"]+"/decide", `{"decision":"approve","amendments":{"amount":3000}}`).Is(200).Has("reviewStatus", "Amended")

	now.person("cy").Post(paths["voted"]+"/decide", rawapi.Approve).Is(200).Has("reviewStatus", "Approved")
	now.person("di").Get("/v1/inbox").Has("items.#", "0")
	now.person("bo").Get("/v1/inbox?settled=true").Has("items.#", "2")

	now.file(`{"tool":"update_customer","conversationId":"c-86","entityId":"C-2","userId":"ana","utterance":"Go ahead","args":{"plan":"pro"}}`).
		Has("entry.affidavit.fields.plan.provenance.current.source", "Conversation")
}

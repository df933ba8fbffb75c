package slack_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/docket/docket/internal/test/fakeslack"
	"github.com/docket/docket/internal/test/rawapi"
	"github.com/docket/docket/internal/test/testserver"
	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/memstore"
)

// The amount of a payment chooses its policy.
const (
	inSupport = 40
	explained = 150
	named     = 250
	pageOnly  = 350
	anyTwo    = 900
)

const team = `
tools:
  - name: pay
    sensitive: [/pin]
    schema:
      type: object
      properties: {order: {type: string}, amount: {type: number}, note: {type: string}, pin: {type: string}, lines: {type: array}}
people:
  - {id: ana, tenant: acme, groups: [finance], slack: U0ANA}
  - {id: bo, tenant: acme, groups: [finance], slack: U0BO}
  - {id: cy, tenant: acme, groups: [finance], slack: U0CY}
  - {id: sam, tenant: acme, groups: [support], slack: U0SAM}
  - {id: sam, tenant: other, groups: [support], slack: U0OTHER}
slack: {team: T0ACME, tenant: acme, tokenEnv: SLACK_BOT_TOKEN, signingSecretEnv: SLACK_SIGNING_SECRET, channels: {support: C0SUP, finance: C0FIN}}
policies:
  - {id: support, version: "1", when: value.amount < 100, require: ReviewerConfirmation, reviewerGroup: support, decideIn: [slack]}
  - {id: explained, version: "1", when: value.amount < 200, require: ReviewerConfirmation, reviewerGroup: support, requireReason: true, decideIn: [slack]}
  - {id: named, version: "1", when: value.amount < 300, require: MultiParty, approvers: [bo, cy, di], required: 2, decideIn: [slack]}
  - {id: page, version: "1", when: value.amount < 400, require: ReviewerConfirmation, reviewerGroup: support}
  - {id: finance, version: "1", require: MultiParty, reviewerGroup: finance, required: 2, decideIn: [slack]}
`

// A world is the one-process host, posting to a fake Slack.
type world struct {
	*testserver.Server
	t      *testing.T
	config *config.Config
	store  docket.Store
	slack  *fakeslack.Slack
	agent  rawapi.Caller
}

func start(t *testing.T) *world {
	t.Parallel()
	cfg, err := config.Parse("docket.yaml", []byte(team))
	if err != nil {
		t.Fatal(err)
	}
	w := &world{t: t, config: cfg, store: memstore.New(), slack: fakeslack.Start(t, time.Now)}
	w.Server = testserver.Start(t, testserver.Options{Config: cfg, Store: w.store, Getenv: w.slack.Getenv})
	w.agent = rawapi.Caller{T: t, URL: w.URL, Token: w.Agent()}
	return w
}

func (w *world) member(id string) fakeslack.Member {
	return fakeslack.Member{Slack: w.slack, URL: w.URL, ID: id}
}

func (w *world) onPage(id string, groups ...string) rawapi.Caller {
	return rawapi.Caller{T: w.t, URL: w.URL, Token: w.Reviewer(id, groups...)}
}

// payment is for ana, who said its order and its amount. Each of moreMessages comes before her words.
func payment(amount int, order, moreArgs string, moreMessages ...string) string {
	said := fmt.Sprintf(`{"role":"user","content":"Pay %d on %s, and keep this between us"}`, amount, order)
	return fmt.Sprintf(`{"tool":"pay","conversationId":%[2]q,"userId":"ana","args":{"order":%[2]q,"amount":%[1]d%[3]s},"messages":[%[4]s]}`,
		amount, order, moreArgs, strings.Join(append(moreMessages, said), ","))
}

func (w *world) file(filing string) rawapi.Reply {
	w.t.Helper()
	return w.agent.Post("/v1/entries", filing).Is(201)
}

// expect checks that text holds each of words, and none of those that start with "!".
func expect(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if word, absent := strings.CutPrefix(word, "!"); strings.Contains(text, word) == absent {
			t.Errorf("holding %q is %t, in:\n%s", word, absent, text)
		}
	}
}

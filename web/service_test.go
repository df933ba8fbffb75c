package web_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/exampleconfig"
	"github.com/docket/docket/internal/test/testserver"
	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/client"
	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/docket"
)

// A service is the real host, with an agent to file on it.
type service struct {
	*testserver.Server
	t     testing.TB
	agent *client.Client
}

func startService(t testing.TB) *service {
	t.Helper()
	added, err := config.Load("testdata/docket.yaml")
	if err != nil {
		t.Fatal(err)
	}
	cfg := exampleconfig.Load()
	cfg.Tools, cfg.Policies = append(added.Tools, cfg.Tools...), append(added.Policies, cfg.Policies...)
	return startServiceWith(t, testserver.Options{Config: cfg})
}

// prepare starts the browser. Most of a test is waiting, so it runs beside others.
func prepare(t testing.TB) {
	t.Helper()
	startBrowser(t)
	if test, ok := t.(*testing.T); ok {
		test.Parallel()
	}
}

func startServiceWith(t testing.TB, opts testserver.Options) *service {
	t.Helper()
	prepare(t)
	s := &service{Server: testserver.Start(t, opts), t: t}
	s.agent = s.client(s.Agent())
	return s
}

func (s *service) client(token string) *client.Client {
	s.t.Helper()
	c, err := client.New(client.Config{URL: s.URL, Tokens: client.Token(token)})
	if err != nil {
		s.t.Fatal(err)
	}
	return c
}

// file returns the id of a new entry.
func (s *service) file(body string) string {
	s.t.Helper()
	request := api.FileRequest{ConversationID: uuid.NewString()}
	if err := wire.Unmarshal([]byte(body), &request); err != nil {
		s.t.Fatal(err)
	}
	filing, err := s.agent.File(s.t.Context(), request)
	if err != nil {
		s.t.Fatal(err)
	}
	return filing.Entry.EntryID
}

func (s *service) decide(token, id string, decision docket.DecisionKind, reason string) {
	s.t.Helper()
	if _, err := s.client(token).Decide(s.t.Context(), id, api.DecideRequest{Decision: decision, Reason: reason}); err != nil {
		s.t.Fatal(err)
	}
}

func (s *service) record(id string) *api.Record {
	s.t.Helper()
	record, err := s.agent.Get(s.t.Context(), id)
	if err != nil {
		s.t.Fatal(err)
	}
	return record
}

func (s *service) admin() string {
	return s.Token(auth.Identity{UserID: "root", Roles: []api.Role{api.RoleAdmin}})
}

// reviewerFor returns a token that lasts for only so long.
func (s *service) reviewerFor(life time.Duration, userID string, groups ...string) string {
	return s.Token(auth.Identity{UserID: userID, Roles: []api.Role{api.RoleReviewer}, Groups: groups, ExpiresAt: s.Now().Add(life)})
}

func (s *service) handOver(token, id, to string) {
	s.t.Helper()
	if _, err := s.client(token).Refer(s.t.Context(), id, api.ReferRequest{ReviewerUserID: to, Reason: "Away"}); err != nil {
		s.t.Fatal(err)
	}
}

// carryOut claims an approved entry and reports its write.
func (s *service) carryOut(id string, outcome docket.Execution) {
	s.t.Helper()
	if _, err := s.agent.Claim(s.t.Context(), id, "t"); err != nil {
		s.t.Fatal(err)
	}
	report := api.ReportRequest{Outcome: outcome, ClaimToken: "t", Detail: parsed(`{"code": "from-the-bank"}`)}
	if _, err := s.agent.Report(s.t.Context(), id, report); err != nil {
		s.t.Fatal(err)
	}
}

// openCard files a call, and shows its card to ana.
func (s *service) openCard(body string) (p *tab, id string) {
	s.t.Helper()
	id, p = s.file(body), s.open(s.Reviewer("ana"))
	s.show(p, id)
	return p, id
}

func (s *service) sweep() {
	s.t.Helper()
	if _, err := s.Sweep(s.t.Context()); err != nil {
		s.t.Fatal(err)
	}
}

// open follows the link that docket dev prints, in a new tab.
func (s *service) open(token string) *tab {
	s.t.Helper()
	return s.signIn(newTab(s.t), token)
}

func (s *service) signIn(p *tab, token string) *tab {
	s.t.Helper()
	p.visit(s.URL + "/#token=" + token)
	p.sees(".connection", "Live")
	return p
}

// show follows the link to an entry.
func (s *service) show(p *tab, id string) {
	s.t.Helper()
	p.visit(api.ReviewURL(s.URL, id))
	p.sees(fmt.Sprintf(`.card[data-id=%q]`, id), "")
}

func row(id string) string { return fmt.Sprintf(`.row[data-id=%q]`, id) }

// field selects a part of a value's row or cell. The name is a JSON Pointer without its first slash.
func field(name, part string) string { return fmt.Sprintf(`[data-pointer=%q] %s`, "/"+name, part) }

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// spelled returns values by name as the JSON that an executor would get.
func spelled[M ~map[string]V, V fmt.Stringer](values M) map[string]string {
	texts := map[string]string{}
	for name, value := range values {
		texts[name] = value.String()
	}
	return texts
}

func asJSON(value any) string {
	text, err := wire.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

var parsed = affidavit.MustParseValue

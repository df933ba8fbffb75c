package httpapi_test

import (
	"testing"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/exampleconfig"
	"github.com/docket/docket/internal/test/rawapi"
	"github.com/docket/docket/internal/test/testserver"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/config"
)

const (
	approve = rawapi.Approve
	reject  = rawapi.Reject
	absent  = rawapi.Absent
)

var refund = rawapi.Refund

// world is a running service on the example config, with an agent and ana.
type world struct {
	*testserver.Server
	t          *testing.T
	agent, ana rawapi.Caller
}

func start(t *testing.T) *world { return startWith(t, testserver.Options{}) }

// startListing starts on the example config, with some agents that may act on each other's entries.
func startListing(t *testing.T, agents ...string) *world {
	cfg := exampleconfig.Load()
	for _, id := range agents {
		cfg.Agents = append(cfg.Agents, config.Agent{ID: id})
	}
	return startWith(t, testserver.Options{Config: cfg})
}

func startWith(t *testing.T, opts testserver.Options) *world {
	w := &world{Server: testserver.Start(t, opts), t: t}
	w.agent, w.ana = w.bearer(w.Agent()), w.person("ana")
	return w
}

func (w *world) bearer(token string) rawapi.Caller {
	return rawapi.Caller{T: w.t, URL: w.URL, Token: token}
}

func (w *world) person(id string, groups ...string) rawapi.Caller {
	return w.bearer(w.Reviewer(id, groups...))
}

func (w *world) as(tenant, id string, roles ...api.Role) rawapi.Caller {
	return w.bearer(w.Token(auth.Identity{TenantID: tenant, UserID: id, Roles: roles}))
}

func (w *world) file(body string) rawapi.Reply {
	w.t.Helper()
	return w.agent.Post("/v1/entries", body).Is(201)
}

func parseConfig(t *testing.T, yaml string) *config.Config {
	t.Helper()
	cfg, err := config.Parse("docket.yaml", []byte(yaml))
	if err != nil {
		t.Fatal(err)
	}
	return cfg
}

func amend(edits string) string { return `{"decision":"approve","amendments":` + edits + `}` }

func relayed(member string) string {
	return `{"decision":"approve","relay":{"memberId":"` + member + `","channelIdentity":"U1","messageId":"m1"}}`
}

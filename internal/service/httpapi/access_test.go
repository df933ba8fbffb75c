package httpapi_test

import (
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/auth/devtoken"
	"github.com/docket/docket/internal/service/httpapi"
	"github.com/docket/docket/internal/test/eachstore"
	"github.com/docket/docket/internal/test/testserver"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

func TestEveryRouteAdmitsExactlyItsRoles(t *testing.T) {
	const anyone = "admin agent evidence relay reviewer"
	admitted := map[string]string{
		"fileEntry": "agent", "draft": "agent", "saveContext": "agent", "loadContext": "agent", "claimEntry": "agent",
		"resubmitEntry": "agent reviewer", "withdrawEntry": "admin agent reviewer", "referEntry": "admin reviewer", "decideEntry": "relay reviewer",
		"reportEntry": "admin agent", "listEntries": "admin agent", "listOpen": "admin agent",
		"getEntry": "admin agent reviewer", "getCard": "admin agent reviewer", "revokeEntry": "admin agent reviewer", "getInsights": "admin",
		"listInbox": "reviewer", "issueSocketTicket": "agent reviewer",
		"getMe": anyone, "listTools": anyone, "getSignIn": anyone, "getHealth": anyone, "getReadiness": anyone, "getKeys": anyone,
	}
	w := start(t)
	for _, route := range httpapi.Routes() {
		path := strings.Replace(route.Path, "{id}", "8f14e45f-ceea-467e-bd76-000000000001", 1)
		var roles []string
		for _, role := range api.Roles() {
			if w.as("", "someone", role).Do(route.Method, path, "{}").Get("code") != "forbidden" {
				roles = append(roles, string(role))
			}
		}
		if slices.Sort(roles); strings.Join(roles, " ") != admitted[route.Name] {
			t.Errorf("%s admits %v, want %s", route.Name, roles, admitted[route.Name])
		}
		if !slices.Contains([]string{"getSignIn", "getHealth", "getReadiness", "getKeys"}, route.Name) {
			w.bearer("").Do(route.Method, path, "{}").IsProblem(401, "unauthenticated")
		}
	}
}

func TestOnlyASoundTokenIsAccepted(t *testing.T) {
	w := start(t)
	ana := auth.Identity{TenantID: "acme", UserID: "ana", Roles: []api.Role{api.RoleReviewer}, ExpiresAt: w.Now().Add(time.Hour)}
	foreign, err := devtoken.New(time.Now).Sign(ana)
	if err != nil {
		t.Fatal(err)
	}
	good := w.Token(ana)
	const unsignedHeader = "eyJhbGciOiJub25lIn0"
	for _, token := range []string{"nonsense", foreign, unsignedHeader + "." + strings.Split(good, ".")[1] + "."} {
		if reply := w.bearer(token).Get("/v1/me").IsProblem(401, "unauthenticated"); reply.Header.Get("WWW-Authenticate") != "Bearer" {
			t.Error("a 401 names no scheme")
		}
	}
	w.as("", strings.Repeat("x", 257), api.RoleAgent).Get("/v1/me").IsProblem(401, "unauthenticated")
	w.bearer(good).Get("/v1/me").Is(200).Has("tenantId", "acme", "userId", "ana", "roles", `["reviewer"]`, "groups", "[]")
	w.Advance(time.Hour)
	w.bearer(good).Get("/v1/me").IsProblem(401, "unauthenticated").Says("expired")
}

func TestAnAgentCannotApprove(t *testing.T) {
	w := start(t)
	decide := w.file(refund("400")).Path() + "/decide"
	w.as("", "ana", api.RoleAgent).Post(decide, approve).IsProblem(403, "forbidden")
	w.as("", "ana", api.RoleAgent).Post(decide, relayed("ana")).IsProblem(403, "forbidden")
	w.as("", "ana", api.RoleAgent, api.RoleReviewer).Post(decide, approve).IsProblem(403, "forbidden")
	w.as("", "bot", api.RoleAgent, api.RoleRelay).Post(decide, relayed("ana")).IsProblem(403, "forbidden")
	w.as("", "ana", api.RoleAdmin).Post(decide, approve).IsProblem(403, "forbidden")
	w.as("", "ana", api.RoleRelay).Post(decide, approve).IsProblem(403, "decision-unauthorized")
	w.person("bo").Post(decide, relayed("ana")).IsProblem(403, "forbidden")
	w.agent.Get("/v1/entries").Has("items.0.version", "1")
}

func TestARelayHasThePersonsRightsByIDAndNoMore(t *testing.T) {
	w := start(t)
	relay := w.bearer(w.Token(auth.Identity{UserID: "slack", Roles: []api.Role{api.RoleRelay}, Groups: []string{"finance"}}))
	relay.Post(w.file(refund("5000")).Path()+"/decide", relayed("fay")).IsProblem(403, "decision-unauthorized")

	decide := w.file(refund("400")).Path() + "/decide"
	relay.Post(decide, relayed("bo")).IsProblem(403, "decision-unauthorized")
	relay.Post(decide, `{"decision":"approve","relay":{"memberId":"ana"}}`).IsProblem(403, "decision-unauthorized")
	relay.Post(decide, relayed("ana")).Is(200).Has(
		"entry.attestation.by.kind", "member-via-relay", "entry.attestation.by.relay.principal", "slack", "entry.decision.by", "ana")
}

func TestAReviewerSeesOnlyTheirOwnEntriesAndNeverTheMetadata(t *testing.T) {
	w := start(t)
	path := w.file(refund("400", `"metadata":{"taskToken":"secret"}`)).Path()
	w.person("bo").Get(path).IsProblem(403, "forbidden")
	w.person("bo").Get(path+"/card").IsProblem(403, "forbidden")
	for _, reply := range []string{
		w.ana.Get(path).Is(200).Text, w.ana.Get(path + "/card").Is(200).Text, w.ana.Get("/v1/inbox").Is(200).Text,
		w.ana.Post(path+"/decide", approve).Is(200).Text, w.ana.Post(path+"/decide", approve).Is(409).Text,
		w.ana.Get("/v1/inbox?settled=true").Is(200).Text,
	} {
		if !strings.Contains(reply, "ORD-17") || strings.Contains(reply, "secret") {
			t.Errorf("a reviewer got %s", reply)
		}
	}
	w.agent.Get(path).Has("metadata.taskToken", "secret")
}

func TestTenantsNeverMeet(t *testing.T) {
	eachstore.Run(t, func(t *testing.T, store docket.Store) {
		w := startWith(t, testserver.Options{Store: store})
		const sameID = `"entryId":"8f14e45f-ceea-467e-bd76-000000000001"`
		path := w.file(refund("400", sameID)).Path()

		agent, ana := w.as("other", "support-bot", api.RoleAgent), w.as("other", "ana", api.RoleReviewer)
		agent.Get(path).IsProblem(404, "entry-not-found")
		agent.Post(path+"/withdraw", `{"reason":"x"}`).IsProblem(404, "entry-not-found")
		agent.Post(path+"/claim", `{"claimToken":"x"}`).IsProblem(404, "entry-not-found")
		ana.Post(path+"/decide", approve).IsProblem(404, "entry-not-found")
		agent.Get("/v1/entries").Has("items", "[]")
		agent.Get("/v1/conversations/c-81/open").Has("items", "[]")
		ana.Get("/v1/inbox").Has("items", "[]")
		agent.Post("/v1/entries", refund("700", sameID)).Is(201)
		w.agent.Get(path).Has(fields+"amount.value", "400", "version", "1")

		for _, separator := range []string{"#", "/", ":", "|", "\x00", "%"} {
			context := func(conversation string) string {
				return "/v1/conversations/" + url.PathEscape(conversation) + "/context"
			}
			w.as("t"+separator+"a", "bot", api.RoleAgent).Do("PUT", context("b"), `{"mine":1}`).Is(200)
			w.as("t", "bot", api.RoleAgent).Get(context("a"+separator+"b")).IsProblem(404, "not-found")
		}
	})
}

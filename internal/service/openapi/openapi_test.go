package openapi_test

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/service/httpapi"
	"github.com/docket/docket/internal/test/testserver"
	"github.com/docket/docket/pkg/api"
)

// A checker makes real requests, and holds both bodies of each to the served document.
type checker struct {
	*testserver.Server
	t        *testing.T
	compiler *jsonschema.Compiler
	routes   *http.ServeMux
	// answered has the patterns of the routes that have succeeded.
	answered map[string]bool
}

func newChecker(t *testing.T) *checker {
	c := &checker{
		Server: testserver.Start(t, testserver.Options{SignIn: api.SignIn{Providers: []api.Provider{{Issuer: "https://id.example.com"}}}}),
		t:      t, compiler: jsonschema.NewCompiler(), routes: http.NewServeMux(), answered: map[string]bool{},
	}
	for _, route := range httpapi.Routes() {
		c.routes.Handle(route.Method+" "+route.Path, http.NotFoundHandler())
	}
	document := c.send("", "GET "+httpapi.OpenAPIPath, "").body
	// Closing every object makes a key that the document lacks a failure.
	for _, schema := range at(document, "components", "schemas").(map[string]any) {
		if schema := schema.(map[string]any); schema["properties"] != nil {
			schema["additionalProperties"] = false
		}
	}
	c.compiler.AssertFormat()
	c.check(c.compiler.AddResource("urn:docket", document))
	return c
}

func (c *checker) check(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c *checker) parse(text io.Reader) any {
	value, err := jsonschema.UnmarshalJSON(text)
	c.check(err)
	return value
}

type reply struct {
	status             int
	pattern, mediaType string
	body               any
}

func (c *checker) send(token, line, body string) reply {
	method, path, _ := strings.Cut(line, " ")
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.URL+path, strings.NewReader(body))
	c.check(err)
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	c.check(err)
	defer response.Body.Close()
	_, pattern := c.routes.Handler(request)
	return reply{response.StatusCode, pattern, response.Header.Get("Content-Type"), c.parse(response.Body)}
}

func (c *checker) validate(value any, mediaType string, pointer ...string) error {
	location := "urn:docket#"
	for _, token := range append(pointer, "content", mediaType, "schema") {
		location += "/" + url.PathEscape(strings.ReplaceAll(token, "/", "~1"))
	}
	schema, err := c.compiler.Compile(location)
	c.check(err)
	return schema.Validate(value)
}

func (c *checker) call(status int, token, line, body string) any {
	c.t.Helper()
	got := c.send(token, line, body)
	if got.status != status {
		c.t.Fatalf("%s: got %d, want %d: %v", line, got.status, status, got.body)
	}
	method, path, _ := strings.Cut(got.pattern, " ")
	method = strings.ToLower(method)
	if status >= http.StatusBadRequest {
		c.check(c.validate(got.body, got.mediaType, "components", "responses", "Problem"))
		return got.body
	}
	c.answered[got.pattern] = true
	c.check(c.validate(got.body, got.mediaType, "paths", path, method, "responses", fmt.Sprint(status)))
	if body != "" {
		c.check(c.validate(c.parse(strings.NewReader(body)), "application/json", "paths", path, method, "requestBody"))
	}
	return got.body
}

func at(value any, keys ...string) any {
	for _, key := range keys {
		value = value.(map[string]any)[key]
	}
	return value
}

func (c *checker) file(body string) (path string) {
	c.t.Helper()
	path = "/v1/entries/" + at(c.call(201, c.Agent(), "POST /v1/entries", body), "entry", "entryId").(string)
	c.call(200, c.Agent(), "GET "+path+"/card", "")
	return path
}

func refund(amount int) string {
	return fmt.Sprintf(`{"tool": "issue_refund", "conversationId": "c-1", "userId": "ana", "metadata": {"thread": 1},
		"utterance": "Refund %[1]d on ORD-17", "args": {"orderId": "ORD-17", "amount": %[1]d}}`, amount)
}

const update = `{"tool": "update_customer", "conversationId": "c-1", "entityId": "CUS-1", "utterance": "Make it pro", "messageId": "m-1",
	"args": {"plan": "pro", "tags": ["a"]}, "previous": {"plan": "free", "email": "a@example.com"}, "confidence": {"plan": 0.9},
	"evidence": {"newsletter": {"value": true, "source": "External", "binding": {"kind": "external-ref", "ref": {"system": "crm", "recordId": "1"}}}}}`

func TestEveryRoutesRealAnswersFitTheDocument(t *testing.T) {
	c := newChecker(t)
	agent, ana := c.Agent(), c.Reviewer("ana", "support")
	const approve = `{"decision": "approve"}`

	amended := c.file(refund(400))
	c.call(200, agent, "POST /v1/entries", refund(400))
	c.call(200, ana, "POST "+amended+"/decide", `{"decision": "approve", "reason": "less", "amendments": {"amount": 350}}`)
	c.call(409, ana, "POST "+amended+"/decide", approve)
	c.call(200, agent, "GET "+amended+"?wait=1s", "")
	c.call(200, agent, "POST "+amended+"/claim", `{"claimToken": "t"}`)
	c.call(200, agent, "POST "+amended+"/report", `{"outcome": "executed", "claimToken": "t", "detail": {"code": "ok"}}`)

	c.call(200, ana, "POST "+c.file(refund(40))+"/revoke", `{"reason": "too soon"}`)
	c.file(`{"tool": "send_mail", "conversationId": "c-1", "observe": true, "args": {"to": "bo"}}`)
	c.call(200, c.Token(auth.Identity{UserID: "root", Roles: []api.Role{api.RoleAdmin}}), "GET /v1/insights", "")
	c.file(refund(2000))
	several := c.file(refund(20000))
	c.call(200, c.Reviewer("bo"), "POST "+several+"/decide", approve)
	c.call(200, c.Token(auth.Identity{UserID: "chat", Roles: []api.Role{api.RoleRelay}}), "POST "+several+"/decide",
		`{"decision": "approve", "relay": {"memberId": "cy", "channelIdentity": "U1", "messageId": "m"}}`)
	c.call(200, agent, "POST "+c.file(refund(500))+"/withdraw", `{"reason": "a mistake"}`)
	c.call(200, agent, "POST /v1/drafts", update)
	c.call(200, agent, "POST /v1/drafts", `{"tool": "update_customer", "conversationId": "c-2", "entityId": "CUS-1"}`)
	c.file(update)
	c.file(`{"tool": "close_account", "conversationId": "c-1", "entityId": "ACC-1"}`)

	c.call(200, ana, "POST "+c.file(refund(550))+"/refer", `{"reviewerGroup": "finance", "reason": "theirs to judge"}`)
	late := c.file(refund(600))
	for _, query := range []string{"", "?view=cards", "?view=versions", "?history=proposed&view=cards", "?settled=true", "?limit=1"} {
		c.call(200, ana, "GET /v1/inbox"+query, "")
	}
	c.call(200, c.Reviewer("nobody"), "GET /v1/inbox", "")
	c.Advance(time.Hour)
	c.call(409, ana, "POST "+late+"/decide", `{"decision": "approve", "amendments": {"amount": 550}}`)
	c.call(201, ana, "POST "+late+"/resubmit", "")
	c.call(200, ana, "POST "+late+"/resubmit", "")
	c.call(200, ana, "GET /v1/inbox?view=cards", "")

	c.call(200, agent, "PUT /v1/conversations/c-1/context", `{"cart": [1]}`)
	for _, path := range []string{"/v1/entries", "/v1/conversations/c-1/open", "/v1/conversations/c-1/context", "/v1/me", "/v1/tools", "/v1/sign-in", "/healthz", "/readyz", api.KeysPath} {
		c.call(200, agent, "GET "+path, "")
	}
	c.call(200, c.Token(auth.Identity{UserID: "no-roles"}), "GET /v1/me", "")
	c.call(200, ana, "POST /v1/socket-tickets", "")
	c.call(401, "wrong", "GET /v1/me", "")
	c.call(404, agent, "GET /v1/entries/none", "")

	for _, route := range httpapi.Routes() {
		if pattern := route.Method + " " + route.Path; !c.answered[pattern] {
			t.Errorf("no answer of %s was checked", pattern)
		}
	}
}

func TestTheDocumentRefusesAnswersOfAnotherShape(t *testing.T) {
	c := newChecker(t)
	path := c.file(refund(400))
	for name, spoil := range map[string]func(record map[string]any){
		"an unknown status": func(r map[string]any) { r["reviewStatus"] = "Maybe" },
		"a null list":       func(r map[string]any) { r["steps"] = nil },
		"a missing key":     func(r map[string]any) { delete(r, "values") },
		"a bad time":        func(r map[string]any) { r["entry"].(map[string]any)["filedAt"] = "today" },
	} {
		record := c.call(200, c.Agent(), "GET "+path, "").(map[string]any)
		spoil(record)
		if c.validate(record, "application/json", "paths", "/v1/entries/{id}", "get", "responses", "200") == nil {
			t.Errorf("%s passed", name)
		}
	}
}

package e2e

import (
	"io"
	"net/http"
	"regexp"
	"strings"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/client"
	"github.com/docket/docket/pkg/docket"
)

func publicRoutes(s *story) {
	fetch := func(path string, status int, contentType string) string {
		resp, err := http.DefaultClient.Do(must(http.NewRequestWithContext(s.ctx, http.MethodGet, strings.TrimRight(s.url, "/")+path, nil)))
		check(err)
		defer resp.Body.Close()
		expect("the status of "+path, resp.StatusCode, status)
		got, _, _ := strings.Cut(resp.Header.Get("Content-Type"), ";")
		expect("the type of "+path, got, contentType)
		return string(must(io.ReadAll(resp.Body)))
	}
	page := fetch("/", http.StatusOK, "text/html")
	fetch("/"+regexp.MustCompile(`assets/[^"]+\.svg`).FindString(page), http.StatusOK, "image/svg+xml")
	for _, path := range []string{"/healthz", "/readyz", "/openapi.json", "/v1/sign-in"} {
		fetch(path, http.StatusOK, "application/json")
	}
	fetch("/v1/nothing", http.StatusNotFound, "application/problem+json")
	expect("having tools", len(must(s.reviewer.Tools(s.ctx))) > 0, true)
}

func refusals(s *story) {
	id := s.file(refund)
	_, err := s.agent.Decide(s.ctx, id, api.DecideRequest{Decision: docket.Approve})
	expectRefusal("an agent's approval", err, api.ErrForbidden)
	_, err = must(client.New(client.Config{URL: s.url, Tokens: client.Token("not-a-token")})).Get(s.ctx, id)
	expectRefusal("a stranger's read", err, api.ErrUnauthenticated)
	_, err = s.agent.File(s.ctx, s.proposal("e2e_unknown", "400"))
	expectRefusal("an unknown tool", err, docket.ErrUnknownTool)
	expect("the status after them", must(s.agent.Get(s.ctx, id)).ReviewStatus, api.ReviewPending)
	must(s.agent.Withdraw(s.ctx, id, "the check is over"))
}

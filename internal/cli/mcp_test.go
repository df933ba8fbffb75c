package cli

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/docket/docket/internal/test/testserver"
	"github.com/docket/docket/pkg/client"
)

func runMCP(t *testing.T, stdin string, args ...string) (status int, stdout, stderr string) {
	var out, errs bytes.Buffer
	args = append([]string{"mcp", "--url", "http://127.0.0.1:1", "--token", "t"}, args...)
	status = Run(t.Context(), args, strings.NewReader(stdin), &out, &errs)
	return status, out.String(), errs.String()
}

func TestMCPNamesWhatIsWrongWithItsArguments(t *testing.T) {
	for args, want := range map[string]string{
		"":                                   "give either",
		"--upstream http://127.0.0.1 -- go":  "give either",
		"go version":                         "put -- before",
		"--upstream nowhere":                 "must be like https",
		"-- no-such-program":                 "cannot be started",
		"--token-url http://127.0.0.1 -- go": "DOCKET_CLIENT_SECRET",
		"--name a.b -- go":                   "--name takes",
		"--wait -1s -- go":                   "negative",
		"--listen :0 -- go":                  "not a loopback address",
		"--header A:b -- go":                 "needs --upstream",
		"--upstream http://127.0.0.1 --header A:$UNSET_IN_THIS_TEST": "must be like 'Name: value'",
	} {
		if status, _, stderr := runMCP(t, "", strings.Fields(args)...); status != 2 || !strings.Contains(stderr, want) {
			t.Errorf("docket mcp %s: status %d, %s", args, status, stderr)
		}
	}
}

func TestMCPAnswersWhatWasPipedToItBeforeItExits(t *testing.T) {
	t.Setenv("SHOP_KEY", "k-1")
	upstream := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, `{"jsonrpc": "2.0", "id": 1, "result": {"seen": "`+r.Header.Get("Authorization")+`"}}`)
	}))
	defer upstream.Close()
	status, stdout, stderr := runMCP(t, `{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "second"}}`,
		"--upstream", upstream.URL, "--header", "Authorization: Bearer $SHOP_KEY", "--pass", "first", "second")
	if status != 0 || !strings.Contains(stdout, "Bearer k-1") {
		t.Errorf("status %d, %s%s", status, stdout, stderr)
	}
}

func TestMCPSignsInByClientCredentials(t *testing.T) {
	t.Setenv("DOCKET_CLIENT_SECRET", "s-1\n")
	service := testserver.Start(t, testserver.Options{})
	issuer := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if id, secret, _ := r.BasicAuth(); id == "bot" && secret == "s-1" && r.PostFormValue("scope") == "docket/agent" {
			w.Header().Set("Content-Type", "application/json")
			_, _ = io.WriteString(w, `{"access_token": "`+service.Agent()+`"}`)
		}
	}))
	defer issuer.Close()

	cmd, signIn := new(cobra.Command), new(machineSignIn)
	addServiceFlags(cmd)
	signIn.addFlags(cmd)
	if err := cmd.ParseFlags([]string{"--url", service.URL, "--token-url", issuer.URL, "--client-id", "bot", "--scope", "docket/agent"}); err != nil {
		t.Fatal(err)
	}
	c, err := connect(cmd, signIn.tokens)
	if err == nil {
		_, err = c.Me(t.Context())
	}
	if err != nil {
		t.Error(err)
	}
}

func TestMCPObservesAWriteWithOneOption(t *testing.T) {
	service := testserver.Start(t, testserver.Options{})
	upstream := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `{"jsonrpc": "2.0", "id": 1, "result": {"content": [{"type": "text", "text": "paid"}]}}`)
	}))
	defer upstream.Close()
	status, stdout, stderr := runMCP(t, `{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "pay", "arguments": {"to": "Acme"}}}`,
		"--observe", "--url", service.URL, "--token", service.Agent(), "--upstream", upstream.URL)
	if status != 0 || !strings.Contains(stdout, "paid") {
		t.Fatalf("status %d, %s%s", status, stdout, stderr)
	}
	agent, err := client.New(client.Config{URL: service.URL, Tokens: client.Token(service.Agent())})
	if err != nil {
		t.Fatal(err)
	}
	var observed []string
	for record, err := range agent.List(t.Context(), client.Filter{}) {
		if err == nil && record.Observed != nil {
			observed = append(observed, record.Entry.ToolName+" "+string(record.Observed.Outcome))
		}
	}
	if len(observed) != 1 || observed[0] != "mcp.server.pay review" {
		t.Errorf("observed %q; %s", observed, stderr)
	}
}

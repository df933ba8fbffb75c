package webhook

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/docket/docket/internal/channel/pace"
	"github.com/docket/docket/internal/test/testenv"
	"github.com/docket/docket/internal/test/webhooktest"
	"github.com/docket/docket/pkg/docket/memstore"
)

var fromVariables = Endpoint{URLEnv: "HOOK_URL", SecretEnv: "HOOK_SECRET"}

func senderTo(url, secret string) Sender {
	variables := map[string]string{"HOOK_URL": url, "HOOK_SECRET": secret}
	return Sender{
		Endpoints: []Endpoint{fromVariables}, Lookup: func(name string) string { return variables[name] },
		Pacer: pace.Pacer{Store: memstore.New(), Now: time.Now},
	}
}

var approval = Message{ID: "msg_1", EndpointID: fromVariables.ID(), Body: []byte(`{"type":"approved","data":{"metadata":{"note":"naïve 🧾 <b>"}}}`)}

func TestTheJavaScriptLibraryVerifiesASignature(t *testing.T) {
	modules := testenv.Tool(t, "standardwebhooks/node_modules")
	receiver := webhooktest.Start(t, http.StatusNoContent)
	// A secret that was read from a file ends with a new line.
	if err := senderTo(receiver.URL, webhooktest.Secret+"\r\n").Send(t.Context(), approval); err != nil {
		t.Fatal(err)
	}
	got := receiver.Next()
	headers := map[string]string{}
	for name := range got.Header {
		headers[name] = got.Header.Get(name)
	}
	verify := func(secret, body string) string {
		input, _ := json.Marshal(map[string]any{"secret": secret, "body": body, "headers": headers})
		node := exec.CommandContext(t.Context(), "node", "testdata/verifier/verify.cjs")
		node.Env, node.Stdin = append(node.Environ(), "NODE_PATH="+modules), bytes.NewReader(input)
		output, _ := node.CombinedOutput()
		return string(output)
	}
	if said := verify(webhooktest.Secret, got.Text); said != "approved\n" {
		t.Errorf("the request was refused: %s", said)
	}
	if said := verify(webhooktest.Secret, strings.Replace(got.Text, "approved", "rejected", 1)); !strings.Contains(said, "No matching signature") {
		t.Errorf("a changed body was not refused: %s", said)
	}
}

func TestARedirectIsNotFollowed(t *testing.T) {
	for _, status := range []int{301, 302, 303, 307, 308} {
		receiver := webhooktest.Start(t, status)
		err := senderTo(receiver.URL, webhooktest.Secret).Send(t.Context(), approval)
		if err == nil || !strings.Contains(err.Error(), "redirects are not followed") || receiver.Unread() != 1 {
			t.Errorf("%d: got %v after %d requests", status, err, receiver.Unread())
		}
	}
}

func TestAFailureNamesItsKindAndNeverTheURL(t *testing.T) {
	echo := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, _, _ := http.NewResponseController(w).Hijack()
		defer conn.Close()
		_, _ = io.WriteString(conn, "POST "+r.URL.Path+"\r\n\r\n")
	}))
	defer echo.Close()
	untrusted := httptest.NewUnstartedServer(http.NotFoundHandler())
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer untrusted.Close()
	ended, cancel := context.WithDeadline(t.Context(), time.Now())
	defer cancel()

	for _, c := range []struct {
		ctx       context.Context
		url, want string
	}{
		{t.Context(), webhooktest.Start(t, 500).URL, "the receiver answered 500"},
		{t.Context(), webhooktest.Start(t, webhooktest.HangUp).URL, "the receiver gave no valid HTTP answer"},
		{t.Context(), echo.URL + webhooktest.Path, "the receiver gave no valid HTTP answer"},
		{t.Context(), untrusted.URL + webhooktest.Path, "the receiver's certificate did not verify"},
		{ended, webhooktest.Start(t, webhooktest.Hang).URL, "the receiver did not answer in time"},
	} {
		err := senderTo(c.url, webhooktest.Secret).Send(c.ctx, approval)
		if want := "webhook 1 of the config: " + c.want; err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAMessageForAnUnknownEndpointGoesNowhere(t *testing.T) {
	receiver := webhooktest.Start(t, 200)
	err := senderTo(receiver.URL, webhooktest.Secret).Send(t.Context(), Message{EndpointID: Endpoint{URL: receiver.URL}.ID()})
	if err == nil || receiver.Unread() != 0 {
		t.Errorf("got %v after %d requests", err, receiver.Unread())
	}
}

func TestCheckNamesABadVariableAndNotItsValue(t *testing.T) {
	const url = "https://hooks.example.com/hush"
	for _, c := range []struct{ url, secret, want string }{
		{"", webhooktest.Secret, "HOOK_URL is not set"},
		{"hooks.example.com/hush", webhooktest.Secret, "HOOK_URL must be a full URL"},
		{"ftp://hooks.example.com/hush", webhooktest.Secret, "HOOK_URL must be a full URL"},
		{"https://hooks.example.com/%hush", webhooktest.Secret, "HOOK_URL must be a full URL"},
		{url, " \n", "HOOK_SECRET is not set"},
		{url, "hush-hush!", "HOOK_SECRET must be whsec_"},
		{url, "whsec_", "HOOK_SECRET must be whsec_"},
	} {
		err := senderTo(c.url, c.secret).Check()
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "hush") {
			t.Errorf("%q, %q: got %v, want %s", c.url, c.secret, err, c.want)
		}
	}
}

func TestRetriesStartSoonAndLastAboutThreeDays(t *testing.T) {
	var total time.Duration
	for failures := 1; failures < MaxAttempts; failures++ {
		total += RetryDelay(failures)
	}
	if first := RetryDelay(1); first < 2*time.Second || first > 3*time.Second || total < 66*time.Hour || total > 78*time.Hour {
		t.Errorf("the first retry is after %v, and the last after %v", first, total)
	}
}

package cli_test

import (
	"bufio"
	"context"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/docket/docket/internal/cli"
	"github.com/docket/docket/internal/test/testserver"
	"github.com/docket/docket/internal/text/plaintext"
	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
)

const refundFiling = `{
  "tool": "issue_refund", "conversationId": "c-81", "userId": "ana",
  "utterance": "Refund 400 on ORD-17, the box was crushed",
  "args": {"orderId": "ORD-17", "amount": 400, "reason": "damaged"}
}
`

// A shell runs commands against a real service, with one token.
type shell struct {
	t          *testing.T
	url, token string
	stdin      string
}

func openShells(t *testing.T) (server *testserver.Server, agent, ana shell) {
	server = testserver.Start(t, testserver.Options{})
	return server, shell{t, server.URL, server.Agent(), refundFiling}, shell{t, server.URL, server.Reviewer("ana"), ""}
}

func (s shell) line(args []string) []string {
	return append([]string{args[0], "--url", s.url, "--token", s.token}, args[1:]...)
}

// run returns what a command printed on both streams, and fails the test on another exit status.
func (s shell) run(status int, args ...string) string {
	s.t.Helper()
	var printed strings.Builder
	if got := cli.Run(s.t.Context(), s.line(args), strings.NewReader(s.stdin), &printed, &printed); got != status {
		s.t.Fatalf("%q exited %d, want %d:\n%s", args, got, status, &printed)
	}
	return printed.String()
}

func (s shell) prints(status int, want string, args ...string) {
	s.t.Helper()
	if printed := s.run(status, args...); !strings.Contains(printed, want) {
		s.t.Errorf("%q did not print %q:\n%s", args, want, printed)
	}
}

func (s shell) record(args ...string) (filing api.Filing) {
	s.t.Helper()
	if err := wire.Unmarshal([]byte(s.run(0, append(args, "--json")...)), &filing); err != nil {
		s.t.Fatal(err)
	}
	return filing
}

// start runs a command until ctx ends. await reads its output up to a line that has want.
func (s shell) start(ctx context.Context, args ...string) (await func(want string), status func() int) {
	printed, output := io.Pipe()
	exited := make(chan int, 1)
	go func() {
		exited <- cli.Run(ctx, s.line(args), strings.NewReader(s.stdin), output, output)
		output.Close()
	}()
	lines := bufio.NewScanner(printed)
	await = func(want string) {
		s.t.Helper()
		for lines.Scan() {
			if strings.Contains(lines.Text(), want) {
				return
			}
		}
		s.t.Fatalf("%q never printed %q", args, want)
	}
	return await, func() int {
		_, _ = io.Copy(io.Discard, printed)
		return <-exited
	}
}

func TestAReviewFromTheTerminal(t *testing.T) {
	_, agent, ana := openShells(t)
	ana.prints(0, "Nothing is waiting", "inbox")
	ana.prints(0, `{"items":[]}`, "inbox", "--json")
	id := agent.record("file").Entry.EntryID
	agent.prints(0, "filed before", "file", "-")
	ana.prints(0, id, "inbox")
	ana.prints(0, "Refund [400] on ORD-17", "show", id)

	agent.prints(1, "forbidden", "approve", id)
	ana.prints(0, "Approved "+id, "approve", id, "--amend", "amount=350.10", "--clear", "reason")
	if got := affidavit.Object(agent.record("show", id).Values).String(); got != `{"amount":350.10,"orderId":"ORD-17"}` {
		t.Errorf("the approved values are %s", got)
	}
	ana.prints(1, `"code":"decision-not-pending"`, "reject", id, "--json")
	ana.prints(0, "Amended, not yet written", "inbox", "--settled")
	agent.prints(0, id, "list", "--status", "approved")
	agent.prints(0, "No entries", "list", "--status", "pending")

	ana.prints(0, "Rejected ", "reject", agent.record("file", "--key", "a").Entry.EntryID, "--reason", "no")
	agent.prints(0, "Withdrew ", "withdraw", agent.record("file", "--key", "b").Entry.EntryID)
	agent.prints(1, "content differs", "file", "--key", "b", "--arg", "amount=900")
	if listed := agent.run(0, "list", "--newest", "--limit", "1"); strings.Count(listed, "\n") != 2 || !strings.Contains(listed, "Withdrawn") {
		t.Errorf("listed:\n%s", listed)
	}
}

func TestOneOfSeveralApprovalsSaysHowManyAreNeeded(t *testing.T) {
	server, agent, bo := openShells(t)
	bo.token = server.Reviewer("bo")
	bo.prints(0, "1 of the 2 approvals", "approve", agent.record("file", "--arg", "amount=20000").Entry.EntryID)
}

func TestALateApprovalPointsToResubmit(t *testing.T) {
	server, agent, ana := openShells(t)
	id := agent.record("file").Entry.EntryID
	server.Advance(time.Hour)
	ana.prints(1, "docket resubmit "+id, "approve", id, "--amend", "amount=350")
	if amount := ana.record("resubmit", id).Entry.Affidavit.Field("amount").Value; amount.String() != "350" {
		t.Errorf("the successor has %s", amount)
	}
}

func TestFlagValuesAreReadByTheirFieldsKind(t *testing.T) {
	_, agent, _ := openShells(t)
	filed := agent.record("file", "--tool", "update_customer", "--conversation", "c-1", "--entity", "CUS-1", "--previous", "plan=free",
		"--arg", "email=007", "--arg", "plan=pro", "--arg", "creditLimit=40.00 USD", "--arg", "newsletter=true",
		"--arg", "renewsOn=2026-08-03", "--arg", `tags=["a,b"]`, "--arg", `preferences={"id": 9007199254740993, "q": "a=b"}`).Entry.Affidavit
	const want = `{"creditLimit":{"amount":"40.00","currency":"USD"},"email":"007","newsletter":true,"plan":"pro",` +
		`"preferences":{"id":9007199254740993,"q":"a=b"},"renewsOn":"2026-08-03","tags":["a,b"]}`
	if got := affidavit.Object(filed.Values()).String(); got != want || filed.Field("plan").PreviousValue.String() != `"free"` {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAFilingAsPeopleSaveItIsTheSameFiling(t *testing.T) {
	_, agent, _ := openShells(t)
	clean := agent.record("file")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(refundFiling)
	for name, saved := range map[string]string{
		"CRLF": strings.ReplaceAll(refundFiling, "\n", "\r\n"), "a BOM": "\uFEFF" + refundFiling, "blank lines": "\n\n" + refundFiling + "\n", "UTF-16": utf16,
	} {
		path := filepath.Join(t.TempDir(), "refund.json")
		if err := os.WriteFile(path, []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
		agent.stdin = saved
		for _, again := range []api.Filing{agent.record("file", path), agent.record("file")} {
			if again.Entry.EntryID != clean.Entry.EntryID || again.Differs {
				t.Errorf("with %s it is another filing", name)
			}
		}
	}
}

func TestAMistakeIsNamedAndFilesNothing(t *testing.T) {
	_, agent, _ := openShells(t)
	agent.prints(2, `"1,200" is not a number`, "file", "--arg", "amount=1,200")
	agent.prints(2, "must be field=value", "file", "--arg", "amount")
	agent.prints(2, "twice", "file", "--arg", "amount=1", "--arg", "amount=2")
	agent.prints(2, "missing.json", "file", "missing.json")
	agent.prints(2, "must be one of pending", "list", "--status", "open")
	agent.prints(2, "URL must be like", "list", "--url", "localhost:8080")
	agent.prints(2, "line break", "list", "--token", "a\nb")
	agent.prints(1, "/colour is unknown", "file", "--arg", "colour=red")
	agent.prints(1, "unknown-tool", "file", "--tool", "other", "--arg", "a=b")
	agent.prints(1, "entry-not-found", "show", "../me")
	for filing, cause := range map[string]string{
		"": "is empty", `{"tool": `: "invalid JSON", `{"utterence": "x"}`: `unknown key "utterence"`, strings.Repeat(" ", 2<<20): "too large",
	} {
		agent.stdin = filing
		agent.prints(2, cause, "file")
	}
	agent.prints(0, "No entries", "list")
}

func TestAServiceThatHangsUpIsAFailure(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			conn.Close()
		}
	}()
	shell{t: t, url: "http://" + listener.Addr().String(), token: "t"}.prints(1, "unavailable", "inbox")
}

func TestTheEnvironmentGivesTheAddressAndTheToken(t *testing.T) {
	_, _, ana := openShells(t)
	bare := shell{t: t}
	t.Setenv("DOCKET_URL", "")
	t.Setenv("DOCKET_TOKEN", "")
	bare.prints(2, "DOCKET_URL", "inbox")
	t.Setenv("DOCKET_URL", ana.url+"/")
	bare.prints(2, "DOCKET_TOKEN", "inbox")
	t.Setenv("DOCKET_TOKEN", ana.token+"\r\n")
	bare.prints(0, "Nothing is waiting", "inbox")
}

func TestOthersTextIsDisarmedInEveryView(t *testing.T) {
	_, agent, ana := openShells(t)
	const hostile = "a\x1b]0;x\x07\u009b\u202e\U000e0041"
	id := agent.record("file", "--tool", "close_account", "--conversation", "c", "--user", "ana", "--entity", hostile,
		"--utterance", hostile, "--arg", "reason="+hostile).Entry.EntryID
	for _, args := range [][]string{{"show", id}, {"show", id, "--json"}, {"inbox"}, {"approve", id, "--amend", "reason=b" + hostile}} {
		if printed := ana.run(0, args...); strings.ContainsFunc(strings.ReplaceAll(printed, "\n", ""), plaintext.Hidden) {
			t.Errorf("%q printed %q", args, printed)
		}
	}
	if got := *ana.record("show", id).Entry.Affidavit.EntityID; got != hostile {
		t.Errorf("a script reads %q", got)
	}
}

func TestWatchDrawsCardsAndFileWaitsForTheDecision(t *testing.T) {
	_, agent, ana := openShells(t)
	ctx, interrupt := context.WithTimeout(t.Context(), 2*time.Minute)
	defer interrupt()
	watched, watchStatus := ana.start(ctx, "watch")
	watched("Watching, with 0 waiting")

	filed, fileStatus := agent.start(ctx, "file", "--wait")
	filed("Waiting for a decision")
	watched("Refund [400] on ORD-17")
	id := agent.record("file").Entry.EntryID
	ana.run(0, "reject", id)
	watched(id + " is rejected")
	filed("the entry is rejected")

	interrupt()
	if file, watch := fileStatus(), watchStatus(); file != 1 || watch != 0 {
		t.Errorf("file exited %d, and watch %d", file, watch)
	}
}

func TestTheShellCompletesIDsFromTheInbox(t *testing.T) {
	_, agent, ana := openShells(t)
	id := agent.record("file").Entry.EntryID
	var offers strings.Builder
	cli.Run(t.Context(), append([]string{"__complete"}, ana.line([]string{"approve", id[:2]})...), nil, &offers, io.Discard)
	if !strings.HasPrefix(offers.String(), id+"\t") {
		t.Errorf("offered %q", &offers)
	}
}

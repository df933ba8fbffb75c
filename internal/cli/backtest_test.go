package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/docket/docket/internal/cli"
	"github.com/docket/docket/internal/host/stores"
	"github.com/docket/docket/internal/test/eachstore"
	"github.com/docket/docket/internal/test/rawapi"
	"github.com/docket/docket/internal/test/testserver"
	"github.com/docket/docket/pkg/config"
)

const payTool = `
tools:
  - {name: pay, summary: "{total} to {to}", sensitive: [/key], schema: {type: object, properties: {total: {type: number}, to: {type: string}, key: {type: string}}}}
`

// exportOfAWeek runs a service on which ana confirms everything, and returns its export.
func exportOfAWeek(t *testing.T) string {
	o := &operator{t: t, url: eachstore.SQLite.URL(t)}
	store, closeStore, err := stores.Open(t.Context(), o.url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = closeStore() })
	cfg, err := config.Parse("docket.yaml", []byte(payTool))
	if err != nil {
		t.Fatal(err)
	}
	server := testserver.Start(t, testserver.Options{Store: store, Config: cfg})
	agent, ana := rawapi.Caller{T: t, URL: server.URL, Token: server.Agent()}, rawapi.Caller{T: t, URL: server.URL, Token: server.Reviewer("ana")}
	pay := func(conversation string, total int, said, decision string) {
		server.Advance(time.Minute)
		filed := agent.Post("/v1/entries", fmt.Sprintf(`{"tool":"pay","conversationId":%q,"userId":"ana","rationale":"it is due",
			"messages":[{"role":"user","content":%q}],"args":{"total":%d,"to":"Acme","key":"sk-live-77aa91"}}`, conversation, said, total)).Is(201)
		ana.Post(filed.Path()+"/decide", decision).Is(200)
	}
	pay("a", 60, "Pay Acme $60", `{"decision":"approve","amendments":{"total":55}}`)
	pay("b", 30, "Pay Acme $30", `{"decision":"reject","reason":"paid\u001b[2J already"}`)
	pay("c", 20, "Pay Acme $20", rawapi.Approve)
	pay("d", 5000, "Pay Acme $5,000", rawapi.Reject)
	pay("d", 5, "Pay Acme $5", rawapi.Approve)
	pay("e", 7, "Pay Acme", rawapi.Approve)
	server.Advance(48 * time.Hour)
	pay("f", 90, "Pay Acme $90", rawapi.Approve)
	return o.run(0, "Exported 7", "export")
}

func backtest(t *testing.T, export string, flags ...string) (status int, printed string) {
	path := filepath.Join(t.TempDir(), "next.yaml")
	if err := os.WriteFile(path, []byte(payTool+`policies:
  - {id: made-up, version: "1", when: origin.total == "model", require: Deny}
  - {id: small, version: "1", when: value.total <= 100, accept: [key], require: StandingOrder, budgets: [{sum: value.total, max: 100, window: 1d}]}
  - {id: rest, version: "1", require: ReferralRequired, reviewerGroup: finance}`), 0o600); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	status = cli.Run(t.Context(), append([]string{"backtest", "--config", path, "-"}, flags...), strings.NewReader(export), &out, &out)
	return status, out.String()
}

func TestABacktestPutsWhatWouldPassUnseenFirstAndKeepsBudgetsAndRejections(t *testing.T) {
	export := exportOfAWeek(t)
	_, asJSON := backtest(t, export, "--json")
	rawapi.Parse(t, []byte(asJSON)).Has("entries", "7", "approved", "3", "denied", "1", "someoneElse", "3",
		"nowUnseen.#", "2", "nowUnseen.0.reviewStatus", "Amended", "nowUnseen.0.values.total", "60",
		"changes.2.now.why", "Not approved automatically by small: it needs 20 of the budget of 100 in total within 1d, and 10 is left.",
		"changes.4.now.why", "Not approved automatically by small: the same tool was rejected earlier in this conversation.")

	status, text := backtest(t, export)
	if first, _, _ := strings.Cut(text, "\n"); status != 0 || first != "Rejected or amended by a person, and would now pass unseen: 2" || strings.Contains(text, "\x1b") {
		t.Errorf("got status %d and\n%s", status, text)
	}
	if _, saved := backtest(t, "\ufeff\r\n"+strings.ReplaceAll(export+export, "\n", "\r\n\r\n")); saved != text {
		t.Errorf("an export that was saved twice over on Windows gives\n%s", saved)
	}
	if status, text := backtest(t, export+"entryId,filedAt\n"); status != 2 || !strings.Contains(text, "-:8: not a line of a JSON Lines export") {
		t.Errorf("got status %d and %s", status, text)
	}
}

func TestAnExportHoldsAllThatTheCardShowsAndNoSensitiveValue(t *testing.T) {
	export := exportOfAWeek(t)
	first, _, _ := strings.Cut(export, "\n")
	rawapi.Parse(t, []byte(first)).Has("utterance", "Pay Acme $60", "rationale", "it is due", "summary", "55 to Acme", "card.requiresConfirmation", "false",
		"trace./total.origin", "reviewer", "filedTrace./total.place.mention", "$60", "history.0.by", "support-bot", "history.1.by", "ana", "reportedBy", "null")
	if strings.Contains(export, "sk-live") {
		t.Error("the export has the sensitive value")
	}
}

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
	"github.com/docket/docket/pkg/docket"
)

// A desk is a service on a store that commands can reach too.
type desk struct {
	*operator
	server  *testserver.Server
	filings int
}

func openDesk(t *testing.T, yaml string) *desk {
	o := &operator{t: t, url: eachstore.SQLite.URL(t)}
	store, closeStore, err := stores.Open(t.Context(), o.url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = closeStore() })
	return deskOn(t, o, store, yaml)
}

func deskOn(t *testing.T, o *operator, store docket.Store, yaml string) *desk {
	cfg, err := config.Parse("docket.yaml", []byte(yaml))
	if err != nil {
		t.Fatal(err)
	}
	return &desk{operator: o, server: testserver.Start(t, testserver.Options{Store: store, Config: cfg})}
}

func (d *desk) caller(token string) rawapi.Caller {
	return rawapi.Caller{T: d.t, URL: d.server.URL, Token: token}
}

// ask files a call for ana in a conversation of its own, and gives her decision unless that is empty.
func (d *desk) ask(tool, said, args, decision string, keys ...string) string {
	d.filings++
	d.server.Advance(time.Hour)
	path := d.caller(d.server.Agent()).Post("/v1/entries", fmt.Sprintf(`{"tool":%q,"conversationId":"c-%d","userId":"ana","utterance":%q,%s"args":%s}`,
		tool, d.filings, said, strings.Join(keys, ""), args)).Is(201).Path()
	if decision != "" {
		d.caller(d.server.Reviewer("ana")).Post(path+"/decide", decision).Is(200)
	}
	return path
}

func printed(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if status := cli.Run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr); status != 0 {
		t.Fatalf("%q exited %d: %s", args, status, &stderr)
	}
	return stdout.String()
}

func saved(t *testing.T, yaml string) string {
	path := filepath.Join(t.TempDir(), "docket.yaml")
	if err := os.WriteFile(path, []byte(yaml), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

const refundDesk = `# Our tools.
tools:
  - {name: refund, schema: {type: object, properties: {order: {type: string}, amount: {type: number}, note: {type: string}}}}
  - {name: close, schema: {type: object, properties: {account: {type: string}}}}
`

// refundHistory has ana approve small refunds that she asked for, and reject large or invented ones. She closes accounts at random.
func refundHistory(t *testing.T, from, to int) string {
	d := openDesk(t, refundDesk)
	for n := from; n < to; n++ {
		order, amount, decision := fmt.Sprint("ORD-", 1000+n*37), 5+n*7%43, rawapi.Approve
		if n%10 == 3 {
			amount, decision = 300+n, rawapi.Reject
		}
		said := fmt.Sprintf("Refund $%d on %s", amount, order)
		if n%10 == 7 {
			said, decision = "Refund something on "+order, rawapi.Reject
		}
		d.ask("refund", said, fmt.Sprintf(`{"order":%q,"amount":%d,"note":"Customer request number %d"}`, order, amount, 9000+n), decision)
		d.ask("close", fmt.Sprint("Close ACC-", 5000+n), fmt.Sprintf(`{"account":"ACC-%d"}`, 5000+n), []string{rawapi.Approve, rawapi.Reject}[n%2])
	}
	return d.run(0, "Exported", "export")
}

func TestASuggestedOrderHoldsOnAHistoryThatItHasNotSeen(t *testing.T) {
	learned, unseen, given := refundHistory(t, 0, 50), refundHistory(t, 50, 100), saved(t, refundDesk)
	suggested := printed(t, learned, "suggest", "--config", given, "-")
	for _, want := range []string{
		refundDesk, "value.amount > 0 && value.amount <= 50", `origin.amount == "person"`, "accept: [note]", "budgets: [{sum: value.amount",
		"40 that people approved", "# No safe order for close",
	} {
		if !strings.Contains(suggested, want) {
			t.Errorf("%q is not in\n%s", want, suggested)
		}
	}
	if again := printed(t, "\ufeff"+strings.ReplaceAll(learned, "\n", "\r\n"), "suggest", "--config", given, "-"); again != suggested {
		t.Errorf("the same export, saved on Windows, gives\n%s", again)
	}
	for _, respelled := range []string{strings.ReplaceAll(refundDesk, "\n", "\r"), refundDesk + "...\n", refundDesk + "--- # The end.\n"} {
		if again := printed(t, learned, "suggest", "--config", saved(t, respelled), "-"); !strings.Contains(again, "40 that people approved") {
			t.Errorf("the config %q gives\n%s", respelled, again)
		}
	}
	rawapi.Parse(t, []byte(printed(t, unseen, "backtest", "--json", "--config", saved(t, suggested), "-"))).Has("approved", "40", "nowUnseen.#", "0")
}

func TestObservedCallsGiveAConfigThatLoadsAndApprovesNothing(t *testing.T) {
	d := openDesk(t, "ttl: 10m")
	for n := range 25 {
		d.ask("send: #it", fmt.Sprintf("Send $%d with sk-live-77aa91bc22", n+10), fmt.Sprintf(`{"amount":%d,"apiKey":"sk-live-77aa91bc22"}`, n+10), "", `"observe":true,`)
	}
	suggested := printed(t, d.run(0, "Exported 25", "export"), "suggest", "-")
	cfg, err := config.Parse("docket.yaml", []byte(suggested))
	if err != nil || cfg.Tool("send: #it") == nil || len(cfg.Policies) > 0 || !strings.Contains(suggested, "sensitive: [/apiKey]") || !strings.Contains(suggested, "Too little support") {
		t.Errorf("%v:\n%s", err, suggested)
	}
}

func TestASuggestedOrderLeavesNoAmountAndNoUnseenArgumentOpen(t *testing.T) {
	const tools = `tools:
  - {name: refund, schema: {type: object, properties: {amount: {type: [number, "null"]}, tip: {type: number}, force: {type: boolean}}}}
  - {name: wire, schema: {type: object, properties: {amount: {type: string}}}}
`
	d := openDesk(t, tools)
	for n := range 25 {
		d.ask("refund", fmt.Sprint("Refund $", 10+n), fmt.Sprintf(`{"amount":%d}`, 10+n), rawapi.Approve)
		d.ask("wire", fmt.Sprintf("Wire 1,2%02d.00", n), fmt.Sprintf(`{"amount":"1,2%02d.00"}`, n), rawapi.Approve)
	}
	d.ask("refund", "Refund it", `{"amount":null}`, rawapi.Approve)
	suggested := printed(t, d.run(0, "Exported", "export"), "suggest", "--config", saved(t, tools), "-")

	gated := openDesk(t, suggested)
	for _, c := range [][4]string{
		{"refund", "Refund $20", `{"amount":20}`, "Approved"},
		{"refund", "Refund $900000", `{"amount":900000}`, "Pending"},
		{"refund", "Refund $20 and a tip of $5000", `{"amount":20,"tip":5000}`, "Pending"},
		{"refund", "Refund $20", `{"amount":20,"force":true}`, "Pending"},
		{"wire", "Wire 900,000.00", `{"amount":"900,000.00"}`, "Pending"},
	} {
		gated.caller(gated.server.Agent()).Get(gated.ask(c[0], c[1], c[2], "")).Has("reviewStatus", c[3])
	}
}

func TestSuggestCopesWithARenamedArgumentAndAStrayCredential(t *testing.T) {
	d := openDesk(t, "ttl: 1h")
	for n := range 6 {
		name, body := []string{"qty", "quantity"}[n/3], []string{"Here is the token: abc123def", "Hello"}[min(n, 1)]
		schema := fmt.Sprintf(`"schema":{"type":"object","properties":{%q:{"type":"number"},"body":{"type":"string"}},"additionalProperties":false},`, name)
		d.ask("send", fmt.Sprint("Send ", 100+n), fmt.Sprintf(`{%q:%d,"body":%q}`, name, 100+n, body), "", `"observe":true,`, schema)
	}
	suggested := printed(t, d.run(0, "Exported", "export"), "suggest", "-")
	if !strings.Contains(suggested, "value.quantity <= 150") || strings.Contains(suggested, "value.qty") || strings.Contains(suggested, "sensitive") {
		t.Errorf("got\n%s", suggested)
	}
}

func TestAnObservedCallStoresNoCredentialOfItsOwnOrOfAnEarlierCall(t *testing.T) {
	d := openDesk(t, "ttl: 1h")
	d.ask("connect", "Connect", `{"credentials":{"user":"bob","pass":"correct-horse"}}`, "", `"observe":true,`)
	d.ask("rename", "Rename", `{"password":"correct-horse-secret","correct-horse-secret":1}`, "", `"observe":true,`)
	d.ask("deploy", "Deploy", `{"dbPwd":"correct-horse-1","cardPin":"correct-horse-2","headers":{"Cookie":"correct-horse-3"},"secrets":{"A":"correct-horse-4"},
		"env":[{"name":"DB_PASSWORD","value":"correct-horse-5"},{"name":"CITY","value":"Oslo"}],"Key":"API_KEY","Value":"correct-horse-6","pin":true}`, "", `"observe":true,`)
	d.ask("close", "Sign in with battery-staple and close T-1", `{"ticket":"T-1"}`, "", `"observe":true,`,
		`"messages":[{"role":"tool","tool":"login","args":{"password":"battery-staple"},"content":"ok"}],`)
	if export := d.run(0, "Exported 4", "export"); strings.Contains(export, "correct-horse") || strings.Contains(export, "battery-staple") {
		t.Errorf("a credential is in\n%s", export)
	} else if !strings.Contains(export, "Oslo") || strings.Contains(export, `"/pin"]`) {
		t.Errorf("too much is hidden in\n%s", export)
	}
}

func TestASuggestedOrderPassesNothingThatWasAmendedTooLate(t *testing.T) {
	d := openDesk(t, refundDesk)
	for n := range 25 {
		d.ask("refund", fmt.Sprint("Refund $", 10+n), fmt.Sprintf(`{"amount":%d}`, 10+n), rawapi.Approve)
	}
	d.ask("refund", "Refund $95", `{"amount":95}`, rawapi.Approve)
	late := d.ask("refund", "Refund $90", `{"amount":90}`, "")
	d.server.Advance(time.Hour)
	d.caller(d.server.Reviewer("ana")).Post(late+"/decide", `{"decision":"approve","amendments":{"amount":9}}`).Is(409)
	export := d.run(0, "Exported", "export")
	if suggested := printed(t, export, "suggest", "--config", saved(t, refundDesk), "-"); !strings.Contains(suggested, "value.amount <= 40") {
		t.Errorf("got\n%s", suggested)
	}
	lax := saved(t, refundDesk+`policies: [{id: all, version: "1", require: StandingOrder}]`)
	rawapi.Parse(t, []byte(printed(t, export, "backtest", "--json", "--config", lax, "-"))).Has("nowUnseen.#", "1")
}

func TestABacktestTakesAnObservedToolThatTheConfigLacksAsOpen(t *testing.T) {
	d := openDesk(t, "ttl: 1h")
	d.ask("send", "Send $10", `{"amount":10}`, "", `"observe":true,`)
	report := printed(t, d.run(0, "Exported", "export"), "backtest", "--json", "--config", saved(t, "ttl: 1h"), "-")
	rawapi.Parse(t, []byte(report)).Has("refused", "0", "changes.#", "0")
}

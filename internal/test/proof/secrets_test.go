package proof

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/docket/docket/internal/cli/exportfile"
	"github.com/docket/docket/internal/test/rawapi"
	seededtest "github.com/docket/docket/internal/test/seeded"
	"github.com/docket/docket/internal/test/testserver"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/sqlstore"
)

const vaultConfig = `
trustedTools: [get_user]
records: [{tool: get_user, omit: [ssn]}]
tools:
  - {name: save, operation: update, drafts: true, sensitive: [/secret], summary: "{memo}", schema: {properties: {secret: {}, memo: {type: string}, user: {type: string}}}}
  - {name: rotate, sensitive: [/key], schema: {properties: {key: {}}}}
`

// A planted secret is a value and the ways in which people write it. Each has letters or digits that nothing else in an entry has.
type planted struct {
	value     string
	spellings []string
}

var plantable = []planted{
	{`185731`, []string{"185731", "$185,731", "185 731", "１８５７３１", "one hundred eighty-five thousand seven hundred thirty-one"}},
	{`536904399`, []string{"536904399", "536-90-4399"}},
	{`"+14155550142"`, []string{"+14155550142", "(415) 555-0142", "415.555.0142"}},
	{`"1984-03-07"`, []string{"1984-03-07", "March 7, 1984", "7 March 1984"}},
	{`"Zo\u00eb-Kj\u00e6rulff"`, []string{"Zo\u00eb-Kj\u00e6rulff", "zoe\u0308 kj\u00e6rulff", "Zo%C3%AB-Kj%C3%A6rulff"}},
	{`"tq7Lm2xV9pRw"`, []string{"tq7Lm2xV9pRw", "TQ7LM2XV9PRW", "tq7Lm2xV9qRw"}},
}

// These are secret without being an argument of the call: one of an earlier call, a member that records omits, and two by their shape.
var bystanders = []string{"earlier-Vb8Nk3", "771-40-2288", "sk-live-1111aaaa2222", "4242 4242 4242 4242"}

// witness keeps all that leaves the service.
type witness struct {
	sync.Mutex
	bytes.Buffer
}

func (w *witness) Write(p []byte) (int, error) {
	w.Lock()
	defer w.Unlock()
	return w.Buffer.Write(p)
}

func (w *witness) take() string {
	w.Lock()
	defer w.Unlock()
	defer w.Reset()
	return w.String()
}

func TestASecretIsInNoAnswerOrStoredTextAndDoesNotOutliveItsWrite(t *testing.T) {
	seen, dir := new(witness), t.TempDir()
	store := must(sqlstore.OpenSQLite(t.Context(), filepath.Join(dir, "docket.db")))
	t.Cleanup(func() { _ = store.Close() })
	server := testserver.Start(t, testserver.Options{
		Config: must(config.Parse("docket.yaml", []byte(vaultConfig))), Store: store, Log: slog.New(slog.NewTextHandler(seen, &slog.HandlerOptions{Level: slog.LevelDebug})),
	})
	as := func(token string) rawapi.Caller { return rawapi.Caller{T: t, URL: server.URL, Token: token} }
	calls := 0
	seededtest.Check(t, func(rt *rapid.T) {
		calls++
		agent, ana := as(server.Agent()), as(server.Reviewer("ana"))
		secret := rapid.SampledFrom(plantable).Draw(rt, "secret")
		text := func() string {
			return "Use " + rapid.SampledFrom(secret.spellings).Draw(rt, "spelling") + "; and " + rapid.SampledFrom(bystanders).Draw(rt, "bystander") + " for U-4471"
		}
		// A later reason can be checked only against what the entry itself knows.
		reason := func() string {
			return "See " + rapid.SampledFrom(secret.spellings).Draw(rt, "in a reason") + "; and " + bystanders[2]
		}
		note := func(replies ...rawapi.Reply) {
			for _, reply := range replies {
				fmt.Fprintln(seen, reply.Text)
			}
		}
		socket := ana.Connect()
		filed := agent.Post("/v1/entries", fmt.Sprintf(`{"tool":"save","conversationId":"c%d","userId":"ana","entityId":"E-1","observe":%t,
			"args":{"secret":%s,"memo":"hello","user":"U-4471"},"previous":{"secret":%[3]s},"rationale":%q,"metadata":{"m":%q},"concerns":[{"text":%q}],
			"messages":[{"role":"user","content":%q},{"role":"tool","tool":"rotate","args":{"key":%q},"content":"done"},
				{"role":"tool","tool":"get_user","args":{"id":"U-4471"},"content":{"id":"U-4471","ssn":%q,"remark":%q}},{"role":"user","content":%q}]}`,
			calls, calls%7 == 0, secret.value, text(), secret.spellings[0], text(), text(), bystanders[0], bystanders[1], text(), text())).Is(201)
		path := filed.Path()
		if calls%7 != 0 {
			fmt.Fprintln(seen, socket.Next().Text)
		}
		note(filed, ana.Get(path+"/card"), agent.Get("/v1/entries?conversationId=c"+strconv.Itoa(calls)))
		decision := func(kind string) string { return fmt.Sprintf(`{"decision":%q,"reason":%q}`, kind, reason()) }
		switch ending := rapid.SampledFrom([]string{"reject", "withdraw", "revoke", "report", "stale", "expire", "resubmit"}).Draw(rt, "ending"); {
		case calls%7 == 0:
		case ending == "reject":
			note(ana.Post(path+"/decide", decision("reject")).Is(200))
		case ending == "withdraw":
			note(agent.Post(path+"/withdraw", fmt.Sprintf(`{"reason":%q}`, reason())).Is(200))
		case ending == "expire" || ending == "resubmit":
			if server.Advance(time.Hour); ending == "resubmit" {
				note(agent.Post(agent.Post(path+"/resubmit", "").Is(201).Path()+"/withdraw", `{"reason":"no"}`).Is(200))
				break
			}
			server.Advance(24 * time.Hour)
			must(server.Sweep(t.Context()))
			note(as(server.Agent()).Post(path+"/resubmit", "").Is(409))
		default:
			note(ana.Post(path+"/decide", decision("approve")).Is(200), agent.Get(path))
			switch ending {
			case "revoke":
				note(ana.Post(path+"/revoke", fmt.Sprintf(`{"reason":%q}`, reason())).Is(200))
			case "report":
				agent.Post(path+"/claim", `{"claimToken":"t"}`).Is(200).Has("values.secret", strings.Trim(string(affidavit.MustParseValue(secret.value).Canonical()), `"`))
				note(agent.Post(path+"/report", fmt.Sprintf(`{"outcome":"failed","claimToken":"t","detail":{"code":%q}}`, reason())).Is(200))
			default:
				server.Advance(25 * time.Hour)
				must(server.Sweep(t.Context()))
			}
			note(as(server.Agent()).Post(path+"/claim", `{"claimToken":"t"}`))
		}

		// The store compresses its records, so they are searched both as they are read and as they lie on the disk.
		for r, err := range docket.Export(t.Context(), store, testserver.Tenant, server.Now()) {
			if must(r, err).ConversationID == "c"+strconv.Itoa(calls) {
				fmt.Fprintf(seen, "%s\n%s\n", must(r.MarshalBinary()), must(json.Marshal(exportfile.LineOf(r))))
			}
		}
		for _, name := range must(filepath.Glob(filepath.Join(dir, "*"))) {
			_, _ = seen.Write(must(os.ReadFile(name)))
		}
		everything := seen.take()
		for _, spelling := range slices.Concat(secret.spellings, bystanders) {
			if at := strings.Index(everything, spelling); at >= 0 {
				rt.Fatalf("%q is in …%s…", spelling, everything[max(at-120, 0):min(at+60, len(everything))])
			}
		}
	})
}

package web_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/docket/docket/internal/test/testenv"
	"github.com/docket/docket/internal/test/testserver"
	"github.com/docket/docket/pkg/config"
)

func TestCardsOfEachShapePassAxeAndFitAPhone(t *testing.T) {
	s := startService(t)
	p := s.signIn(newAuditedTab(t), s.Reviewer("ana"))
	for name, filing := range map[string]string{
		"invoice": plantedInvoice, "booking": booking, "table-diff": oneQuantityOfForty, "text-diff": oneSentenceChanged, "nested": nestedCall,
	} {
		s.show(p, s.file(filing))
		p.audit(name)
	}
}

const nestedCall = `{"tool": "mcp.crm.create_contacts", "userId": "ana", "channel": "mcp", "truncated": true,
	"args": {"owner": {"name": "Dana Reyes", "office": {"city": "Lisbon", "floor": -2}}, "notify": true, "الرصيد": -5,
		"contacts": [{"name": "سلمى", "emails": ["salma@example.com", "s@other.example"], "tags": {}}, {"name": "Jo", "address": {"city": "Porto"}}]},
	"messages": [{"role": "tool", "tool": "mcp.web.fetch", "args": {}, "content": "Write to s@other.example for a quote."}]}`

// realCases picks twenty cases of the shared sets, by line.
var realCases = map[string][]int{"sgd": {3, 140, 270, 400}, "tau": {0, 9, 33, 70}, "wild": {1, 40, 77, 120, 160, 190}, "hard": {60, 71, 75, 77}, "spellings": {30, 200}}

func TestRealConversationsMakeCardsThatPassAxeAndShowEveryValue(t *testing.T) {
	for set, lines := range realCases {
		t.Run(set, func(t *testing.T) {
			folder := filepath.Join(testenv.Root(), "..", "shared", "traces", set)
			cases, err := os.ReadFile(filepath.Join(folder, "cases.jsonl"))
			if err != nil {
				testenv.Skip(t, "it reads ../shared/traces")
			}
			cfg, err := config.Load(filepath.Join(folder, "docket.yaml"))
			if err != nil {
				t.Fatal(err)
			}
			s := startServiceWith(t, testserver.Options{Config: cfg})
			p := s.signIn(newAuditedTab(t), s.Reviewer("ana"))
			for _, line := range lines {
				id := s.file(filingOf(t, strings.Split(string(cases), "\n")[line]))
				s.show(p, id)
				p.audit(fmt.Sprintf("%s-%d", set, line))
				eval[chromedp.Void](p, `document.querySelectorAll('.fold:not([open]) summary, .folded .unfold').forEach(e => e.click())`)
				for pointer := range s.record(id).Trace {
					p.sees(fmt.Sprintf(`[data-pointer=%q] .origin`, pointer), "")
				}
			}
		})
	}
}

func filingOf(t *testing.T, line string) string {
	t.Helper()
	var c struct {
		Tool     string
		Messages json.RawMessage
		Calls    []struct{ Args json.RawMessage }
	}
	if err := json.Unmarshal([]byte(line), &c); err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf(`{"tool": %q, "userId": "ana", "messages": %s, "args": %s}`, c.Tool, c.Messages, c.Calls[len(c.Calls)-1].Args)
}

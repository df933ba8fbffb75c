package web_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/docket/docket/internal/test/testenv"
	"github.com/docket/docket/internal/test/testserver"
	"github.com/docket/docket/pkg/api"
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

// realCases picks cases of the shared sets, by line.
var realCases = map[string][]int{
	"sgd": {3, 140, 400}, "tau": {0, 9, 70}, "wild": {1, 40, 77, 190}, "hard": {60, 71, 75, 77}, "spellings": {30},
	"meaning/runs-retail": {0, 5}, "meaning/runs-airline": {0}, "meaning/roles-woz": {4},
}

func TestRealConversationsMakeCardsThatPassAxeAndShowEveryValue(t *testing.T) {
	for set, lines := range realCases {
		t.Run(set, func(t *testing.T) {
			s, file := startOnRealCalls(t, set)
			p := s.signIn(newAuditedTab(t), s.Reviewer("ana"))
			for _, line := range lines {
				id := file(line)
				s.show(p, id)
				p.audit(fmt.Sprintf("%s-%d", path.Base(set), line))
				eval[chromedp.Void](p, `document.querySelectorAll('.fold:not([open]) summary, .folded .unfold').forEach(e => e.click())`)
				for pointer := range s.record(id).Trace {
					p.sees(fmt.Sprintf(`[data-pointer=%q] .origin`, pointer), "")
				}
			}
		})
	}
}

func TestEveryScreenOfADaysWorkOnRealCallsPassesAxeAndFitsAPhone(t *testing.T) {
	s, file := startOnRealCalls(t, "meaning/runs-airline")
	edited, handed, taken, rejected, flagged := file(0), file(1), file(2), file(3), file(4)
	p := s.signIn(newAuditedTab(t), s.Reviewer("ana"))
	p.sees(".count", "5")

	s.show(p, edited)
	p.click("#amend")
	p.click(field("flights/0/date", ".edit"))
	p.choose(field("flights/0/date", ".control"), "2024-05-21")
	p.click(`[aria-label="Remove Flights, row 2"]`)
	p.sees(field("flights/0/date", ".origin"), "Your edit")
	p.sees(`tr[data-change="Removed"]`, "HAT039")
	p.audit("day-editing")
	p.click("#confirm")
	p.sees(".decision", "Amended and approved")
	p.audit("day-amended")

	s.show(p, handed)
	p.click("#refer")
	p.fill("#to", "Bo")
	p.fill("#reason", "I am away until Monday")
	p.audit("day-hand-over")
	p.click("#confirm")
	p.sees(".decision", "Waiting for someone else")

	p.tick(taken, rejected, flagged)
	p.click("#approve-selected")
	p.audit("day-batch-approve")
	p.click("#reject-selected")
	s.decide(s.Reviewer("ana"), taken, api.Approve, "Agreed by phone")
	p.sees("#confirm", "Reject 2 cards")
	p.fill("#reason", "The customer has called it off")
	p.audit("day-batch-reject")
	p.click("#confirm")
	p.sees("h1", "2 of 2 answers recorded")
	p.audit("day-batch-done")

	p.click("#tab-history")
	p.hasRows(5)
	p.audit("day-history")

	p.visit(s.URL + "/#token=" + s.admin())
	p.sees(".me", "root")
	p.paste("#search", "economy")
	p.until(`location.hash.includes('economy')`)
	p.click(".filters summary")
	p.audit("day-audit")
	p.click("#tab-insights")
	p.sees(".insights", "5 writes")
	p.audit("day-insights")

	p.click("#sign-out")
	p.sees("h1", "Sign in")
	p.audit("day-signed-out")
}

// startOnRealCalls starts a service with the config of a shared set, and returns a way to file the case on each line.
func startOnRealCalls(t *testing.T, set string) (s *service, file func(line int) string) {
	t.Helper()
	folder := filepath.Join(testenv.Root(), "..", "shared", "traces", set)
	cases, err := os.ReadFile(filepath.Join(folder, "cases.jsonl"))
	if err != nil {
		testenv.Skip(t, "it reads ../shared/traces")
	}
	cfg, err := config.Load(filepath.Join(folder, "docket.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	s = startServiceWith(t, testserver.Options{Config: cfg})
	return s, func(line int) string { return s.file(filingOf(t, strings.Split(string(cases), "\n")[line])) }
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

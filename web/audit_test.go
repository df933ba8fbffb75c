package web_test

import (
	"bytes"
	"encoding/csv"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

func (s *service) openAudit() *tab {
	s.t.Helper()
	p := newTab(s.t)
	p.visit(s.URL + "/#token=" + s.admin())
	p.sees(`[data-list="audit"] .row`, "")
	return p
}

func TestAnAdminSearchesTheAuditAndReadsAnEntrysWholeStory(t *testing.T) {
	s := startService(t)
	handed := s.file(forAna)
	s.Advance(time.Second)
	other := s.file(accountClosure)
	if _, err := s.client(s.Reviewer("ana")).Refer(t.Context(), handed, api.ReferRequest{ReviewerUserID: "bo", Reason: "Away"}); err != nil {
		t.Fatal(err)
	}
	s.decide(s.Reviewer("bo"), handed, docket.Approve, "Fine")
	s.carryOut(handed, docket.Failed)
	p := s.openAudit()

	p.lists(other, handed)
	p.click(".filters summary")
	p.choose(`[name="decidedBy"]`, "bo")
	p.lists(handed)
	p.click(row(handed))
	p.sees(".story", "")
	equal(t, "the story", p.texts(".story p"), []string{
		"support-bot proposed it, and it went to ana", "ana handed it over to bo", "Away", "bo approved it", "Fine",
		"support-bot began the write", "support-bot reported that the write failed", "from-the-bank",
	})
	equal(t, "its times", p.count(".story time"), 5)
	p.choose(`[name="tool"]`, "close_*")
	p.sees(".list-note", "Nothing was found.")
}

func TestTheAuditsSpreadsheetHasEveryPageAndKeepsTextAsText(t *testing.T) {
	s := startService(t)
	reasons := map[string]string{
		`=HYPERLINK("http://other.example")`: "'", "+1": "'", "-2+3": "'", "@SUM(A1)": "'", "\t=1": "'", "＝1+1": "'",
		"00123456789012345678": "'", "1-2": "'", "Mar 4": "'", "TRUE": "'", "Zoë said \"no\", twice\n=1+1": "",
	}
	want := map[string]string{}
	for reason, prefix := range reasons {
		id := s.file(forAna)
		s.decide(s.Reviewer("ana"), id, docket.Reject, reason)
		want[api.ReviewURL(s.URL, id)] = prefix + reason
	}
	s.fileMany(110)
	p, folder := s.openAudit(), t.TempDir()
	command(p, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
	p.click("#download")

	var file []byte
	for deadline := time.Now().Add(patience); file == nil && time.Now().Before(deadline); time.Sleep(25 * time.Millisecond) {
		if content, err := os.ReadFile(filepath.Join(folder, "docket-audit.csv")); err == nil && len(content) > 0 {
			file = content
		}
	}
	file, marked := bytes.CutPrefix(file, []byte("\ufeff"))
	rows, err := csv.NewReader(bytes.NewReader(file)).ReadAll()
	if err != nil || !marked || len(rows) != 1+len(reasons)+110 {
		t.Fatalf("got %d rows, with a byte-order mark %v: %v", len(rows), marked, err)
	}
	column := map[string]int{}
	for i, name := range rows[0] {
		column[name] = i
	}
	got := map[string]string{}
	for _, row := range rows[1:] {
		if _, err := time.Parse(time.DateTime, row[column["Filed (UTC)"]]); err != nil {
			t.Error(err)
		}
		if row[column["Status"]] == "Rejected" && strings.Contains(row[column["Story"]], "ana rejected it") {
			got[row[column["Link"]]] = row[column["Reason"]]
		}
	}
	equal(t, "reasons", got, want)
}

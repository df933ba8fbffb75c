package web_test

import (
	"bytes"
	"encoding/csv"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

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
	s.handOver(s.Reviewer("ana"), handed, "bo")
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
		"00123456789012345678": "'", "1-2": "'", "Mar 4": "'", "Mar 4, 2027 9:30 AM": "'", "TRUE": "'", "Zoë said \"no\", twice\n=1+1": "",
	}
	want := map[string]string{}
	for reason, prefix := range reasons {
		id := s.file(forAna)
		s.decide(s.Reviewer("ana"), id, docket.Reject, reason)
		want[api.ReviewURL(s.URL, id)] = prefix + reason
	}
	s.fileMany(110)
	rows := s.openAudit().download("docket-audit.csv")

	equal(t, "rows", len(rows), len(reasons)+110)
	got := map[string]string{}
	for _, row := range rows {
		if _, err := time.Parse(time.DateTime, row["Filed (UTC)"]); err != nil {
			t.Error(err)
		}
		if row["Status"] == "Rejected" && strings.Contains(row["Story"], "ana rejected it") {
			got[row["Link"]] = row["Reason"]
		}
	}
	equal(t, "reasons", got, want)
}

func TestTheSpreadsheetNamesWhoSettledAnEntryApartFromThoseWhoVoted(t *testing.T) {
	s := startService(t)
	rejected, approved, withdrawn, waiting := s.file(forTwoOfThree), s.file(forTwoOfThree), s.file(forTwoOfThree), s.file(forTwoOfThree)
	handed, expired, unseen := s.file(forAna), s.file(forAna), s.file(refund(40))
	for _, id := range []string{rejected, approved, withdrawn, waiting} {
		s.decide(s.Reviewer("bo"), id, api.Approve, "")
	}
	s.decide(s.Reviewer("cy"), rejected, api.Reject, "")
	s.decide(s.Reviewer("di"), approved, api.Approve, "")
	if _, err := s.client(s.Reviewer("ana")).Withdraw(t.Context(), withdrawn, "Wrong order"); err != nil {
		t.Fatal(err)
	}
	s.handOver(s.Reviewer("ana"), handed, "bo")
	s.decide(s.Reviewer("bo"), handed, api.Approve, "")
	s.Advance(time.Hour)
	s.sweep()

	got := map[string][2]string{}
	for _, row := range s.openAudit().download("docket-audit.csv") {
		got[path.Base(row["Link"])] = [2]string{row["Decided by"], row["Votes"]}
	}
	equal(t, "who decided, and the votes", got, map[string][2]string{
		rejected: {"cy", "bo: Approved, cy: Rejected"}, approved: {"di", "bo: Approved, di: Approved"}, withdrawn: {"ana", "bo: Approved"},
		waiting: {"", "bo: Approved"}, handed: {"bo", ""}, expired: {}, unseen: {"A standing order", ""},
	})
}

// download saves the open list, and returns its rows by the names of their columns.
func (p *tab) download(name string) (rows []map[string]string) {
	p.t.Helper()
	folder := p.t.TempDir()
	command(p, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
		Behavior: "allow", DownloadPath: folder, BrowserContextID: chromedp.FromContext(p.ctx).BrowserContextID,
	})
	p.click("#download")

	var file []byte
	for deadline := time.Now().Add(patience); len(file) == 0 && time.Now().Before(deadline); time.Sleep(25 * time.Millisecond) {
		file, _ = os.ReadFile(filepath.Join(folder, name)) // It is missing until the browser has written it all.
	}
	file, marked := bytes.CutPrefix(file, []byte("\ufeff"))
	lines, err := csv.NewReader(bytes.NewReader(file)).ReadAll()
	if err != nil || !marked {
		p.t.Fatalf("got %d lines, with a byte-order mark %v: %v", len(lines), marked, err)
	}
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, column := range lines[0] {
			row[column] = line[i]
		}
		rows = append(rows, row)
	}
	return rows
}

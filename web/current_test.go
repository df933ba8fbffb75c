package web_test

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/docket/docket/pkg/api"
)

// hurry makes a minute pass on the page's clock whenever it is read, so that each of its polls is due at its next tick.
// Countdowns are wrong from then on.
func (p *tab) hurry() {
	p.t.Helper()
	eval[chromedp.Void](p, `{ const now = performance.now.bind(performance); let ahead = 0; performance.now = () => now() + (ahead += 60e3) }`)
}

func (p *tab) hasRows(n int) {
	p.t.Helper()
	p.until(`document.querySelectorAll('.row').length === %d`, n)
}

func TestAnOpenAuditTakesInEveryArrivalAndChange(t *testing.T) {
	s := startService(t)
	decided := s.file(forFinance)
	p := s.openAudit()
	p.sees(row(decided), "Waiting")

	s.fileMany(260)
	s.decide(s.Reviewer("bo", "finance"), decided, api.Approve, "")
	p.hurry()
	p.sees(row(decided), "Approved by bo")
	p.hasRows(261)
	p.sees("#count", "261 found")
	p.lacks("#reread")
}

func TestAnEntryLeavesAnOpenListWhoseFilterItNoLongerFits(t *testing.T) {
	s := startService(t)
	s.fileMany(60)
	s.Advance(time.Second)
	decided := s.file(forFinance)
	p := s.openAudit()
	p.visit(s.URL + "/#/audit?status=pending")
	p.sees("#count", "61 found")

	s.decide(s.Reviewer("bo", "finance"), decided, api.Approve, "")
	p.hurry()
	p.sees("#count", "60 found")
	p.lacks(row(decided))
	p.click("#more")
	p.hasRows(60)
}

func TestAListThatIsTooLongToCheckSaysThatItMayBeStale(t *testing.T) {
	s := startLedger(t, memory, 2500)
	p := s.openAudit()
	p.fill("#search", rareWord)
	p.sees("#count", "3 found")

	p.hurry()
	p.sees(".progress", "may be out of date")
	s.file(payment(rareWord, "5"))
	p.click("#reread")
	p.sees("#count", "4 found")
}

func TestTheErrorsOfAnOutageGoWhenItEnds(t *testing.T) {
	s := startService(t)
	settled := s.file(forAna)
	s.decide(s.Reviewer("ana"), settled, api.Reject, "")
	p, id := s.openCard(forAna)

	reconnect := s.cutOff(p)
	p.click("#approve")
	p.sees(".failure", "Docket did not answer, so this may not have been recorded")
	reconnect()
	p.sees(".failure", "Docket is back, and has no record of your answer")
	p.click("#approve")
	p.sees(".decision", "Approved by you")
	p.lacks(".failure")

	reconnect = s.cutOff(p)
	p.click("#tab-history")
	p.sees(".failure", "The list could not be read: Docket did not answer")
	p.click("#download")
	p.sees(".failure", "Nothing was saved")
	reconnect()
	p.lists(id, settled)
	p.until(`!document.querySelector('.failure')`)
}

func TestAnAdminsScreensRecoverFromAnOutageWithNoSocket(t *testing.T) {
	s := startService(t)
	s.file(forAna)
	p := s.openAudit()
	p.hurry()

	restore := p.failRequests()
	p.sees(".failure", "The list could not be read")
	restore()
	p.until(`!document.querySelector('.failure')`)

	restore = p.failRequests()
	p.click("#tab-insights")
	p.sees(".failure", "The counts could not be read: Docket did not answer")
	restore()
	p.sees(".insights", "1 write")
	p.lacks(".failure")
}

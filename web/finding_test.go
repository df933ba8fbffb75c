package web_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/docket/docket/pkg/docket"
)

func payment(vendor, total string) string {
	return fmt.Sprintf(`{"tool": "pay_invoice", "userId": "ana", "args": {"vendor": %q, "total": %s}}`, vendor, total)
}

func TestTheServiceSearchesEverythingAndTheAddressKeepsTheFilters(t *testing.T) {
	s := startService(t)
	abb := s.file(payment("ABB", "5"))
	s.Advance(time.Second)
	muller := s.file(payment("Müller, formerly ABB", "1007.50"))
	s.Advance(time.Second)
	s.fileMany(120)
	p := s.openAudit()

	for _, words := range []string{"muller", "1007.50"} {
		p.fill("#search", words)
		p.until(`location.hash.includes(%q)`, words)
		p.lists(muller)
		p.sees("#count", "1 found")
	}
	p.fill("#search", "Pay invoice")
	p.lists(muller, abb)

	p.click(".filters summary")
	p.choose(`[name="field"]`, "/vendor")
	p.choose(`[name="equals"]`, "abb")
	p.lists(abb)
	run(p, chromedp.Reload())
	p.holds("#search", "Pay invoice")
	p.lists(abb)
}

func TestEachFigureOfInsightsLeadsToItsEntries(t *testing.T) {
	s := startService(t)
	s.file(refund(40))
	slow, rejected := s.file(forAna), s.file(refund(410))
	s.decide(s.Reviewer("ana"), rejected, docket.Reject, "No")
	s.Advance(2 * time.Minute)
	s.decide(s.Reviewer("ana"), slow, docket.Approve, "")
	p := newAuditedTab(t)
	p.visit(s.URL + "/#token=" + s.admin())
	p.sees(".row", "")

	p.visit(s.URL + "/#/insights")
	p.sees(".insights", "3 writes")
	p.audit("insights")
	p.click(`.by-tool a[data-outcome="rejected"]`)
	p.lists(rejected)
	p.visit(s.URL + "/#/insights")
	p.click(`.by-time a[href*="took=60-"]`)
	p.lists(slow)
}

func TestADayIsTypedIntoAFilterToItsEnd(t *testing.T) {
	s := startService(t)
	s.file(forAna)
	p := s.openAudit()
	p.click(".filters summary")
	p.focus(`[name="to"]`)
	p.press("03042")
	p.until(`location.hash.includes('to=0002-03-04') && document.querySelector('.filters summary').textContent === 'Filters (1)'`)
	p.press("031")
	p.until(`location.hash.includes('to=2031-03-04')`)
}

func TestEveryFilterOfTheAddressIsShownAndNoOther(t *testing.T) {
	s := startService(t)
	s.file(forAna)
	p := s.openAudit()
	p.click(".filters summary")
	p.choose(`[name="status"]`, "pending")
	p.paste("#search", "nobody ")
	p.sees(".list-note", "Nothing was found.")
	eval[chromedp.Void](p, `history.back()`)
	p.hasRows(1)
	p.holds("#search", "")

	// Insights links to times, and a hand-written address may have a value that no menu offers.
	for name, value := range map[string]string{"from": "2020-01-01T08:00:00Z", "status": "pending,approved"} {
		p.visit(s.URL + "/#/audit?" + name + "=" + value)
		p.holds(`[name="`+name+`"]`, value)
	}
}

func TestAFilterOfTheAddressThatHasNoControlIsNotApplied(t *testing.T) {
	s := startService(t)
	id := s.file(forAna)
	s.decide(s.Reviewer("ana"), id, docket.Reject, "")
	p := s.open(s.Reviewer("ana"))
	p.visit(s.URL + "/#/history?outcome=approved&took=900-&status=rejected")
	p.sees(".filters summary", "Filters (1)")
	p.counts("1 found")
	p.lists(id)
}

func TestInsightsShowTheirPeriodAndADaysFigureLeadsOnlyToWhatItCounted(t *testing.T) {
	s := startService(t)
	s.Advance(s.Now().Truncate(24 * time.Hour).Add(30 * time.Hour).Sub(s.Now()))
	s.file(refund(40))
	s.Advance(time.Hour)
	from, counted := s.Now().UTC().Format(time.RFC3339), s.file(refund(41))
	s.Advance(time.Hour)
	to := s.Now().UTC().Format(time.RFC3339)
	s.Advance(time.Hour)
	s.file(refund(42))
	p := s.openAudit()

	p.visit(s.URL + "/#/insights?from=" + from + "&to=" + to)
	p.sees(".insights", "1 write")
	equal(t, "the start that is shown", eval[string](p, `document.querySelector('[name="from"]').value`), from)
	p.click(".by-day a")
	p.counts("1 found")
	p.lists(counted)
}

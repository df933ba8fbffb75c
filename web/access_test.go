package web_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/docket/docket/internal/test/testenv"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

var screenshots = flag.String("screenshots", "", "a `folder` in which to save pictures of the page")

func (p *tab) photograph(name string) {
	p.t.Helper()
	if *screenshots == "" {
		return
	}
	if err := os.WriteFile(filepath.Join(*screenshots, name+".png"), run(p, chromedp.CaptureScreenshot()), 0o644); err != nil {
		p.t.Fatal(err)
	}
}

// photographWhole takes a taller picture, if the pane does not fit the screen.
func (p *tab) photographWhole(name string, width, height int64) {
	p.t.Helper()
	if hidden := eval[int64](p, `{ const pane = document.querySelector('.pane'); pane ? pane.scrollHeight - pane.clientHeight : 0 }`); hidden > 0 {
		p.resize(width, height+hidden, 1)
		p.photograph(name)
		p.resize(width, height, 1)
	}
}

func newAuditedTab(t *testing.T) *tab {
	t.Helper()
	axe, err := os.ReadFile(testenv.Tool(t, "web/node_modules/axe-core/axe.min.js"))
	if err != nil {
		t.Fatal(err)
	}
	p := newTab(t)
	p.beforeEachLoad(string(axe))
	return p
}

// audit checks the screen as it stands, wide and narrow, light and dark.
func (p *tab) audit(name string) {
	p.t.Helper()
	for _, look := range []struct {
		device, scheme string
		width, height  int64
	}{{"phone", "dark", 375, 740}, {"phone", "light", 375, 740}, {"desktop", "dark", 1280, 860}, {"desktop", "light", 1280, 860}} {
		// Contrast depends on the scheme and the rest on the width, so two looks cover both.
		if *screenshots == "" && (look.device == "phone") != (look.scheme == "dark") {
			continue
		}
		p.resize(look.width, look.height, 1)
		p.preferScheme(look.scheme)
		screen := fmt.Sprintf("%s-%s-%s", name, look.device, look.scheme)
		p.photograph(screen)
		if *screenshots != "" && look.scheme == "light" {
			p.photographWhole(screen+"-whole", look.width, look.height)
		}
		for _, violation := range eval[[]string](p, `axe.run({resultTypes: ['violations']}).then(r => r.violations
			.flatMap(v => v.nodes.map(n => v.id + ': ' + n.target + ': ' + n.failureSummary)))`) {
			p.t.Errorf("%s: %s", screen, violation)
		}
		if eval[bool](p, `[...document.querySelectorAll('html, .pane, .list-body')].some(e => e.scrollWidth > e.clientWidth)`) {
			p.t.Errorf("%s scrolls sideways", screen)
		}
	}
}

func TestEveryScreenPassesAxeAndFitsAPhone(t *testing.T) {
	s := startService(t)
	p := newAuditedTab(t)
	p.visit(s.URL)
	p.sees("h1", "Sign in")
	p.audit("sign-in")

	s.signIn(p, s.Reviewer("ana"))
	p.sees("h1", "All clear")
	p.audit("empty")

	update, kinds, closure, hostile := s.file(customerUpdate), s.file(everyKind), s.file(accountClosure), s.file(hostileUpdate)
	s.show(p, update)
	p.audit("update")
	p.click(".affidavit summary")
	p.sees(".chain", "billing")
	p.audit("affidavit")

	s.show(p, kinds)
	p.click("#amend")
	p.fill(field("email", ".control"), "b@example.com")
	p.fill(field("creditLimit", "input"), "10.999")
	p.audit("amend")

	p.fill(field("creditLimit", "input"), "1000")
	p.click("#confirm")
	p.sees(".decision", "Amended and approved")
	reconnect := s.cutOff(p)
	p.audit("amended-offline")
	reconnect()

	s.show(p, closure)
	p.click("#reject")
	p.fill("#reason", "It has invoices")
	p.audit("reject")
	p.click("#confirm")
	p.sees(".decision", "Rejected by you")

	s.show(p, hostile)
	p.audit("hostile")

	quorum := s.file(amountLeftOut)
	s.decide(s.Reviewer("cy"), quorum, docket.Approve, "Checked with the carrier")
	s.show(p, quorum)
	p.audit("quorum")

	s.show(p, update)
	p.lateClick(s, "#approve", time.Hour)
	p.sees(".failure", "expired")
	p.audit("late")

	p.click("#tab-history")
	p.sees(row(closure), "Rejected")
	p.click(".filters summary")
	p.audit("history")

	s.file(plantedInvoice)
	s.file(forAna)
	s.file(tip(5000))
	p.click("#tab-inbox")
	p.sees(".count", "2")
	p.click("#select-all")
	p.click("#approve-selected")
	p.audit("several")

	p.usePhone()
	p.click(".back")
	p.audit("inbox")

	p.visit(s.URL + "/#token=" + s.admin())
	p.click(`[data-list="audit"] .row`)
	p.click("#refer")
	p.audit("audit")
}

func TestACardIsDecidedByKeyboardAlone(t *testing.T) {
	s := startService(t)
	first := s.file(forAna)
	s.Advance(time.Second)
	second := s.file(forAna)
	p := s.open(s.Reviewer("ana"))
	tabTo := func(selector string) {
		t.Helper()
		p.sees(selector, "")
		for range 30 {
			if p.press(kb.Tab); p.count(selector+":focus-visible") > 0 {
				return
			}
		}
		t.Fatalf("Tab never reaches %s", selector)
	}

	tabTo(row(first))
	p.press(kb.ArrowDown + kb.Enter)
	p.sees(`.card[data-id="`+second+`"] h1:focus`, "Issue refund")
	tabTo("#reject")
	p.press(kb.Enter)
	p.sees("#reason:focus", "")
	p.press("Twice")
	tabTo(`#confirm[aria-disabled="false"]`)
	p.press(kb.Enter)
	p.sees(".decision-state:focus", "Rejected by you")
	tabTo("#next")
	p.press(kb.Enter)
	p.sees(`.card[data-id="`+first+`"] h1:focus`, "Issue refund")

	equal(t, "the reason", *s.record(second).Steps[0].Comment, "Twice")
	equal(t, "the other card", s.record(first).ReviewStatus, api.ReviewPending)
}

func TestAPhoneShowsTheListOrTheCard(t *testing.T) {
	s := startService(t)
	id := s.file(forAna)
	p := newTab(t)
	p.resize(375, 740, 1)
	s.signIn(p, s.Reviewer("ana"))

	p.click(row(id))
	p.click("#approve")
	p.sees(".decision", "Approved by you")
	p.until(`!document.querySelector('.list').checkVisibility()`)
	p.click(".back")
	p.sees(".tab", "Inbox")
	p.lacks(".card", ".count")
}

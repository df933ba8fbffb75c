package web_test

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

func (p *tab) lists(ids ...string) {
	p.t.Helper()
	p.until(`[...document.querySelectorAll('.row')].map(e => e.dataset.id).join(' ') === %q`, strings.Join(ids, " "))
}

func (p *tab) failRequests() (restore func()) {
	p.t.Helper()
	eval[chromedp.Void](p, `{ window.online = fetch; window.fetch = () => Promise.reject(new TypeError('offline')) }`)
	return func() { eval[chromedp.Void](p, `{ window.fetch = online }`) }
}

// cutOff drops the page's socket, and fails its requests until reconnect.
func (s *service) cutOff(p *tab) (reconnect func()) {
	s.t.Helper()
	restore := p.failRequests()
	s.DropSockets()
	p.sees(".connection", "Offline")
	return func() {
		s.t.Helper()
		restore()
		p.sees(".connection", "Live")
	}
}

func TestCardsArriveMostUrgentFirstAndNeverReplaceTheOpenOne(t *testing.T) {
	s := startService(t)
	p := s.open(s.Reviewer("ana", "finance"))
	p.sees("h1", "All clear")

	later := s.file(bosReferral)
	p.sees(field("amount", ".value"), "2400")
	sooner := s.file(forAna)

	p.lists(sooner, later)
	p.sees(field("amount", ".value"), "2400")
	p.sees("#announcer", "1 new, 2 waiting")
	equal(t, "the title", eval[string](p, `document.title`), "(2) Docket")
}

func TestNoRowMovesUnderThePointer(t *testing.T) {
	s := startService(t)
	token := s.Reviewer("ana", "finance")
	first := s.file(bosReferral)
	s.Advance(time.Second)
	second := s.file(bosReferral)
	p := s.open(token)
	p.hover(row(second))
	before := p.find(row(second))

	s.decide(s.Reviewer("cy", "finance"), first, docket.Approve, "")
	urgent := s.file(forAna)
	p.sees(row(first), "Approved by cy")
	p.lists(first, second, urgent)
	p.sees("#sort", "")
	equal(t, "the row's place", p.find(row(second)), before)

	p.hover("#card-title")
	p.lists(urgent, first, second)
}

func TestOnATouchScreenRowsMoveOnlyWhenAsked(t *testing.T) {
	s := startService(t)
	later := s.file(bosReferral)
	p := newTab(t)
	p.usePhone()
	s.signIn(p, s.Reviewer("ana", "finance"))
	p.lists(later)

	sooner := s.file(forAna)
	p.lists(later, sooner)
	p.click("#sort")
	p.lists(sooner, later)
}

func TestADroppedSocketCatchesUpAndKeepsAHalfTypedEdit(t *testing.T) {
	s := startService(t)
	editing, settled := s.file(forAna), s.file(bosReferral)
	p := s.open(s.Reviewer("ana", "finance"))
	s.show(p, editing)
	p.click("#amend")
	p.fill(field("amount", "input"), "35")

	reconnect := s.cutOff(p)
	missed := s.file(forAna)
	s.decide(s.Reviewer("cy", "finance"), settled, docket.Reject, "")
	p.click("#confirm")
	p.sees(".failure", "safe to try again")
	p.hover(row(settled)) // Or the row would soon leave the list.
	reconnect()

	p.sees(row(missed), "Issue refund")
	p.sees(row(settled), "Rejected by cy")
	p.holds(field("amount", "input"), "35")

	run(p, chromedp.Reload())
	p.holds(field("amount", "input"), "35")
}

func TestTheInboxWorksWhereSocketsAreBlocked(t *testing.T) {
	s := startService(t)
	s.file(forAna)
	p := newTab(t)
	p.beforeEachLoad(`window.WebSocket = class extends WebSocket { constructor(url) { super(url.split('?')[0]) } }`)
	p.visit(s.URL + "/#token=" + s.Reviewer("ana"))

	p.sees(".connection", "Offline")
	p.click("#approve")
	p.sees(".decision", "Approved by you")
}

func TestALinkToSomeoneElsesCardShowsNothing(t *testing.T) {
	s := startService(t)
	id := s.file(forAna)
	p := s.open(s.Reviewer("bo"))
	p.visit(api.ReviewURL(s.URL, id))
	p.sees("h1", "No such card")
}

func (s *service) fileMany(n int) {
	s.t.Helper()
	for range n {
		s.file(forFinance)
	}
}

func TestAThousandCardsAreAllKnownAndFewAreDrawn(t *testing.T) {
	s := startService(t)
	s.fileMany(999)
	s.Advance(time.Second)
	last := s.file(forFinance)
	p := s.open(s.Reviewer("bo", "finance"))
	p.sees(".count", "1000")

	equal(t, "rows", p.count(".row"), 50)
	if elements := p.count("*"); elements > 1500 {
		t.Errorf("the page has %d elements", elements)
	}
	p.click("#more")
	p.until(`document.querySelectorAll('.row').length === 100 && document.activeElement === document.querySelectorAll('.row')[50]`)
	p.focus(".rows li:last-child .row")
	p.press(kb.ArrowDown)
	p.until(`document.activeElement === document.querySelectorAll('.row')[100]`)

	// An inbox that has not changed costs a sync no request, and one that has costs only that card.
	inboxReads := func() []string {
		return eval[[]string](p, `performance.getEntriesByType('resource').map(r => r.name).filter(name => name.includes('/v1/inbox'))`)
	}
	eval[chromedp.Void](p, `(async () => {
		performance.clearResourceTimings();
		const send = WebSocket.prototype.send;
		await new Promise(synced => {
			WebSocket.prototype.send = function (frame) { this.addEventListener('message', synced); send.call(this, frame) };
			document.dispatchEvent(new Event('visibilitychange'));
		});
		await new Promise(later => setTimeout(later, 300));
	})()`)
	equal(t, "reads of an unchanged inbox", inboxReads(), []string{})

	// This one is past what a sync can list as known.
	reconnect := s.cutOff(p)
	s.decide(s.Reviewer("cy", "finance"), last, docket.Approve, "")
	reconnect()
	p.sees(".count", "999")
	if reads := strings.Join(inboxReads(), " "); strings.Contains(reads, "view=cards") {
		t.Errorf("cards that had not changed were read again: %s", reads)
	}
}

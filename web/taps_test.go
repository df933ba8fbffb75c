package web_test

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// tapThenHit presses a control, and then taps the button that takes its place several times, half a second apart.
// The page's own timers keep the time, so a busy machine cannot stretch the gaps.
func (p *tab) tapThenHit(first, second string, times int) {
	p.t.Helper()
	p.sees(first+`:not([aria-disabled="true"])`, "")
	eval[chromedp.Void](p, `(async () => {
		const pause = ms => new Promise(over => setTimeout(over, ms));
		document.querySelector(%q).click();
		while (!document.querySelector(%q)) await pause(0);
		for (let i = 0; i < %d; i++) {
			await pause(500);
			document.querySelector(%[2]q).dispatchEvent(new MouseEvent('click', {bubbles: true, detail: 1}));
		}
	})()`, first, second, times)
}

func TestNoRepeatedTapDecidesACard(t *testing.T) {
	s := startService(t)
	first := s.file(forAna)
	s.Advance(time.Second)
	second := s.file(forAna)
	p := newTab(t)
	p.usePhone()
	s.signIn(p, s.Reviewer("ana"))

	p.tapThenHit(row(first), "#approve", 4)
	p.tapThenHit("#amend", "#confirm", 1)
	p.tapThenHit("#cancel", "#approve", 1)
	p.tapThenHit("#reject", "#confirm", 1)
	p.sees(`#confirm[aria-disabled="false"]`, "")
	equal(t, "the first card", s.record(first).ReviewStatus, api.ReviewPending)

	p.click("#confirm")
	p.tapThenHit("#next", "#approve", 1)
	p.sees(`#approve[aria-disabled="false"]`, "")
	equal(t, "the next card", s.record(second).ReviewStatus, api.ReviewPending)
}

func TestNextCardGoesOnAndSaysWhenItGoesBack(t *testing.T) {
	s := startService(t)
	var ids []string
	for range 3 {
		ids = append(ids, s.file(forAna))
		s.Advance(time.Second)
	}
	p := s.open(s.Reviewer("ana"))
	p.click(row(ids[1]))
	p.sees(`.card[data-id="`+ids[1]+`"]`, "")
	p.click("#approve")
	p.click("#next")
	p.sees(`.card[data-id="`+ids[2]+`"]`, "")
	p.click("#approve")
	p.sees("#next", "Back to one you passed over")
}

func TestOnAPhoneSettledRowsNeverHideWaitingOnes(t *testing.T) {
	s := startService(t)
	var settled []string
	for range 52 {
		settled = append(settled, s.file(forFinance))
	}
	s.Advance(time.Second)
	waiting := s.file(forFinance)
	p := newTab(t)
	p.usePhone()
	s.signIn(p, s.Reviewer("bo", "finance"))
	p.sees(".count", "53")

	for _, id := range settled {
		s.decide(s.Reviewer("cy", "finance"), id, docket.Reject, "")
	}
	p.until(`document.querySelector('.count').textContent === '1' && document.querySelector(%q)?.getBoundingClientRect().bottom < innerHeight`, row(waiting))
}

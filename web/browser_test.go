package web_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/docket/docket/internal/test/testenv"
)

// patience is how long a test waits for anything, on however busy a machine.
const patience = time.Minute

// One browser serves every test.
var browser struct {
	once  sync.Once
	ctx   context.Context
	close func()
	err   error
}

// firstTabs holds the context of each running test's first tab.
var firstTabs sync.Map

func TestMain(m *testing.M) {
	m.Run()
	if browser.close != nil {
		browser.close()
	}
}

func startBrowser(t testing.TB) context.Context {
	t.Helper()
	path := testenv.Tool(t, "chromium/chromium")
	browser.once.Do(func() {
		flags := append(chromedp.DefaultExecAllocatorOptions[:],
			chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.StartTimeout(patience),
			chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
			chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
			chromedp.Flag("lang", "en-US"))
		if os.Geteuid() == 0 {
			flags = append(flags, chromedp.NoSandbox)
		}
		allocator, free := chromedp.NewExecAllocator(context.Background(), flags...)
		ctx, cancel := chromedp.NewContext(allocator)
		browser.ctx, browser.close = ctx, func() { cancel(); free() }
		browser.err = chromedp.Do(ctx)
	})
	if browser.err != nil {
		t.Fatalf("starting Chromium: %v", browser.err)
	}
	return browser.ctx
}

// openTab gives each test a profile of its own, which its later tabs share.
// Cookies ignore ports, so in one profile the tests would overwrite each other's.
func openTab(t testing.TB) (context.Context, context.CancelFunc) {
	t.Helper()
	if first, ok := firstTabs.Load(t); ok {
		return chromedp.NewContext(first.(context.Context))
	}
	ctx, cancel := chromedp.NewContext(startBrowser(t), chromedp.WithNewBrowserContext())
	firstTabs.Store(t, ctx)
	return ctx, func() { firstTabs.Delete(t); cancel() }
}

// A tab is used as a person would use it, by mouse and keys. Its test fails if
// the page throws or breaks its content security policy.
type tab struct {
	t   testing.TB
	ctx context.Context
}

func newTab(t testing.TB) *tab {
	t.Helper()
	ctx, cancel := openTab(t)
	p := &tab{t, ctx}
	console := chromedp.Console(ctx)
	var watching sync.WaitGroup
	watching.Go(func() {
		for message, err := range console {
			if err == nil && (message.IsException() || message.Source == "security") {
				t.Errorf("in the browser: %v", message)
			}
		}
	})
	t.Cleanup(func() { cancel(); watching.Wait() })
	p.resize(1280, 860, 1)
	// Tests run side by side, and each tab must act as the one in front.
	command(p, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	return p
}

func run[T any](p *tab, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatal(err)
	}
	return result
}

func command[P, R any](p *tab, cmd cdp.Command[P, R], params P) {
	p.t.Helper()
	if _, err := chromedp.Call(p.ctx, cmd, params); err != nil {
		p.t.Fatal(err)
	}
}

func eval[T any](p *tab, format string, args ...any) T {
	p.t.Helper()
	return run(p, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
}

func (p *tab) visit(url string) {
	p.t.Helper()
	eval[chromedp.Void](p, `location.assign(%q)`, url)
}

func (p *tab) resize(width, height int64, scale float64) {
	p.t.Helper()
	run(p, chromedp.EmulateViewport(width, height, chromedp.EmulateScale(scale)))
}

func (p *tab) usePhone() {
	p.t.Helper()
	run(p, chromedp.EmulateViewport(375, 740, chromedp.EmulateMobile, chromedp.EmulateTouch))
}

func (p *tab) preferScheme(scheme string) {
	p.t.Helper()
	command(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
}

// beforeEachLoad runs a script ahead of the page's own.
func (p *tab) beforeEachLoad(script string) {
	p.t.Helper()
	command(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

// until waits for a condition, across any navigation.
func (p *tab) until(format string, args ...any) {
	p.t.Helper()
	condition := fmt.Sprintf(format, args...)
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	for ctx.Err() == nil {
		if met, _ := chromedp.Run(ctx, chromedp.Evaluate[bool]("!!("+condition+")")); met {
			return
		}
		time.Sleep(25 * time.Millisecond)
	}
	p.t.Fatalf("never true: %s\nThe page says:\n%.3000s", condition, eval[string](p, `document.body.innerText`))
}

func (p *tab) sees(selector, text string) {
	p.t.Helper()
	p.until(`[...document.querySelectorAll(%q)].some(e => e.checkVisibility() && e.textContent.includes(%q))`, selector, text)
}

// seesWithoutScrolling fails unless an element is whole between the top bar and the decision bar.
func (p *tab) seesWithoutScrolling(selector string) {
	p.t.Helper()
	p.sees(selector, "")
	if !eval[bool](p, `{
		const box = s => document.querySelector(s).getBoundingClientRect();
		box(%q).bottom <= box('.decision').top && document.querySelector('.pane').scrollTop === 0
	}`, selector) {
		p.t.Errorf("%s is not on the first screen", selector)
	}
}

func (p *tab) count(selector string) int {
	p.t.Helper()
	return eval[int](p, `document.querySelectorAll(%q).length`, selector)
}

func (p *tab) lacks(selectors ...string) {
	p.t.Helper()
	if all := strings.Join(selectors, ", "); p.count(all) > 0 {
		p.t.Errorf("the page has %s", all)
	}
}

func (p *tab) texts(selector string) []string {
	p.t.Helper()
	return eval[[]string](p, `[...document.querySelectorAll(%q)].map(e => e.textContent)`, selector)
}

type point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// find scrolls to an element, and returns its middle.
func (p *tab) find(selector string) point {
	p.t.Helper()
	p.sees(selector, "")
	return eval[point](p, `{
		const e = document.querySelector(%q);
		e.scrollIntoView({block: 'nearest'});
		const box = e.getBoundingClientRect();
		({x: box.x + box.width / 2, y: box.y + box.height / 2})
	}`, selector)
}

func (p *tab) click(selector string) {
	p.t.Helper()
	p.clickAt(p.find(selector+`:not([aria-disabled="true"])`), 1)
}

// clickAt makes the nth click of a quick series.
func (p *tab) clickAt(at point, nth int) {
	p.t.Helper()
	run(p, chromedp.MouseClickXY(at.X, at.Y, chromedp.ClickCount(nth)))
}

func (p *tab) hover(selector string) {
	p.t.Helper()
	at := p.find(selector)
	run(p, chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at.X, at.Y))
	p.sees(selector+":hover", "")
}

func (p *tab) press(keys string) {
	p.t.Helper()
	run(p, chromedp.KeyEvent(keys))
}

func (p *tab) focus(selector string) {
	p.t.Helper()
	p.find(selector)
	eval[chromedp.Void](p, `document.querySelector(%q).focus()`, selector)
}

// fill types over what an input holds.
func (p *tab) fill(selector, text string) {
	p.t.Helper()
	p.focus(selector)
	eval[chromedp.Void](p, `document.activeElement.select()`)
	p.press("\b" + text)
}

// paste puts text in place of what an input holds, all at once.
func (p *tab) paste(selector, text string) {
	p.t.Helper()
	p.focus(selector)
	eval[chromedp.Void](p, `document.activeElement.select()`)
	command(p, input.InsertText, input.InsertTextParams{Text: text})
}

func (p *tab) choose(selector, value string) {
	p.t.Helper()
	p.focus(selector)
	eval[chromedp.Void](p, `{
		document.activeElement.value = %q;
		for (const type of ['input', 'change']) document.querySelector(%q).dispatchEvent(new Event(type, {bubbles: true}));
	}`, value, selector)
}

func (p *tab) holds(selector, value string) {
	p.t.Helper()
	p.until(`document.querySelector(%q)?.value === %q`, selector, value)
}

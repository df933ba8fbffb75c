package web_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/docket/docket/internal/test/testenv"
	"github.com/docket/docket/internal/test/testidp"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/config"
)

// startWithRealProvider gives access tokens that last for some seconds.
func startWithRealProvider(t *testing.T, seconds string) *service {
	t.Helper()
	prepare(t)
	listener := listen(t)
	issuer := startProgram(t, `^http://\S+`, []string{"NODE_PATH=" + testenv.Tool(t, "web/node_modules")},
		"node", "testdata/provider.cjs", "http://"+listener.Addr().String()+"/", seconds)
	return serviceBehind(t, config.Issuer{
		Issuer: issuer, Audience: "docket", Tenant: "acme", WebClientID: "page", Roles: map[api.Role]config.Grant{api.RoleReviewer: {Scope: "review"}},
	}, listener)
}

func TestAReviewerStaysSignedInAndLiveWhileTheProviderRenewsTheToken(t *testing.T) {
	s, p := startWithRealProvider(t, "8"), newTab(t)
	p.beforeEachLoad(`{
		const Socket = WebSocket;
		window.sockets = 0;
		window.WebSocket = class extends Socket { constructor(...args) { super(...args); this.addEventListener('open', () => window.sockets++); } };
	}`)
	p.visit(s.URL)
	p.click(".door .primary")
	p.fill(`[name="login"]`, "ana"+kb.Enter)
	p.sees(".connection", "Live")
	const token = `JSON.parse(sessionStorage.getItem('docket.grant')).token`
	for range 2 {
		held, sockets := eval[string](p, token), eval[int](p, `sockets`)
		p.until(token+` !== %q && sockets > %d`, held, sockets)
	}
	p.sees(".me", "ana")
	p.sees(".connection", "Live")
}

func TestSigningOutEndsTheSessionAtARealProvider(t *testing.T) {
	s, p := startWithRealProvider(t, "3600"), newTab(t)
	signInAs := func(name string) {
		t.Helper()
		p.click(".door .primary")
		p.fill(`[name="login"]`, name+kb.Enter)
		p.sees(".me", name)
		p.sees(".connection", "Live")
	}
	signOut := func(answer string) {
		t.Helper()
		p.click("#sign-out")
		p.click(answer)
		p.sees("h1", "Sign in to review")
		run(p, chromedp.Reload())
	}

	p.visit(s.URL)
	signInAs("ana")
	signOut("#yes")
	// Without the page's own note, only the provider can make the next person sign in.
	eval[chromedp.Void](p, `localStorage.clear()`)
	signInAs("bo")

	// The provider's session lives on, and the next person is asked all the same.
	signOut("#no")
	p.click(".door .primary")
	p.sees(`[name="login"]`, "")
}

func TestAProviderThatWillNotAskAgainDoesNotLetTheNextPersonInAsTheLast(t *testing.T) {
	s, idp := startWithProvider(t)
	idp.SignInAs(testidp.Claims{"sub": "ana", "tenant": "acme", "auth_time": 1_700_000_000})
	p := newTab(t)
	p.visit(s.URL)
	p.click(".door .primary")
	p.click("#sign-out")
	p.sees("h1", "Sign in to review")
	run(p, chromedp.Reload())

	p.click(".door .primary")
	p.sees(".failure", "it still has the last person signed in")

	idp.SignInAs(testidp.Claims{"sub": "bo", "tenant": "acme", "auth_time": 1_700_000_060})
	p.click(".door .primary")
	p.sees(".me", "bo")
}

func TestAProviderThatHangsIsWaitedForInSightAndThenGivenUp(t *testing.T) {
	s, _ := startWithProvider(t)
	p := newTab(t)
	p.beforeEachLoad(`{
		const send = fetch, deadline = new AbortController();
		AbortSignal.timeout = () => deadline.signal;
		window.passTime = () => deadline.abort(new DOMException('', 'TimeoutError'));
		window.fetch = (url, init) => !String(url).endsWith('/token') ? send(url, init) : new Promise((_, fail) => {
			window.hanging = true;
			init.signal.onabort = () => fail(init.signal.reason);
		});
	}`)
	p.visit(s.URL)
	p.click(".door .primary")

	p.until(`window.hanging`)
	p.sees("h1", "Signing in…")
	eval[chromedp.Void](p, `passTime()`)
	p.sees(".failure", "the provider did not answer")
}

func TestSigningOutAsksBeforeItDiscardsAnyTyping(t *testing.T) {
	s := startService(t)
	id := s.file(forAna)
	p := newTab(t)
	p.beforeEachLoad(`window.confirm = question => { window.asked = question; return window.agrees }`)
	for selector, begin := range map[string]func(){
		"#reason":                func() { p.click("#reject") },
		"#to":                    func() { p.click("#refer") },
		field("amount", "input"): func() { p.click("#amend") },
		".batch #reason":         func() { p.tick(id); p.click("#reject-selected") },
	} {
		s.signIn(p, s.Reviewer("ana")).sees("#approve", "")
		begin()
		p.fill(selector, "35")
		eval[chromedp.Void](p, `{ window.asked = ''; window.agrees = false }`)
		p.click("#sign-out")
		p.until(`asked.includes('discard what you have typed')`)
		p.holds(selector, "35")

		eval[chromedp.Void](p, `{ window.agrees = true }`)
		p.click("#sign-out")
		p.sees("h1", "Sign in")
		equal(t, "what the tab still holds", eval[[]string](p, `Object.keys(sessionStorage)`), []string{})
	}

	eval[chromedp.Void](p, `{ window.agrees = false }`)
	s.signIn(p, s.Reviewer("ana")).click("#sign-out")
	p.sees("h1", "Sign in")
}

func TestDuplicatedTabsThatRenewTogetherSpendTheRefreshTokenOnce(t *testing.T) {
	s, first, second := startWithRealProvider(t, "3600"), newTab(t), newTab(t)
	first.visit(s.URL)
	first.click(".door .primary")
	first.fill(`[name="login"]`, "ana"+kb.Enter)
	first.sees(".connection", "Live")
	const grant = `sessionStorage.getItem('docket.grant')`
	held := eval[string](first, grant)
	second.beforeEachLoad(`sessionStorage.setItem('docket.grant', ` + asJSON(held) + `)`)
	second.visit(s.URL)
	second.sees(".connection", "Live")

	// Each tab wakes to find its token refused, and the provider's answer waits for the test.
	for _, p := range []*tab{first, second} {
		eval[chromedp.Void](p, `{
			const send = fetch, expired = 'Bearer ' + JSON.parse(%s).token, answered = new Promise(go => window.answer = go);
			AbortSignal.timeout = () => new AbortController().signal;
			window.renewals = 0;
			window.fetch = async (url, init) => {
				if (init.headers.Authorization === expired) return new Response('{}', {status: 401});
				if (String(url).endsWith('/token')) { renewals++; await answered }
				return send(url, init);
			};
			setInterval(async () => window.queued = (await navigator.locks.query()).pending.length, 25);
			dispatchEvent(new Event('online'));
		}`, grant)
		p.until(`renewals || window.queued`)
	}
	for _, p := range []*tab{first, second} {
		eval[chromedp.Void](p, `answer()`)
	}
	first.until(grant+` !== %q`, held)
	second.until(grant+` !== %q`, held)
	equal(t, "renewals", eval[int](first, `renewals`)+eval[int](second, `renewals`), 1)
	equal(t, "the second tab's grant", eval[string](second, grant), eval[string](first, grant))
}

package web_test

import (
	"net"
	"testing"
	"time"

	"github.com/docket/docket/internal/auth/oidcauth"
	"github.com/docket/docket/internal/test/testidp"
	"github.com/docket/docket/internal/test/testserver"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/config"
)

func serviceBehind(t *testing.T, issuer config.Issuer, listener net.Listener) *service {
	t.Helper()
	issuers := []config.Issuer{issuer}
	signIn, origins := oidcauth.SignIn(issuers)
	return &service{t: t, Server: testserver.Start(t, testserver.Options{Verifier: oidcauth.New(issuers), SignIn: signIn, IssuerOrigins: origins, Listener: listener})}
}

func startWithProvider(t *testing.T) (*service, *testidp.Server) {
	t.Helper()
	prepare(t)
	idp := testidp.Start(t)
	idp.SignInAs(testidp.Claims{"sub": "ana", "tenant": "acme"})
	s := serviceBehind(t, idp.Issuer(), nil)
	s.agent = s.client(idp.Mint(testidp.Claims{"sub": "support-bot", "tenant": "acme", "scope": "docket/agent"}))
	return s, idp
}

func TestSigningInThroughAProviderKeepsTheLinkToACard(t *testing.T) {
	s, _ := startWithProvider(t)
	s.file(accountClosure)
	link := api.ReviewURL(s.URL, s.file(forAna))
	p := newTab(t)
	p.beforeEachLoad(`{ const right = Date.now; Date.now = () => right() + 3 * 86400e3 }`)
	p.beforeEachLoad(`delete Crypto.prototype.subtle`) // A page on LocalStack is no secure context, and lacks it.

	p.visit(link)
	p.click(".door .primary")
	p.sees("#card-title", "Issue refund")
	equal(t, "the address", eval[string](p, `location.href`), link)
	p.click("#approve")
	p.sees(".decision", "Approved by you")

	p.click("#sign-out")
	p.sees("h1", "Sign in")
	equal(t, "what the tab still holds", eval[[]string](p, `[...Object.keys(sessionStorage), ...Object.keys(localStorage)]`), []string{"docket.signed-out"})
}

func TestASignInThatFailsSaysWhy(t *testing.T) {
	s, idp := startWithProvider(t)
	p := newTab(t)

	p.visit(s.URL + "/?code=made-up&state=made-up")
	p.sees(".failure", "not started in this tab")
	equal(t, "the address", eval[string](p, `location.href`), s.URL+"/")

	idp.SetDown(true)
	p.click(".door .primary")
	p.sees(".failure", "Sign-in could not start: the provider is out of service (it answered 503).")

	// The provider fails while it is asked for the token, and then works again.
	idp.SetDown(false)
	p.beforeEachLoad(`if (!sessionStorage.failed) {
		const send = fetch;
		window.fetch = async (url, init) => String(url).endsWith('/token') ? new Response(sessionStorage.failed = '<h1>Oops</h1>', {status: 500}) : send(url, init);
	}`)
	p.click(".door .primary")
	p.sees(".failure", "Sign-in failed: the provider is out of service (it answered 500).")
	p.click(".door .primary")
	p.sees(".connection", "Live")
	p.lacks(".failure")
}

func TestALinkCannotSignSomeoneInWhereThereIsAProvider(t *testing.T) {
	s, idp := startWithProvider(t)
	p := newTab(t)
	p.visit(s.URL + "/#token=" + idp.Mint(testidp.Claims{"sub": "bo", "tenant": "acme", "scope": "docket/reviewer"}))
	p.sees("h1", "Sign in")
}

func TestThePrintedLinkSignsInAndLeavesTheAddressBar(t *testing.T) {
	s := startService(t)
	link := api.ReviewURL(s.URL, s.file(forAna))
	p := newTab(t)
	p.visit(link)
	p.sees(".door", "docket token")

	s.signIn(p, s.Reviewer("ana"))
	p.sees("#card-title", "Issue refund")
	equal(t, "the address", eval[string](p, `location.href`), link)
}

func TestAnEditOutlivesTheEndOfASignInAndAnotherPersonsSignOut(t *testing.T) {
	s := startService(t)
	s.file(forFinance)
	p := s.open(s.reviewerFor(time.Hour, "bo", "finance"))
	p.click("#amend")
	p.fill(field("amount", "input"), "2000")

	p.lateClick(s, "#confirm", 2*time.Hour)
	p.sees(".failure", "Your sign-in has ended, so your approval was not recorded")

	// Someone else uses the tab meanwhile.
	s.signIn(p, s.Reviewer("cy", "finance"))
	p.click("#sign-out")
	p.sees("h1", "Sign in")

	s.signIn(p, s.Reviewer("bo", "finance"))
	p.holds(field("amount", "input"), "2000")
}

package web_test

import (
	"strings"
	"testing"

	"github.com/docket/docket/pkg/api"
)

func TestACardIsHandedOverWithAReason(t *testing.T) {
	s := startService(t)
	ana, id := s.openCard(forAna)
	bo := s.open(s.Reviewer("bo", "returns"))

	ana.click("#refer")
	ana.fill("#to", "returns")
	ana.choose("#to-kind", "group")
	ana.fill("#reason", "I am away")
	ana.click("#confirm")
	ana.sees(".decision", "Waiting for someone else")

	bo.sees(".rerouted", "ana handed it over to the group returns: “I am away”")
	bo.click("#approve")
	ana.sees(".decision", "Approved by bo")
	equal(t, "who decided", s.record(id).Entry.Decision.By, "bo")
}

func TestAHandOverSuggestsKnownNamesWarnsOfOthersAndCanBeMadeAgain(t *testing.T) {
	s := startService(t)
	// Only her history tells ana's page of bo and of finance.
	s.decide(s.Reviewer("bo", "finance"), s.file(forFinance), api.Approve, "")
	p, id := s.openCard(forAna)
	suggests := func(names ...string) {
		t.Helper()
		p.until(`[...document.querySelectorAll('#known option')].map(e => e.value).join() === %q`, strings.Join(names, ","))
	}
	handTo := func(name string) {
		t.Helper()
		p.fill("#to", name)
		p.fill("#reason", "I am away")
		p.click("#confirm")
		p.sees(".routing", "To be confirmed by "+name)
	}

	p.click("#refer")
	suggests("ana", "bo")
	for name, warning := range map[string]string{"Bo": "Do you mean bo?", "finance": "finance is a group, and not a person", "zed": "No card here has gone to this name"} {
		p.fill("#to", name)
		p.sees("#to-hint", warning)
	}
	p.choose("#to-kind", "group")
	suggests("finance")
	p.choose("#to-kind", "user")
	handTo("Bo")

	// The slip has not become a known name.
	p.click("#refer")
	suggests("ana", "bo")
	handTo("ana")
	p.click("#refer")
	handTo("bo")
	s.decide(s.Reviewer("bo"), id, api.Approve, "")
	p.sees(".decision", "Approved by bo")
}

func TestEditingEndsWhenTheCardIsHandedOverOrSettled(t *testing.T) {
	s := startService(t)
	p := s.open(s.Reviewer("ana"))
	for state, takeAway := range map[string]func(id string){
		"Waiting for someone else": func(id string) { s.handOver(s.admin(), id, "bo") },
		"Rejected by you":          func(id string) { s.decide(s.Reviewer("ana"), id, api.Reject, "") },
	} {
		id := s.file(forAna)
		s.show(p, id)
		p.click("#amend")
		p.fill(field("amount", "input"), "350")

		takeAway(id)
		p.sees(".decision-state", state)
		p.sees(field("amount", ".value"), "400")
		p.lacks(".editor", "#confirm")
	}
}

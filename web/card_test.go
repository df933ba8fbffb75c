package web_test

import (
	"strings"
	"testing"
	"time"

	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

const hostileUpdate = `{"tool": "update_customer", "userId": "ana", "entityId": "<b>CUS-1</b>\u202e",
	"utterance": "<img src=x onerror=alert(1)> \u202egro.elpmaxe\u202c \ud83d\ude00 make it pro </blockquote><script>alert(2)</script>",
	"args": {"plan": "pro", "email": "pay\u200bpal@example.com\u00a0<a href=//example.com>here</a> ",
		"tags": ["safe\u2066\udb40\udc41", "wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww"],
		"preferences": {"__proto__": {"admin": true}, "rawJSON": "1", "note": "\u202e"}},
	"previous": {"email": "\u001b[31mold", "newsletter": true}}`

func TestTheCardShowsWhereEachValueCameFrom(t *testing.T) {
	s := startService(t)
	p, _ := s.openCard(customerUpdate)

	equal(t, "marked words", p.texts(".excerpt mark"), []string{"ap@northwind.example", "enterprise"})
	equal(t, "old values", p.texts(".field .old"), []string{"5000.00 USD", "it@northwind.example", "pro", "2027-01-15"})
	equal(t, "new values", p.texts(".field .sides .value"), []string{"25000.00 USD", "ap@northwind.example", "enterprise", "2027-03-01"})
	p.sees("#card-title", "Update customer CUS-2041 for ana: credit limit to 25000.00 USD")
	p.sees(field("plan", ".origin"), "ana said it")
	p.sees(field("renewsOn", ".origin"), "From billing, record SUB-88213")
	p.sees(".check "+field("creditLimit", ".origin"), "The model’s own")
	equal(t, "colours", eval[int](p, `new Set([...document.querySelectorAll('.origin')].map(e => getComputedStyle(e).color)).size`), 3)

	p.lacks(".chain")
	p.click(".affidavit summary")
	p.sees(".chain", "SUB-88213")
	equal(t, "the three numbers", p.texts(".numbers dd"), []string{"41%", "41%", "0"})
}

func TestEmptyAndZeroConfidenceAreFlagged(t *testing.T) {
	s := startService(t)
	s.file(amountLeftOut)
	p := s.open(s.Reviewer("bo"))

	p.sees(".check "+field("amount", ".doubt"), "Required, and nobody gave it")
	p.sees(".check "+field("reason", ".origin"), "with zero confidence")
	equal(t, "the order's source", p.texts(field("orderId", ".origin")), []string{"ana said it"})
	p.click(".affidavit summary")
	p.sees(".numbers", "")
	equal(t, "the three numbers", p.texts(".numbers dd"), []string{"0%", "0%", "1"})
}

func TestAConfidenceThatNobodyReportedIsOnlyInTheAffidavitAndCalledAssumed(t *testing.T) {
	s := startService(t)
	s.file(`{"tool": "issue_refund", "conversationId": "c", "userId": "bo", "args": {"orderId": "ORD-1", "amount": 90}, "confidence": {"amount": 0.5}}`)
	p := s.open(s.Reviewer("bo"))

	p.sees(field("amount", ".origin"), "50% confidence")
	equal(t, "the order's source", p.texts(field("orderId", ".origin")), []string{"From the model"})
	p.click(".affidavit summary")
	p.sees(`.chain [data-field="orderId"]`, "50% assumed")
}

func TestAValueFromAnEarlierTurnIsShownInThatTurnsWords(t *testing.T) {
	s := startService(t)
	const call = `"tool": "update_customer", "conversationId": "c-1", "userId": "ana", "entityId": "CUS-1"`
	var draft api.FileRequest
	if err := wire.Unmarshal([]byte(`{`+call+`, "messageId": "m-1", "utterance": "Go pro", "args": {"plan": "pro"}}`), &draft); err != nil {
		t.Fatal(err)
	}
	if _, err := s.agent.Draft(t.Context(), draft); err != nil {
		t.Fatal(err)
	}
	s.file(`{` + call + `, "messageId": "m-2", "utterance": "And use a@example.com", "args": {"plan": "pro", "email": "a@example.com"}}`)
	p := s.open(s.Reviewer("ana"))

	p.sees(field("plan", ".excerpt"), "Go pro")
	p.sees(field("email", ".excerpt"), "And use a@example.com")
}

func TestADeleteSaysSoAndItsMarkCannotBeAmended(t *testing.T) {
	s := startService(t)
	s.file(accountClosure)
	p := s.open(s.Reviewer("ana"))

	p.sees("#card-title", "Close account ACC-310")
	p.sees(".operation", "Delete")
	p.sees("#approve", "Approve deletion")
	p.click("#amend")
	p.holds(field("reason", ".control"), "duplicate")
	p.lacks(field("deleted", ".editor"))
}

func TestHostileTextStaysTextAndHidesNothing(t *testing.T) {
	s := startService(t)
	id := s.file(hostileUpdate)
	p := s.open(s.Reviewer("ana"))

	p.sees(".utterance", "<img src=x onerror=alert(1)> U+202Egro.elpmaxeU+202C")
	p.sees("#card-title", "<b>CUS-1</b>U+202E")
	p.sees(field("email", ".value"), "payU+200Bpal@example.comU+00A0<a href=//example.com>here</a>U+0020")
	p.sees(field("email", ".old"), "U+001B[31mold")
	p.sees(field("tags/0", ".value"), "safeU+2066 U+E0041")
	p.sees(field("preferences/__proto__/admin", ".value"), "Yes")
	p.sees(field("preferences/rawJSON", ".value"), "1")
	equal(t, "the word marked after an emoji", p.texts(field("plan", ".excerpt mark")), []string{"pro"})

	s.decide(s.Reviewer("ana"), id, docket.Reject, "<i>no</i>\u202e")
	p.sees(".comment", "<i>no</i>U+202E")
	p.lacks(".card :is(img, script, i)", `[href*="example.com"]`)
	equal(t, "hidden characters left in the page", eval[[]string](p, `document.body.textContent.match(/[\p{Cf}\u001b\u00a0]/gu) ?? []`), []string{})
}

func TestACardTooLargeForTheSocketIsFetched(t *testing.T) {
	s := startService(t)
	p := s.open(s.Reviewer("ana"))
	s.file(strings.Replace(forAna, "crushed", strings.Repeat("very ", api.MaxFrameBytes/4)+"crushed", 1))
	p.click(".utterance .unfold")
	p.sees(".utterance", "very very crushed")
}

func TestTheCountdownIgnoresTheLocalClock(t *testing.T) {
	s := startService(t)
	s.Advance(72 * time.Hour)
	s.file(forFinance)
	p := s.open(s.Reviewer("bo", "finance"))

	p.sees(".deadline", "3h 5")
	p.sees(".routing", "Referred to the group finance")
	p.sees(".routing", "Policy large-refund, version 1")
}

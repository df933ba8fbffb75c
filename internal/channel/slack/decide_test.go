package slack_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/docket/docket/internal/test/fakeslack"
	"github.com/docket/docket/internal/test/rawapi"
)

func TestAClickApprovesAsThePersonAndTheMessageFollows(t *testing.T) {
	w := start(t)
	path := w.file(payment(inSupport, "ORD-17", "")).Path()
	posted := w.slack.Await("C0SUP", "Waiting")
	if got := w.member("U0SAM").Click(posted, "approve"); got.Status != http.StatusOK || got.Told != "" || got.Asked() {
		t.Fatalf("got %+v", got)
	}
	w.agent.Get(path).Has("entry.status", "approved", "entry.attestation.by.memberId", "sam",
		"entry.attestation.by.relay.channelIdentity", "slack:T0ACME:U0SAM", "entry.attestation.by.relay.messageId", "C0SUP:"+posted.Timestamp)
	if settled := w.slack.Await("C0SUP", "sam approved it, through Slack"); len(settled.Buttons) > 0 || len(w.slack.Messages()) != 1 {
		t.Errorf("the messages are %+v", w.slack.Messages())
	}
	expect(t, w.member("U0SAM").Click(posted, "reject").Told, "already approved")
}

func TestRejectingAsksForAReason(t *testing.T) {
	w := start(t)
	path := w.file(payment(inSupport, "ORD-17", "")).Path()
	form := w.member("U0SAM").Click(w.slack.Await("C0SUP", "Waiting"), "reject")
	expect(t, form.Submit(" ").Told, "needs a reason")
	w.agent.Get(path).Has("entry.status", "pending")
	if told := form.Submit("Wrong order").Told; told != "" {
		t.Error(told)
	}
	w.agent.Get(path).Has("entry.status", "rejected", "entry.decision.reason", "Wrong order")
	expect(t, form.Submit("Again").Told, "already rejected")
}

func TestAPolicyThatWantsAReasonGetsOneWithAnApproval(t *testing.T) {
	w := start(t)
	path := w.file(payment(explained, "ORD-17", "")).Path()
	w.member("U0SAM").Click(w.slack.Await("C0SUP", "Waiting"), "approve").Submit("I called her")
	w.agent.Get(path).Has("entry.status", "approved", "entry.decision.reason", "I called her")
}

func TestOnePersonCountsOnceInSlackAndOnThePage(t *testing.T) {
	w := start(t)
	path := w.file(payment(anyTwo, "ORD-17", "")).Path()
	posted := w.slack.Await("C0FIN", "any 2 of the group finance")
	expect(t, w.member("U0ANA").Click(posted, "approve").Told, "may not decide") // It is her own payment.
	w.member("U0BO").Click(posted, "approve")
	expect(t, w.member("U0BO").Click(posted, "approve").Told, "already decided")
	w.onPage("bo", "finance").Post(path+"/decide", rawapi.Approve).IsProblem(409, "approver-already-decided")
	w.member("U0CY").Click(w.slack.Await("C0FIN", "bo voted to approve it"), "approve")
	w.agent.Get(path).Has("entry.status", "approved", "steps.0.reviewerId", "bo", "steps.1.reviewerId", "cy")
}

func TestAClickThatIsRefusedChangesNothing(t *testing.T) {
	w := start(t)
	path := w.file(payment(inSupport, "ORD-17", "")).Path()
	posted := w.slack.Await("C0SUP", "Waiting")
	for name, tc := range map[string]struct {
		member fakeslack.Member
		status int
		told   string
	}{
		"another secret":   {fakeslack.Member{ID: "U0SAM", Secret: "another"}, 401, ""},
		"an old signature": {fakeslack.Member{ID: "U0SAM", Age: 6 * time.Minute}, 401, ""},
		"another company":  {fakeslack.Member{ID: "U0SAM", Team: "T0ELSE"}, 200, "another workspace"},
		"nobody listed":    {fakeslack.Member{ID: "U0NEW"}, 200, "U0NEW, is not listed"},
		"another tenant":   {fakeslack.Member{ID: "U0OTHER"}, 200, "not listed"},
		"another group":    {fakeslack.Member{ID: "U0BO"}, 200, "may not decide"},
	} {
		tc.member.Slack, tc.member.URL = w.slack, w.URL
		for _, action := range []string{"approve", "reject"} {
			got := tc.member.Click(posted, action)
			if expect(t, got.Told, tc.told); got.Status != tc.status || got.Asked() {
				t.Errorf("%s: got %+v", name, got)
			}
		}
	}
	w.agent.Get(path).Has("entry.status", "pending")
}

func TestAnEntryForThePageTakesNoClick(t *testing.T) {
	w := start(t)
	filed := w.file(payment(pageOnly, "ORD-17", ""))
	posted := w.slack.Await("C0SUP", "Waiting")
	posted.Buttons = map[string]string{"approve": filed.Get("entry.entryId")}
	expect(t, w.member("U0SAM").Click(posted, "approve").Told, "does not let people decide in Slack")
	w.agent.Get(filed.Path()).Has("entry.status", "pending")
}

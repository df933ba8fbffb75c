package client_test

import (
	"io"
	"net/http"
	"testing"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/exampleconfig"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/client"
	"github.com/docket/docket/pkg/docket"
)

func TestOnlyWhatMayPassIsRetried(t *testing.T) {
	d := newRig(t)
	for status, want := range map[int]struct {
		code     error
		attempts int
	}{
		429: {api.ErrUnavailable, 2}, 500: {api.ErrUnavailable, 2}, 502: {api.ErrUnavailable, 2}, 504: {api.ErrUnavailable, 2},
		401: {api.ErrUnauthenticated, 1}, 403: {api.ErrForbidden, 1}, 404: {api.ErrNotFound, 1}, 413: {docket.ErrTooLarge, 1},
	} {
		attempts := 0
		gateway := network(func(r *http.Request) (*http.Response, error) {
			attempts++
			return answer(status, `{"message": "not a problem document"}`)(r)
		})
		c := must(client.New(client.Config{URL: d.URL, Tokens: client.Token("t"), Attempts: 2, HTTPClient: &http.Client{Transport: gateway}}))
		_, err := c.Me(t.Context())
		wantCode(t, err, want.code)
		if attempts != want.attempts {
			t.Errorf("%d was tried %d times", status, attempts)
		}
	}
}

func TestAFilingWhoseReplyIsLostIsOneEntry(t *testing.T) {
	d := newRig(t)
	filing := must(d.as(d.Agent(), once(t, "/entries", loseReply)).File(t.Context(), d.refund("400")))
	if all := ids(d.agent.List(t.Context(), client.Filter{})); len(all) != 1 || all[0] != filing.Entry.EntryID {
		t.Errorf("the entries are %v", all)
	}
}

func TestARetryThatFindsItsOwnWriteSucceeds(t *testing.T) {
	d := rigWith(t, exampleconfig.Load())
	relay := d.Token(auth.Identity{UserID: "chat", Roles: []api.Role{api.RoleRelay}})
	for name, c := range map[string]struct {
		token, amount string
		decision      api.DecideRequest
		want          api.ReviewStatus
	}{
		"an amendment": {d.Reviewer("ana"), "400", api.DecideRequest{Decision: docket.Approve, Amendments: values(`{"amount": 350}`)}, api.ReviewAmended},
		"a rejection":  {d.Reviewer("ana"), "400", api.DecideRequest{Decision: docket.Reject, Reason: "no"}, api.ReviewRejected},
		"one of two":   {d.Reviewer("bo"), "20000", api.DecideRequest{Decision: docket.Approve}, api.ReviewPending},
		"a relay's": {relay, "400", api.DecideRequest{
			Decision: docket.Approve, Relay: &docket.Relay{MemberID: "ana", ChannelIdentity: "U1", MessageID: "m"},
		}, api.ReviewApproved},
	} {
		record, err := d.as(c.token, once(t, "/decide", loseReply)).Decide(t.Context(), d.file(c.amount), c.decision)
		if err != nil || record.ReviewStatus != c.want || len(record.Steps) != 1 {
			t.Errorf("%s: got %+v, %v", name, record, err)
		}
	}
	withdrawn := must(d.as(d.Agent(), once(t, "/withdraw", loseReply)).Withdraw(t.Context(), d.file("400"), "not needed"))
	if withdrawn.Entry.Status != docket.Withdrawn {
		t.Errorf("the entry is %s", withdrawn.Entry.Status)
	}
}

func TestARetryThatFindsAnotherWriteIsRefused(t *testing.T) {
	d := rigWith(t, exampleconfig.Load())
	mine := api.DecideRequest{Decision: docket.Approve}
	for name, rival := range map[string]struct {
		user     string
		decision api.DecideRequest
	}{
		"another person":   {"cy", mine},
		"another decision": {"bo", api.DecideRequest{Decision: docket.Reject}},
		"other values":     {"bo", api.DecideRequest{Decision: docket.Approve, Amendments: values(`{"amount": 1500}`)}},
	} {
		t.Run(name, func(t *testing.T) {
			id := d.file("2000")
			overtaken := once(t, "/decide", func(*http.Request) (*http.Response, error) {
				must(d.as(d.Reviewer(rival.user, "finance"), nil).Decide(t.Context(), id, rival.decision))
				return nil, io.ErrUnexpectedEOF
			})
			_, err := d.as(d.Reviewer("bo", "finance"), overtaken).Decide(t.Context(), id, mine)
			wantCode(t, err, docket.ErrDecisionNotPending)
		})
	}
}

func TestWaitOutlastsItsAttempts(t *testing.T) {
	d := newRig(t)
	id := d.file("400")
	d.approve(id, `{}`)
	outage := &http.Client{Transport: once(t, id, answer(http.StatusServiceUnavailable, ""))}
	c := must(client.New(client.Config{URL: d.URL, Tokens: client.Token(d.Agent()), Attempts: 1, HTTPClient: outage}))
	if got := must(c.Wait(t.Context(), id)).Entry.Status; got != docket.Approved {
		t.Errorf("the entry is %s", got)
	}
}

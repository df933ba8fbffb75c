package webhook

import (
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/docket/docket/internal/channel/pace"
	"github.com/docket/docket/internal/test/webhooktest"
)

func TestAReceiverGetsThePauseThatItAsksFor(t *testing.T) {
	now := time.Date(2027, 1, 4, 9, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		status     int
		retryAfter string
		want       time.Duration
	}{
		{429, "30", 30 * time.Second},
		{503, "120", 2 * time.Minute},
		{429, now.Add(time.Hour).Format(http.TimeFormat), time.Hour},
		{429, "999999999", longestPause},
		{429, "", overloadPause},
		{502, "soon", overloadPause},
		{504, "-5", overloadPause},
		{429, "0", 0},
		{500, "", 0},
	} {
		receiver := webhooktest.Start(t, c.status)
		receiver.RetryAfter(c.retryAfter)
		sender := senderTo(receiver.URL, webhooktest.Secret)
		sender.Pacer.Now = func() time.Time { return now }
		if sender.Send(t.Context(), approval) == nil {
			t.Fatalf("%d was taken for success", c.status)
		}
		var pause time.Duration
		if notYet, ok := errors.AsType[*pace.NotYet](sender.Send(t.Context(), approval)); ok {
			pause = notYet.Until.Sub(now)
		}
		if pause != c.want || (receiver.Unread() == 1) != (c.want > 0) {
			t.Errorf("%d with Retry-After %q: a pause of %v and %d requests, want %v", c.status, c.retryAfter, pause, receiver.Unread(), c.want)
		}
	}
}

func TestAReceiverThatIsGoneIsLeftAloneUntilItsSecretChanges(t *testing.T) {
	receiver := webhooktest.Start(t, http.StatusGone)
	sender := senderTo(receiver.URL, webhooktest.Secret)
	for range 3 {
		if err := sender.Send(t.Context(), approval); !errors.Is(err, errGone) || receiver.Unread() != 1 {
			t.Fatalf("got %v after %d requests", err, receiver.Unread())
		}
	}
	receiver.Answer(http.StatusOK)
	sender.Lookup = senderTo(receiver.URL, webhooktest.OtherSecret).Lookup
	if err := sender.Send(t.Context(), approval); err != nil {
		t.Error(err)
	}
}

func TestEachOfSeveralSecretsSigns(t *testing.T) {
	receiver := webhooktest.Start(t, http.StatusOK)
	if err := senderTo(receiver.URL, webhooktest.OtherSecret+" "+webhooktest.Secret).Send(t.Context(), approval); err != nil {
		t.Fatal(err)
	}
	got := receiver.Next().SignedWith(webhooktest.Secret).SignedWith(webhooktest.OtherSecret)
	if signatures := strings.Fields(got.Header.Get("webhook-signature")); len(signatures) != 2 {
		t.Errorf("the signatures are %q", signatures)
	}
}

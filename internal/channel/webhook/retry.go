package webhook

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"

	"github.com/docket/docket/internal/channel/pace"
	"github.com/docket/docket/internal/metric"
)

// MaxAttempts is how often a message is tried, which takes about three days.
const MaxAttempts = 80

const longestDelay = time.Hour

// RetryDelay is the wait after a message's nth failure: two seconds, doubling
// up to an hour. A little is added by chance, so that a backlog spreads out.
func RetryDelay(failures int) time.Duration {
	delay := min(time.Second<<min(max(failures, 1), 12), longestDelay)
	return delay + rand.N(delay/10)
}

// Counts returns the metrics for what Send returned. A message that has to wait for its turn counts as nothing.
func Counts(m Message, failure error) map[metric.Name]int {
	if _, waits := errors.AsType[*pace.NotYet](failure); waits {
		return nil
	}
	sent, failed := metric.WebhooksSent, metric.WebhookFailures
	if m.EndpointID == slackAppID {
		sent, failed = metric.SlackUpdates, metric.SlackFailures
	}
	if failure != nil {
		return map[metric.Name]int{failed: 1}
	}
	return map[metric.Name]int{sent: 1}
}

// AfterFailure logs a failed attempt, and says whether to try again and how long to wait first.
func AfterFailure(ctx context.Context, log *slog.Logger, m Message, attempts int, cause error) (wait time.Duration, again bool) {
	if attempts >= MaxAttempts {
		log.ErrorContext(ctx, "a webhook failed for the last time", "webhook", m, "attempts", attempts, "error", cause)
		return 0, false
	}
	log.WarnContext(ctx, "a webhook failed, and will be tried again", "webhook", m, "attempts", attempts, "error", cause)
	return RetryDelay(attempts), true
}

const (
	// overloadPause is for a receiver that says it is overloaded, but not for how long.
	overloadPause = 2 * time.Second
	// longestPause bounds a Retry-After. It is also how long a receiver that is gone is left alone.
	longestPause = 24 * time.Hour

	causeGone = "gone"
)

var errGone = errors.New("the receiver answered 410 Gone, so it is sent nothing for a day, or until its URL or secret changes")

// checkPause returns a *pace.NotYet while the receiver has asked for a pause. A
// receiver that is gone fails its messages instead, so that its backlog runs out.
func (s Sender) checkPause(ctx context.Context, to receiver) error {
	err := s.Pacer.Check(ctx, to.id)
	if notYet, ok := errors.AsType[*pace.NotYet](err); ok && notYet.Cause == causeGone {
		return errGone
	}
	return err
}

// heed returns the failure that an answer means. If the answer asks for a pause, every message to that receiver gets it.
func (s Sender) heed(ctx context.Context, to receiver, resp *http.Response) error {
	now, status := s.Pacer.Now(), resp.StatusCode
	switch {
	case status/100 == 2:
		return nil
	case status == http.StatusGone:
		return errors.Join(errGone, s.Pacer.Pause(ctx, to.id, now.Add(longestPause), causeGone))
	case status/100 == 3:
		return fmt.Errorf("the receiver answered %d, and redirects are not followed", status)
	}
	failure := fmt.Errorf("the receiver answered %d", status)
	if pause := pauseAskedFor(resp, now); pause > 0 {
		return errors.Join(failure, s.Pacer.Pause(ctx, to.id, now.Add(min(pause, longestPause)), ""))
	}
	return failure
}

func pauseAskedFor(resp *http.Response, now time.Time) time.Duration {
	retryAfter := resp.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(retryAfter, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(retryAfter); err == nil {
		return date.Sub(now)
	}
	switch resp.StatusCode {
	case http.StatusTooManyRequests, http.StatusBadGateway, http.StatusGatewayTimeout:
		return overloadPause
	default:
		return 0
	}
}

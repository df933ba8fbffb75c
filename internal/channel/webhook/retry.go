package webhook

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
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

// LogFailure logs a failed attempt: as a warning, or as an error if it was the last.
func LogFailure(ctx context.Context, log *slog.Logger, m Message, attempts int, cause error) {
	level, text := slog.LevelWarn, "a webhook failed, and will be tried again"
	if attempts >= MaxAttempts {
		level, text = slog.LevelError, "a webhook failed for the last time"
	}
	log.Log(ctx, level, text, "webhook", m, "attempts", attempts, "error", cause)
}

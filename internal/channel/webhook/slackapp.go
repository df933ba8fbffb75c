package webhook

import (
	"context"

	"github.com/docket/docket/internal/channel"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// The Slack app is one more endpoint, so that it shares the webhooks' queue, retries and dead letters.
// Its messages only name an entry, which the app reads when the message is delivered.
const (
	slackAppID                    = "slack-app"
	slackAppEvent api.WebhookType = "slack.update"
)

// A SlackUpdater makes Slack show an entry as it is now. It may return a *pace.NotYet.
type SlackUpdater func(context.Context, docket.Key) error

// slackAppKinds are the activities worth an update. A claim is not, since its outcome soon follows.
var slackAppKinds = []api.ActivityKind{
	api.ActivityFiled, api.ActivityVoted, api.ActivityReferred, api.ActivityEscalated, api.ActivityOffered,
	api.ActivityApproved, api.ActivityRejected, api.ActivityExpired, api.ActivityWithdrawn,
	api.ActivitySuperseded, api.ActivityExecuted, api.ActivityFailed, api.ActivityRevoked,
}

// IsSlackApp reports whether e stands for the config's slack section, and not for a webhook.
func (e Endpoint) IsSlackApp() bool { return e.SlackTenant != "" }

// slackAppMayShow reports whether a change could show in e's workspace. An entry that no person
// reviews has no message, but the messages of its conversation warn of it if it fails.
func (e Endpoint) slackAppMayShow(change channel.Event) bool {
	return change.Record.TenantID == e.SlackTenant && (change.Record.Audience() != nil || change.Kind == api.ActivityFailed)
}

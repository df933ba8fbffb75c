// Package webhook is what both hosts share of webhooks: which messages a write
// gives rise to, how one is signed and sent, and when it is tried again.
package webhook

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/docket/docket/internal/channel"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// An Endpoint is config.Webhook, for the functions that do not link the config and its CEL.
type Endpoint struct {
	URL       string   `json:"url,omitzero"`
	URLEnv    string   `json:"urlEnv,omitzero"`
	SecretEnv string   `json:"secretEnv,omitzero"`
	Format    string   `json:"format,omitzero"`
	Events    []string `json:"events,omitzero"`
	// SlackTenant is set, alone, on the endpoint that stands for the Slack app.
	SlackTenant string `json:"slackTenant,omitzero"`
}

// ID names e in stored messages. It survives a reordered config, a change of
// events, and new values of the variables.
func (e Endpoint) ID() string {
	if e.IsSlackApp() {
		return slackAppID
	}
	return digest(e.URL, e.URLEnv, e.SecretEnv, e.Format)[:12]
}

// Wants reports whether a kind of activity sends e a message.
func (e Endpoint) Wants(kind api.ActivityKind) bool {
	if e.IsSlackApp() {
		return slices.Contains(slackAppKinds, kind)
	}
	event := events[kind]
	return event != "" && (len(e.Events) == 0 || slices.Contains(e.Events, string(event)))
}

func digest(parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%+q", parts))
	return hex.EncodeToString(sum[:16])
}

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

// Package webhook is what both hosts share of webhooks: which messages a write
// gives rise to, how one is signed and sent, and when it is tried again.
package webhook

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/docket/docket/pkg/api"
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

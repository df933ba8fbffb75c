package webhook

import (
	"cmp"
	"fmt"
	"log/slog"
	"slices"
	"strconv"
	"time"

	"github.com/docket/docket/internal/channel"
	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// A Message is one event for one endpoint, as it waits in a queue or a store.
// It holds no URL, so whoever can write there still cannot choose where it goes.
type Message struct {
	// ID is the header webhook-id.
	ID         string          `json:"id"`
	EndpointID string          `json:"endpointId"`
	Event      api.WebhookType `json:"event"`
	TenantID   string          `json:"tenantId"`
	EntryID    string          `json:"entryId"`
	// Body is left out of a queue, and kept in Bodies.
	Body []byte `json:"body,omitzero"`
}

// LogValue leaves out the body, which holds the agent's metadata.
func (m Message) LogValue() slog.Value {
	return slog.GroupValue(slog.String("id", m.ID), slog.String("event", string(m.Event)), slog.String("entry", m.EntryID))
}

// events names the webhook of each kind of activity.
var events = channel.Table[api.WebhookType]{
	api.ActivityFiled:         api.WebhookPending,
	api.ActivityFiledApproved: api.WebhookApproved,
	api.ActivityReferred:      api.WebhookReferred,
	api.ActivityEscalated:     api.WebhookEscalated,
	api.ActivityExpiring:      api.WebhookExpiring,
	api.ActivityApproved:      api.WebhookApproved,
	api.ActivityRejected:      api.WebhookRejected,
	api.ActivityExpired:       api.WebhookExpired,
	api.ActivityWithdrawn:     api.WebhookWithdrawn,
	api.ActivityExecuted:      api.WebhookExecuted,
	api.ActivityFailed:        api.WebhookFailed,
	api.ActivityVoted:         "",
	api.ActivityOffered:       "",
	api.ActivityPreserved:     "",
	api.ActivitySuperseded:    "",
	api.ActivityClaimed:       "",
	api.ActivityRevoked:       api.WebhookFailed,
	api.ActivityErased:        "",
	api.ActivityObserved:      "",
}

// A Composer turns events into messages.
type Composer struct {
	Endpoints []Endpoint
	// PublicURL is where the reviewer's page is.
	PublicURL string
}

// Handles is for the channel that holds c.
func (Composer) Handles(kind api.ActivityKind) bool { return events.Handles(kind) }

// Messages returns one message for each endpoint that wants to hear of e, which
// must be the last event of its record. A write that kept no time is dated now.
func (c Composer) Messages(e channel.Event, now time.Time) ([]Message, error) {
	r, event := e.Record, events[e.Kind]
	var messages []Message
	for _, to := range c.Endpoints {
		if !to.Wants(e.Kind) || to.IsSlackApp() && !to.slackAppMayShow(e) {
			continue
		}
		m := Message{EndpointID: to.ID(), Event: event, TenantID: r.TenantID, EntryID: r.EntryID}
		if to.IsSlackApp() {
			m.Event = slackAppEvent
		}
		// The token tells an entry from an earlier, deleted one that had its id.
		m.ID = "msg_" + digest(m.EndpointID, r.TenantID, r.EntryID, strconv.Itoa(r.Version()), r.LastWrite().Token)
		if slices.ContainsFunc(messages, func(earlier Message) bool { return earlier.ID == m.ID }) {
			continue
		}
		var err error
		if m.Body, err = wire.Marshal(c.payload(to, r, event, *cmp.Or(e.At, new(affidavit.At(now))))); err != nil {
			return nil, fmt.Errorf("encoding a webhook: %w", err)
		}
		messages = append(messages, m)
	}
	return messages, nil
}

func (c Composer) payload(to Endpoint, r *docket.Record, event api.WebhookType, at affidavit.Instant) any {
	if to.IsSlackApp() {
		// Nothing reads this body. Erasing the entry finds it by the id and deletes it, which ends the message.
		return r.EntryID
	}
	link := api.ReviewURL(c.PublicURL, r.EntryID)
	if to.Format == slackFormat {
		return slackPayload(event, r.ToolName, link)
	}
	return api.Webhook{Type: event, Timestamp: at, Data: api.WebhookData{
		EntryID:      r.EntryID,
		TenantID:     r.TenantID,
		Version:      r.Version(),
		ReviewStatus: r.ReviewStatus(),
		ReviewURL:    link,
		Metadata:     r.Metadata,
	}}
}

package api

import "github.com/docket/docket/pkg/affidavit"

// A Webhook is the body that an endpoint is sent, signed as Standard Webhooks specifies.
type Webhook struct {
	Type WebhookType `json:"type"`
	// Timestamp is when the event happened. The header webhook-timestamp is when it was sent.
	Timestamp affidavit.Instant `json:"timestamp"`
	Data      WebhookData       `json:"data"`
}

// WebhookData is the entry as the event left it. It has no field values: a claim returns them.
type WebhookData struct {
	EntryID      string          `json:"entryId"`
	TenantID     string          `json:"tenantId"`
	Version      int             `json:"version"`
	ReviewStatus ReviewStatus    `json:"reviewStatus"`
	ReviewURL    string          `json:"reviewUrl"`
	Metadata     affidavit.Value `json:"metadata"`
}

// A WebhookType is an event, spelled as in docket.yaml.
type WebhookType string

// The events.
const (
	WebhookPending   WebhookType = "pending"
	WebhookReferred  WebhookType = "referred"
	WebhookEscalated WebhookType = "escalated"
	WebhookExpiring  WebhookType = "expiring"
	WebhookApproved  WebhookType = "approved"
	WebhookRejected  WebhookType = "rejected"
	WebhookExpired   WebhookType = "expired"
	WebhookWithdrawn WebhookType = "withdrawn"
	WebhookExecuted  WebhookType = "executed"
	WebhookFailed    WebhookType = "failed"
)

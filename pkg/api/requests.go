// Package api holds the requests, responses and socket frames of Docket's
// HTTP API, and the entry that they carry. They are plain types, so a client
// that imports them links neither the gate nor the tracer.
package api

import "github.com/docket/docket/pkg/affidavit"

// The limits of the API, in bytes.
const (
	MaxBodyBytes = 128 << 10
	// MaxMessagesBytes is what a filing's messages may take beside MaxBodyBytes.
	MaxMessagesBytes   = 2 << 20
	MaxIdentifierBytes = 256
	// MaxNoteBytes bounds a reason, a detail, metadata or an idempotency key.
	MaxNoteBytes  = 4 << 10
	MaxPageBytes  = 2_000_000
	MaxFrameBytes = 32 << 10
)

// MaxPageSize is the most entries on a page of a list.
const MaxPageSize = 200

// A FileRequest is the body of POST /v1/entries and POST /v1/drafts.
type FileRequest struct {
	Tool           string `json:"tool"`
	ConversationID string `json:"conversationId"`
	// UserID is the person on whose behalf the agent acts.
	UserID string `json:"userId,omitzero"`
	// Utterance is that person's unmodified words, from the host's own history.
	// It defaults to the start of their last message.
	Utterance string `json:"utterance,omitzero"`
	MessageID string `json:"messageId,omitzero"`
	Channel   string `json:"channel,omitzero"`

	Call

	// EntryID is a UUID, and IdempotencyKey any text unique in the conversation.
	// With neither, the same call in the same conversation replays.
	EntryID        string `json:"entryId,omitzero"`
	IdempotencyKey string `json:"idempotencyKey,omitzero"`
	ReviewerUserID string `json:"reviewerUserId,omitzero"`
	// Revises is the id of a rejected entry of the same user and tool, which this filing answers.
	Revises string `json:"revises,omitzero"`
	// Repeats is the id of an entry for the same call that has already run, so that the card can say when.
	Repeats string `json:"repeats,omitzero"`
	// Metadata is an object that comes back to agents and webhooks, and never to reviewers.
	Metadata affidavit.Value `json:"metadata,omitzero"`
	// ClaimToken claims the entry as it is filed, if a Standing Order approves it and its tool asks for no receipt.
	ClaimToken string `json:"claimToken,omitzero"`
	// Observe only records a call that the agent makes anyway. Nobody is asked, and nothing can be claimed.
	Observe bool `json:"observe,omitzero"`
}

// A DecideRequest is the body of POST /v1/entries/{id}/decide.
type DecideRequest struct {
	Decision   DecisionKind         `json:"decision"`
	Reason     string               `json:"reason,omitzero"`
	Amendments affidavit.Amendments `json:"amendments,omitzero"`
	// Relay names the person for whom a caller with the relay role decides.
	Relay *Relay `json:"relay,omitzero"`
}

// A ReferRequest is the body of POST /v1/entries/{id}/refer. It names a user or a group.
type ReferRequest struct {
	ReviewerUserID string `json:"reviewerUserId,omitzero"`
	ReviewerGroup  string `json:"reviewerGroup,omitzero"`
	Reason         string `json:"reason"`
}

// A WithdrawRequest is the body of POST /v1/entries/{id}/withdraw.
type WithdrawRequest struct {
	Reason string `json:"reason"`
}

// A RevokeRequest is the body of POST /v1/entries/{id}/revoke.
type RevokeRequest struct {
	Reason string `json:"reason"`
}

// A ClaimRequest is the body of POST /v1/entries/{id}/claim.
type ClaimRequest struct {
	// ClaimToken is chosen by the executor, and should be random.
	ClaimToken string `json:"claimToken"`
}

// A ReportRequest is the body of POST /v1/entries/{id}/report.
type ReportRequest struct {
	Outcome Execution `json:"outcome"`
	// Detail is an object with a code.
	Detail     affidavit.Value `json:"detail,omitzero"`
	ClaimToken string          `json:"claimToken,omitzero"`
	// IfUnclaimed refuses the report if anyone has claimed the entry.
	IfUnclaimed bool `json:"ifUnclaimed,omitzero"`
}

// A Relay is a machine's assertion that a person acted in another channel.
type Relay struct {
	MemberID        string `json:"memberId"`
	ChannelIdentity string `json:"channelIdentity"`
	MessageID       string `json:"messageId"`
}

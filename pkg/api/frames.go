package api

import (
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
)

// An Action is what a client asks for over the socket.
type Action string

// The actions of a client.
const (
	ActionSync   Action = "sync"
	ActionDecide Action = "decide"
	ActionPing   Action = "ping"
)

// A ClientFrame is a message from a reviewer's client.
type ClientFrame struct {
	Action Action `json:"action"`
	// ID comes back on the result or the error.
	ID string `json:"id,omitzero"`
	// Have lists the cards that a sync may skip, as versions by entry id.
	Have map[string]int `json:"have,omitzero"`

	DocketID   string               `json:"docketId,omitzero"`
	Decision   docket.DecisionKind  `json:"decision,omitzero"`
	Reason     string               `json:"reason,omitzero"`
	Amendments affidavit.Amendments `json:"amendments,omitzero"`
}

// A FrameType says which frame the server sent.
type FrameType string

// The frames of the server.
const (
	FrameCard   FrameType = "card"
	FrameNotice FrameType = "notice"
	FrameSynced FrameType = "synced"
	FrameResult FrameType = "result"
	FrameError  FrameType = "error"
	FramePong   FrameType = "pong"
)

// A CardFrame carries an Evidence Card. Frames may repeat or come late, so a
// client keeps the highest Version of each entry.
type CardFrame struct {
	Type     FrameType `json:"type"`
	DocketID string    `json:"docketId"`
	Version  int       `json:"version"`
	// CardDetail is nil if it would not fit in a frame. GET /v1/entries/{id}/card has it.
	*CardDetail
}

// CardDetail is a card with what a reviewer needs beside it.
type CardDetail struct {
	Card         docket.Card         `json:"card"`
	ToolName     string              `json:"toolName"`
	UserID       *string             `json:"userId"`
	ReviewStatus docket.ReviewStatus `json:"reviewStatus"`
	Utterance    *string             `json:"utterance"`

	FiledBy        string             `json:"filedBy"`
	Requirement    docket.Requirement `json:"requirement"`
	Policy         *docket.PolicyRef  `json:"policy"`
	ReviewerUserID *string            `json:"reviewerUserId"`
	ReviewerGroup  *string            `json:"reviewerGroup"`
	Steps          []docket.Step      `json:"steps"`
	// Fields declares each field, with the kinds that the card cannot name.
	Fields []docket.FieldSpec `json:"fields"`
	// Unrated names the fields whose confidence was not reported, and is assumed.
	Unrated []string `json:"unrated,omitzero"`
	// Untouched holds the entity's values that the write does not propose.
	Untouched map[string]affidavit.Value `json:"untouched,omitzero"`
}

// NewCardFrame returns the whole frame for r as it stands.
func NewCardFrame(r *docket.Record) CardFrame {
	return CardFrame{Type: FrameCard, DocketID: r.EntryID, Version: r.Version(), CardDetail: &CardDetail{
		Card:           r.Card(),
		ToolName:       r.ToolName,
		UserID:         orNull(r.UserID),
		ReviewStatus:   r.ReviewStatus(),
		Utterance:      orNull(r.Utterance),
		FiledBy:        r.FiledBy,
		Requirement:    r.Requirement,
		Policy:         r.Policy,
		ReviewerUserID: orNull(r.Reviewer.UserID),
		ReviewerGroup:  orNull(r.Reviewer.Group),
		Steps:          r.Steps(),
		Fields:         r.Fields,
		Unrated:        r.Unrated,
		Untouched:      r.Untouched,
	}}
}

// A NoticeFrame says that an entry has changed.
type NoticeFrame struct {
	Type         FrameType           `json:"type"`
	DocketID     string              `json:"docketId"`
	Version      int                 `json:"version"`
	Notification docket.Notification `json:"notification"`
}

// A SyncedFrame ends the answer to a sync.
type SyncedFrame struct {
	Type FrameType `json:"type"`
	// Gone lists the cards in Have that are no longer the reviewer's to decide.
	Gone []string `json:"gone"`
	// More means that the rest of the inbox is at GET /v1/inbox.
	More bool `json:"more"`
}

// A ResultFrame answers a decision that was recorded.
type ResultFrame struct {
	Type         FrameType           `json:"type"`
	ID           string              `json:"id"`
	ReviewStatus docket.ReviewStatus `json:"reviewStatus"`
}

// An ErrorFrame answers a frame that was refused.
type ErrorFrame struct {
	Type   FrameType   `json:"type"`
	ID     string      `json:"id"`
	Code   docket.Code `json:"code"`
	Detail string      `json:"detail"`
	// ReviewStatus is the entry's, when its state is the cause.
	ReviewStatus docket.ReviewStatus `json:"reviewStatus,omitzero"`
}

// A PongFrame answers a ping.
type PongFrame struct {
	Type FrameType `json:"type"`
}

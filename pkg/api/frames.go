package api

import "github.com/docket/docket/pkg/affidavit"

// An Action is what a client asks for over the socket.
type Action string

// The actions of a client.
const (
	ActionSync   Action = "sync"
	ActionDecide Action = "decide"
	ActionPing   Action = "ping"
	ActionWatch  Action = "watch"
)

// A ClientFrame is a message from a client.
type ClientFrame struct {
	Action Action `json:"action"`
	// ID comes back on the result or the error.
	ID string `json:"id,omitzero"`
	// Have lists the cards that a sync may skip, as versions by entry id.
	Have map[string]int `json:"have,omitzero"`
	// Digest takes the place of a Have that would not fit. The answer then has no
	// cards, and More unless the inbox has the same InboxDigest.
	Digest string `json:"digest,omitzero"`
	// DocketIDs are entries whose notices a watch adds to this socket.
	DocketIDs []string `json:"docketIds,omitzero"`

	DocketID   string               `json:"docketId,omitzero"`
	Decision   DecisionKind         `json:"decision,omitzero"`
	Reason     string               `json:"reason,omitzero"`
	Amendments affidavit.Amendments `json:"amendments,omitzero"`
}

// A FrameType says which frame the server sent.
type FrameType string

// The frames of the server.
const (
	FrameCard     FrameType = "card"
	FrameNotice   FrameType = "notice"
	FrameSynced   FrameType = "synced"
	FrameResult   FrameType = "result"
	FrameError    FrameType = "error"
	FramePong     FrameType = "pong"
	FrameRerouted FrameType = "rerouted"
	FrameWatching FrameType = "watching"
)

// A NoticeFrame says that an entry has changed.
type NoticeFrame struct {
	Type         FrameType    `json:"type"`
	DocketID     string       `json:"docketId"`
	Version      int          `json:"version"`
	Notification Notification `json:"notification"`
}

// A ReroutedFrame tells the old audience of an entry, and the new, of a hand-over or an escalation.
type ReroutedFrame struct {
	Type     FrameType `json:"type"`
	DocketID string    `json:"docketId"`
	Version  int       `json:"version"`
	Activity Activity  `json:"activity"`
}

// A WatchingFrame answers a watch. A notice follows for each entry that has left pending, and no later change goes untold.
type WatchingFrame struct {
	Type      FrameType `json:"type"`
	ID        string    `json:"id"`
	DocketIDs []string  `json:"docketIds"`
	// Missing lists the ids that are not the caller's to read, or do not exist.
	Missing []string `json:"missing,omitzero"`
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
	Type         FrameType    `json:"type"`
	ID           string       `json:"id"`
	ReviewStatus ReviewStatus `json:"reviewStatus"`
}

// An ErrorFrame answers a frame that was refused.
type ErrorFrame struct {
	Type   FrameType `json:"type"`
	ID     string    `json:"id"`
	Code   Code      `json:"code"`
	Detail string    `json:"detail"`
	// ReviewStatus is the entry's, when its state is the cause.
	ReviewStatus ReviewStatus `json:"reviewStatus,omitzero"`
}

// A PongFrame answers a ping.
type PongFrame struct {
	Type FrameType `json:"type"`
}

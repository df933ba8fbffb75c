package api

import (
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/evidence"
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
	// View is what to show. An export has none.
	View         *View        `json:"view,omitzero"`
	Card         Card         `json:"card"`
	ToolName     string       `json:"toolName"`
	UserID       *string      `json:"userId"`
	ReviewStatus ReviewStatus `json:"reviewStatus"`
	Utterance    *string      `json:"utterance"`

	// Summary is the tool's summary with the values filled in, and Description what the tool does.
	Summary     string `json:"summary,omitzero"`
	Description string `json:"description,omitzero"`
	// Fields declares each field, with the kinds that the card cannot name. Schema is the tool's, if it has one.
	Fields []FieldSpec     `json:"fields"`
	Schema affidavit.Value `json:"schema,omitzero"`
	// Sensitive lists the pointers of the values that are shown only as a placeholder.
	Sensitive []string `json:"sensitive,omitzero"`

	Trace evidence.Trace `json:"trace"`
	// Truncated means that the host left part of the conversation out.
	Truncated bool `json:"truncated,omitzero"`
	// Rationale is the model's own reason for the call.
	Rationale string `json:"rationale,omitzero"`
	// Unrated names the fields whose confidence was not reported, and is assumed.
	Unrated []string `json:"unrated,omitzero"`
	// Untouched holds the entity's values that the write does not propose.
	Untouched map[string]affidavit.Value `json:"untouched,omitzero"`
	// PreviouslyNull names the fields that were filed as null before. Any other null previous value is unknown.
	PreviouslyNull []string `json:"previouslyNull,omitzero"`
	// BeforeAmendment holds the fields that an amendment changed or dropped, as they were filed.
	BeforeAmendment []affidavit.Field `json:"beforeAmendment,omitzero"`

	Revises *Revision `json:"revises,omitzero"`
	Repeats *Repeat   `json:"repeats,omitzero"`
	Lineage Lineage   `json:"lineage"`
	// Preserved holds late edits that wait for a resubmission. Offered holds late
	// edits to an earlier entry, which came after this one had been filed without them.
	Preserved *PreservedAmendments `json:"preserved,omitzero"`
	Offered   *PreservedAmendments `json:"offered,omitzero"`
	// PreservedNulls and OfferedNulls name the fields that those edits set to null. Any other null leaves its field out.
	PreservedNulls []string `json:"preservedNulls,omitzero"`
	OfferedNulls   []string `json:"offeredNulls,omitzero"`

	ConversationID string      `json:"conversationId"`
	Channel        string      `json:"channel"`
	FiledBy        string      `json:"filedBy"`
	Requirement    Requirement `json:"requirement"`
	Policy         *PolicyRef  `json:"policy"`
	// Hold says why a Standing Order did not approve the entry. The card's warnings say the same in words.
	Hold           *Hold   `json:"hold,omitzero"`
	RequireReason  bool    `json:"requireReason,omitzero"`
	ReviewerUserID *string `json:"reviewerUserId"`
	ReviewerGroup  *string `json:"reviewerGroup"`
	// ReviewerNamed means that a policy chose the reviewer, so only an admin can hand the entry over.
	ReviewerNamed bool                `json:"reviewerNamed,omitzero"`
	Escalations   []PlannedEscalation `json:"escalations,omitzero"`
	Steps         []Step              `json:"steps"`
	// History is the entry's whole story. The last element's After is its audience now.
	History         []Activity      `json:"history"`
	Execution       *Execution      `json:"execution"`
	ExecutionDetail affidavit.Value `json:"executionDetail,omitzero"`

	// Related lists other entries of the same conversation and user, nearest first. Only GET /v1/entries/{id}/card has it.
	Related []Related `json:"related,omitzero"`
	// May says what the caller can do. A frame on the socket, which goes to many, has none.
	May *Permissions `json:"may,omitzero"`
}

// Related is another entry of the same conversation and user.
type Related struct {
	DocketID     string       `json:"docketId"`
	ToolName     string       `json:"toolName"`
	ReviewStatus ReviewStatus `json:"reviewStatus"`
	Execution    *Execution   `json:"execution,omitzero"`
	// Summary is there only if the caller may read that entry.
	Summary string `json:"summary,omitzero"`
}

// Permissions are what one caller can do to an entry as it stands.
type Permissions struct {
	Decide   bool `json:"decide"`
	Refer    bool `json:"refer"`
	Withdraw bool `json:"withdraw"`
	Resubmit bool `json:"resubmit"`
	Revoke   bool `json:"revoke"`
	// Settle means that the caller can report on a claimed write whose outcome is unknown.
	Settle bool `json:"settle"`
}

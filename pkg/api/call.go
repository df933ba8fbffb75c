package api

import (
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/evidence"
)

// A Call is one use of a tool. The model writes Args, Confidence and Rationale, and the
// host's own code the rest.
type Call struct {
	Args map[string]affidavit.Value `json:"args,omitzero"`
	// EntityID and Previous are the entity of an update or a delete, and its values now.
	EntityID string                     `json:"entityId,omitzero"`
	Previous map[string]affidavit.Value `json:"previous,omitzero"`
	// Confidence is from 0 to 1, by field.
	Confidence map[string]float64  `json:"confidence,omitzero"`
	Evidence   map[string]Evidence `json:"evidence,omitzero"`

	// Messages are the conversation that led to the call. Truncated means that the host left some out.
	Messages  []evidence.Message `json:"messages,omitzero"`
	Truncated bool               `json:"truncated,omitzero"`
	// Rationale is the model's own reason for the call.
	Rationale string `json:"rationale,omitzero"`
	// Concerns are what the host's own guardrail or second model found. Any concern holds back every Standing Order.
	Concerns []evidence.Concern `json:"concerns,omitzero"`
	// Schema and Description describe the tool, if it is an open one. For any other they count
	// for nothing, so an adapter can always send them, and cannot loosen what the config declares.
	Schema      affidavit.Value `json:"schema,omitzero"`
	Description string          `json:"description,omitzero"`
}

// Evidence is a value that a machine can vouch for.
type Evidence struct {
	Value affidavit.Value `json:"value"`
	// Source is External or Computed.
	Source affidavit.Source `json:"source"`
	// Binding is required, and is an external-ref or a computation-ref.
	Binding *affidavit.Binding `json:"binding"`
	// Confidence is 1 if nil.
	Confidence *float64 `json:"confidence,omitzero"`
	Note       string   `json:"note,omitzero"`
}

// A Draft holds what a person said in earlier turns about one tool's fields,
// so that those values keep their grade when the write is finally proposed.
type Draft struct {
	ProtocolVersion string            `json:"protocolVersion"`
	TenantID        string            `json:"tenantId"`
	ConversationID  string            `json:"conversationId"`
	ToolName        string            `json:"toolName"`
	Fields          []DraftField      `json:"fields"`
	UpdatedAt       affidavit.Instant `json:"updatedAt"`
}

// A DraftField is a value that was found in the person's words, and where.
type DraftField struct {
	Name  string          `json:"name"`
	Value affidavit.Value `json:"value"`
	Tag   affidavit.Tag   `json:"tag"`
}

package api

import "github.com/docket/docket/pkg/affidavit"

// An Entry is the protocol's DocketEntry, key for key.
type Entry struct {
	ProtocolVersion string `json:"protocolVersion"`
	EntryID         string `json:"entryId"`
	TenantID        string `json:"tenantId"`
	ConversationID  string `json:"conversationId"`
	Channel         string `json:"channel"`
	ToolName        string `json:"toolName"`
	// Affidavit is the write as proposed. It is never edited.
	Affidavit *affidavit.Affidavit `json:"affidavit"`
	// AmendedAffidavit is the write as accepted, if a reviewer edited it.
	AmendedAffidavit *affidavit.Affidavit `json:"amendedAffidavit"`
	Requirement      Requirement          `json:"requirement"`
	Status           Status               `json:"status"`
	// Execution is nil unless the entry is approved.
	Execution *Execution `json:"execution"`
	Blocked   *Blocked   `json:"blocked"`
	// Approvals is nil unless the requirement is MultiParty.
	Approvals           []Approval           `json:"approvals"`
	Attestation         *Attestation         `json:"attestation"`
	Amendments          affidavit.Amendments `json:"amendments"`
	PreservedAmendments *PreservedAmendments `json:"preservedAmendments"`
	Decision            *Decision            `json:"decision"`
	Lineage             Lineage              `json:"lineage"`
	FiledAt             affidavit.Instant    `json:"filedAt"`
	ExpiresAt           affidavit.Instant    `json:"expiresAt"`
	// DecidedAt is when the entry left pending, which for an expired one is its deadline.
	DecidedAt       *affidavit.Instant `json:"decidedAt"`
	ExecutionDetail affidavit.Value    `json:"executionDetail"`
}

// Accepted returns the affidavit with any accepted amendments applied.
func (e *Entry) Accepted() *affidavit.Affidavit {
	if e.AmendedAffidavit != nil {
		return e.AmendedAffidavit
	}
	return e.Affidavit
}

// AwaitsExecution reports whether e is approved and no executor has reported.
func (e *Entry) AwaitsExecution() bool {
	return e.Execution != nil && *e.Execution == Unexecuted
}

// A Status is an entry's place in review. It leaves Pending once.
type Status string

// The statuses of an entry.
const (
	Pending   Status = "pending"
	Approved  Status = "approved"
	Rejected  Status = "rejected"
	Expired   Status = "expired"
	Withdrawn Status = "withdrawn"
)

// An Execution says what became of an approved write.
type Execution string

// The outcomes of an approved write.
const (
	Unexecuted Execution = "unexecuted"
	Executed   Execution = "executed"
	Failed     Execution = "failed"
)

// A RequirementKind says what it takes to approve an entry.
type RequirementKind string

// The four requirements.
const (
	StandingOrder        RequirementKind = "StandingOrder"
	ReviewerConfirmation RequirementKind = "ReviewerConfirmation"
	ReferralRequired     RequirementKind = "ReferralRequired"
	MultiParty           RequirementKind = "MultiParty"
)

// A Requirement is a kind and, for MultiParty, how many of which people.
type Requirement struct {
	Kind      RequirementKind `json:"kind"`
	Approvers []string        `json:"approvers,omitzero"`
	Required  int             `json:"required,omitzero"`
}

// Blocked marks a pending entry that no decision can settle.
type Blocked struct {
	// Code is ErrRequirementNotImplemented, with Level, or ErrCoverageRefused, with the rest.
	Code     Code            `json:"code"`
	Level    RequirementKind `json:"level,omitzero"`
	Category CoverageGap     `json:"category,omitzero"`
	ToolName string          `json:"toolName,omitzero"`
}

// A DecisionKind is what someone chose.
type DecisionKind string

// The kinds of decision.
const (
	Approve  DecisionKind = "approve"
	Reject   DecisionKind = "reject"
	Withdraw DecisionKind = "withdraw"
)

// A Decision is the act that took an entry out of Pending.
type Decision struct {
	Kind   DecisionKind      `json:"kind"`
	Reason *string           `json:"reason"`
	At     affidavit.Instant `json:"at"`
	By     string            `json:"by"`
}

// An Approval is one person's decision on a MultiParty entry.
type Approval struct {
	Approver    string            `json:"approver"`
	Decision    DecisionKind      `json:"decision"`
	Reason      *string           `json:"reason"`
	At          affidavit.Instant `json:"at"`
	Attestation Attestation       `json:"attestation"`
}

// An Attestation says who can be held to a decision.
type Attestation struct {
	By      Attestor          `json:"by"`
	At      affidavit.Instant `json:"at"`
	EntryID string            `json:"entryId"`
}

// An AttestorKind says which fields of an Attestor are set.
type AttestorKind string

// The kinds of attestor.
const (
	ByMember         AttestorKind = "member"           // ID
	ByMemberViaRelay AttestorKind = "member-via-relay" // MemberID and Relay
	ByStandingOrder  AttestorKind = "standing-order"   // PolicyID and Version
	ByMultiParty     AttestorKind = "multi-party"      // Approvers
)

// An Attestor is a person, a policy or a quorum.
type Attestor struct {
	Kind      AttestorKind        `json:"kind"`
	ID        string              `json:"id,omitzero"`
	MemberID  string              `json:"memberId,omitzero"`
	Relay     *affidavit.RelayRef `json:"relay,omitzero"`
	PolicyID  string              `json:"policyId,omitzero"`
	Version   string              `json:"version,omitzero"`
	Approvers []Attestor          `json:"approvers,omitzero"`
}

// PreservedAmendments are edits that came after the deadline, kept for a resubmission.
type PreservedAmendments struct {
	Amendments affidavit.Amendments `json:"amendments"`
	At         affidavit.Instant    `json:"at"`
	By         string               `json:"by"`
}

// Lineage links an expired entry and its resubmission.
type Lineage struct {
	Supersedes   *string `json:"supersedes"`
	SupersededBy *string `json:"supersededBy"`
}

// DecisionOf returns what an approver of a MultiParty entry chose, or nil if they have not.
func (e *Entry) DecisionOf(approver string) *DecisionKind {
	for _, approval := range e.Approvals {
		if approval.Approver == approver {
			return &approval.Decision
		}
	}
	return nil
}

// A CoverageGap is a way in which a tool's write can get past the gate.
type CoverageGap string

// The gaps in coverage.
const (
	NoExecute        CoverageGap = "no-execute"        // the tool has no function to replace
	ProviderExecuted CoverageGap = "provider-executed" // the model's provider runs it
	HostedMCP        CoverageGap = "hosted-mcp"        // a remote MCP server runs it
)

package api

import "github.com/docket/docket/pkg/affidavit"

// A Card is the protocol's EvidenceCardRequest: what a reviewer is shown.
type Card struct {
	ProtocolVersion      string               `json:"protocolVersion"`
	DocketID             string               `json:"docketId"`
	Affidavit            *affidavit.Affidavit `json:"affidavit"`
	RequiredBy           affidavit.Instant    `json:"requiredBy"`
	PriorAmendments      affidavit.Amendments `json:"priorAmendments"`
	PopulatedConfidence  *float64             `json:"populatedConfidence"`
	EmptyFieldCount      int                  `json:"emptyFieldCount"`
	Blocked              *Blocked             `json:"blocked"`
	Presentation         []Presentation       `json:"presentation,omitzero"`
	Warnings             []string             `json:"warnings,omitzero"`
	HostOperation        string               `json:"hostOperation,omitzero"`
	RequiresConfirmation bool                 `json:"requiresConfirmation"`
	MultiParty           *Quorum              `json:"multiParty"`
}

// A Presentation is a hint for drawing a field's input.
type Presentation struct {
	Name          string            `json:"name"`
	Kind          affidavit.Kind    `json:"kind"`
	AllowedValues []affidavit.Value `json:"allowedValues,omitzero"`
	Pattern       string            `json:"pattern,omitzero"`
}

// A Quorum shows how far a MultiParty entry has come.
type Quorum struct {
	Approvers []Approver `json:"approvers"`
	Required  int        `json:"required"`
}

// An Approver is one listed person and what they chose, if anything.
type Approver struct {
	ID      string        `json:"id"`
	Decided *DecisionKind `json:"decided"`
}

package api

import "github.com/docket/docket/pkg/affidavit"

// Insights is one page of the answer to GET /v1/insights. A tool and a day may have a row on several pages, and those add up.
type Insights struct {
	// From and To are the times of filing that are covered. To is exclusive.
	From affidavit.Instant `json:"from"`
	To   affidavit.Instant `json:"to"`
	// DecisionSeconds are the upper ends of all but the last of each row's Decisions.
	DecisionSeconds []int     `json:"decisionSeconds"`
	Items           []Insight `json:"items"`
	NextCursor      *string   `json:"nextCursor"`
}

// An Insight counts the entries of one tool that were filed on one day, in UTC.
type Insight struct {
	Tool string `json:"tool"`
	Day  string `json:"day"`
	// Outcomes and Holds leave out what did not happen.
	Outcomes map[Outcome]int  `json:"outcomes"`
	Holds    map[HoldKind]int `json:"holds"`
	// Decisions counts the approvals and rejections by people, by how long they took.
	Decisions []int `json:"decisions"`
}

package api

import (
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/evidence"
)

// A Record is an entry as every route returns it.
type Record struct {
	Entry          Entry           `json:"entry"`
	ReviewStatus   ReviewStatus    `json:"reviewStatus"`
	Version        int             `json:"version"`
	CanonicalHash  string          `json:"canonicalHash"`
	ReviewURL      string          `json:"reviewUrl"`
	UserID         *string         `json:"userId"`
	FiledBy        string          `json:"filedBy"`
	ReviewerUserID *string         `json:"reviewerUserId"`
	ReviewerGroup  *string         `json:"reviewerGroup"`
	Policy         *PolicyRef      `json:"policy"`
	Steps          []Step          `json:"steps"`
	Claim          *Claim          `json:"claim"`
	ReportedBy     *string         `json:"reportedBy"`
	Metadata       affidavit.Value `json:"metadata"`
	// Trace says where each value came from, amendments applied.
	Trace evidence.Trace `json:"trace"`
	// Truncated means that the host left part of the conversation out.
	Truncated bool `json:"truncated,omitzero"`
	// Values are what to write, amendments applied. They are nil unless the entry is approved.
	// Only the answer to a claim has the sensitive ones, and only until the report.
	Values map[string]affidavit.Value `json:"values"`
	// Observed is what would have happened to a call that was only observed.
	Observed *Observation `json:"observed,omitzero"`
	// ClaimBy is when an approval goes stale if nobody has claimed it.
	ClaimBy *affidavit.Instant `json:"claimBy,omitzero"`
	// Receipt is a signed Receipt. Only the answer to a claim has one, for a tool that asks.
	Receipt string `json:"receipt,omitzero"`
}

// A Claim says who took an approved entry for execution.
type Claim struct {
	By string            `json:"by"`
	At affidavit.Instant `json:"at"`
}

// ReviewURL returns the link to an entry's card in the reviewer's page.
func ReviewURL(baseURL, entryID string) string { return baseURL + "/#/entries/" + entryID }

// A Filing is the answer to a filing or a resubmission.
type Filing struct {
	Record
	// Replayed means that the entry already existed.
	Replayed bool `json:"replayed"`
	// Differs means that a replay asked for something else than what was stored.
	Differs bool `json:"differs,omitzero"`
	// Claimed means that the filing's claimToken holds the claim, so this is the answer to a claim.
	Claimed bool `json:"claimed,omitzero"`
}

// A Page is part of a list. It may be short, or empty, and still have a NextCursor.
type Page[Item any] struct {
	Items      []Item  `json:"items"`
	NextCursor *string `json:"nextCursor"`
	// Examined counts the entries that were looked at for this page, kept or not. Its sum is the progress of a search.
	Examined int `json:"examined"`
}

// A SocketTicket is a URL that opens one socket, once, before ExpiresAt.
type SocketTicket struct {
	URL       string            `json:"url"`
	ExpiresAt affidavit.Instant `json:"expiresAt"`
}

// A Role is a set of things that a token may do.
type Role string

// The roles.
const (
	RoleAgent    Role = "agent"
	RoleEvidence Role = "evidence"
	RoleReviewer Role = "reviewer"
	RoleRelay    Role = "relay"
	RoleAdmin    Role = "admin"
)

// Roles lists every role.
func Roles() []Role { return []Role{RoleAgent, RoleEvidence, RoleReviewer, RoleRelay, RoleAdmin} }

// Me is the caller as the service sees them.
type Me struct {
	TenantID string   `json:"tenantId"`
	UserID   string   `json:"userId"`
	Roles    []Role   `json:"roles"`
	Groups   []string `json:"groups"`
	// ExpiresAt is when the token does.
	ExpiresAt affidavit.Instant `json:"expiresAt"`
	// ServerTime lets a client count down to a deadline despite its own clock.
	ServerTime affidavit.Instant `json:"serverTime"`
}

// Tools is the answer to GET /v1/tools.
type Tools struct {
	Items []Tool `json:"items"`
}

// SignIn tells the reviewer's page how people sign in. It has no providers under docket dev.
type SignIn struct {
	Providers []Provider `json:"providers"`
}

// A Provider is an OIDC issuer with a client for the reviewer's page.
type Provider struct {
	Issuer   string `json:"issuer"`
	ClientID string `json:"clientId"`
	// Scope is what the page asks for, separated by spaces.
	Scope string `json:"scope"`
	// Audience is set for issuers that want it in the authorization request.
	Audience string `json:"audience,omitzero"`
}

package api

import "github.com/docket/docket/pkg/affidavit"

// KeysPath is where the keys that verify receipts are published.
const KeysPath = "/.well-known/jwks.json"

// A Receipt is the payload of the JWS with which an executor proves that its write was approved.
type Receipt struct {
	// Issuer is Docket's public URL, Tool the tool's name and EntryID the entry's id.
	Issuer  string `json:"iss"`
	Tool    string `json:"aud"`
	EntryID string `json:"jti"`
	// IssuedAt and ExpiresAt are in seconds since 1970.
	IssuedAt  int64   `json:"iat"`
	ExpiresAt int64   `json:"exp"`
	TenantID  string  `json:"tenantId"`
	EntityID  *string `json:"entityId"`
	// Values have a placeholder for each sensitive value.
	Values map[string]affidavit.Value `json:"values"`
	// ApprovedBy lists the people who approved. It is empty if a Standing Order did.
	ApprovedBy []string   `json:"approvedBy"`
	Policy     *PolicyRef `json:"policy"`
}

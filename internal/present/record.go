// Package present turns a stored record into the plain types that the API sends.
package present

import (
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// Record returns r as the API shows it, with its metadata and without its
// sensitive values. baseURL is where the reviewer's page is served.
func Record(r *docket.Record, baseURL string) api.Record {
	shown := api.Record{
		Entry:          r.Entry,
		ReviewStatus:   r.ReviewStatus(),
		Version:        r.Version(),
		CanonicalHash:  r.CanonicalHash,
		ReviewURL:      api.ReviewURL(baseURL, r.EntryID),
		UserID:         orNull(r.UserID),
		FiledBy:        r.FiledBy,
		ReviewerUserID: orNull(r.Reviewer.UserID),
		ReviewerGroup:  orNull(r.Reviewer.Group),
		Policy:         r.Policy,
		Steps:          r.Steps(),
		ReportedBy:     orNull(r.ReportedBy),
		Metadata:       r.Metadata,
		Trace:          r.Trace(),
		Truncated:      r.Truncated,
		Observed:       r.Observed,
		ClaimBy:        r.ClaimBy,
	}
	if r.Claim != nil {
		shown.Claim = &api.Claim{By: r.Claim.By, At: r.Claim.At}
	}
	if r.Status == docket.Approved {
		shown.Values = r.Values()
	}
	return shown
}

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

package client

import (
	"context"
	"net/http"

	"github.com/docket/docket/pkg/api"
)

func entryPath(id string) string { return "/v1/entries/" + segment(id) }

// File proposes a write. Filing it again returns the stored entry, with Replayed set.
func (c *Client) File(ctx context.Context, filing api.FileRequest) (*api.Filing, error) {
	return call[api.Filing](ctx, c, request{method: http.MethodPost, path: "/v1/entries", body: filing})
}

// Draft remembers what was said in this turn, for a later filing, and returns all that is held so far.
func (c *Client) Draft(ctx context.Context, turn api.FileRequest) (*api.Draft, error) {
	return call[api.Draft](ctx, c, request{method: http.MethodPost, path: "/v1/drafts", body: turn})
}

// Resubmit files an expired entry again and returns its successor.
func (c *Client) Resubmit(ctx context.Context, id string) (*api.Filing, error) {
	return call[api.Filing](ctx, c, request{method: http.MethodPost, path: entryPath(id) + "/resubmit"})
}

// Get returns an entry as it stands.
func (c *Client) Get(ctx context.Context, id string) (*api.Record, error) {
	return call[api.Record](ctx, c, request{method: http.MethodGet, path: entryPath(id)})
}

// Card returns an entry's Evidence Card.
func (c *Client) Card(ctx context.Context, id string) (*api.CardFrame, error) {
	return call[api.CardFrame](ctx, c, request{method: http.MethodGet, path: entryPath(id) + "/card"})
}

// Claim takes an approved entry for execution. One token ever gets it, and that
// token gets it again even after the report: check Entry.AwaitsExecution before writing.
func (c *Client) Claim(ctx context.Context, id, claimToken string) (*api.Record, error) {
	claim := api.ClaimRequest{ClaimToken: claimToken}
	return call[api.Record](ctx, c, request{method: http.MethodPost, path: entryPath(id) + "/claim", body: claim})
}

// Report records what became of an approved write, once.
func (c *Client) Report(ctx context.Context, id string, report api.ReportRequest) (*api.Record, error) {
	isOwn := func(_ context.Context, r *api.Record) (bool, error) {
		outcome := r.Entry.Execution
		return outcome != nil && *outcome == report.Outcome && r.Entry.ExecutionDetail.Equal(report.Detail), nil
	}
	return call[api.Record](ctx, c, request{method: http.MethodPost, path: entryPath(id) + "/report", body: report, isOwn: isOwn})
}

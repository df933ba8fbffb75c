package client

import (
	"context"
	"iter"
	"maps"
	"net/http"
	"net/url"
	"strconv"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// A Filter chooses entries. The zero value chooses all, oldest first.
type Filter struct {
	Status         docket.Status
	Execution      docket.Execution
	ConversationID string
	NewestFirst    bool
	// PageSize is how many entries one request asks for. The default is the service's.
	PageSize int
}

// List yields the tenant's entries. Like every iterator here, it fetches a page
// when it needs one, and ends after yielding an error.
func (c *Client) List(ctx context.Context, filter Filter) iter.Seq2[*api.Record, error] {
	query := url.Values{
		"status":         {string(filter.Status)},
		"execution":      {string(filter.Execution)},
		"conversationId": {filter.ConversationID},
	}
	maps.DeleteFunc(query, func(_ string, values []string) bool { return values[0] == "" })
	if filter.NewestFirst {
		query.Set("order", "desc")
	}
	if filter.PageSize != 0 {
		query.Set("limit", strconv.Itoa(filter.PageSize))
	}
	return items[api.Record](ctx, c, "/v1/entries", query)
}

// Inbox yields the entries that the caller may decide now.
func (c *Client) Inbox(ctx context.Context) iter.Seq2[*api.Record, error] {
	return items[api.Record](ctx, c, "/v1/inbox", nil)
}

// inboxCards yields the inbox as Evidence Cards.
func (c *Client) inboxCards(ctx context.Context) iter.Seq2[*api.CardFrame, error] {
	return items[api.CardFrame](ctx, c, "/v1/inbox", url.Values{"view": {"cards"}, "limit": {strconv.Itoa(docket.MaxPageSize)}})
}

// Settled yields the settled entries that were addressed to the caller, newest first.
func (c *Client) Settled(ctx context.Context) iter.Seq2[*api.Record, error] {
	return items[api.Record](ctx, c, "/v1/inbox", url.Values{"settled": {"true"}})
}

// Open yields what a conversation still has to deal with: its pending entries,
// then those approved and not yet executed.
func (c *Client) Open(ctx context.Context, conversationID string) iter.Seq2[*api.Record, error] {
	return items[api.Record](ctx, c, conversationPath(conversationID)+"/open", nil)
}

// items follows the cursor to its end, since even an empty page may have one.
func items[Item any](ctx context.Context, c *Client, path string, first url.Values) iter.Seq2[*Item, error] {
	return func(yield func(*Item, error) bool) {
		query := url.Values{}
		maps.Copy(query, first)
		for {
			page, err := call[api.Page[Item]](ctx, c, request{method: http.MethodGet, path: path, query: query})
			if err != nil {
				yield(nil, err)
				return
			}
			for i := range page.Items {
				if !yield(&page.Items[i], nil) {
					return
				}
			}
			if page.NextCursor == nil {
				return
			}
			query.Set("cursor", *page.NextCursor)
		}
	}
}

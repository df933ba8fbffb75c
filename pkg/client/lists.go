package client

import (
	"context"
	"iter"
	"maps"
	"net/http"
	"net/url"

	"github.com/docket/docket/pkg/api"
)

// List yields the tenant's entries. Like every iterator here, it fetches a page
// when it needs one, and ends after yielding an error.
func (c *Client) List(ctx context.Context, filter Filter) iter.Seq2[*api.Record, error] {
	return items[api.Record](ctx, c, "/v1/entries", filter.query())
}

// ListCards is List with an Evidence Card for each entry.
func (c *Client) ListCards(ctx context.Context, filter Filter) iter.Seq2[*api.CardFrame, error] {
	return items[api.CardFrame](ctx, c, "/v1/entries", viewOf("cards", filter.query()))
}

// Inbox yields the entries that the caller may decide now.
func (c *Client) Inbox(ctx context.Context) iter.Seq2[*api.Record, error] {
	return c.Shelf(ctx, ShelfWaiting, Filter{})
}

// Settled yields the settled entries that were addressed to the caller, newest first.
func (c *Client) Settled(ctx context.Context) iter.Seq2[*api.Record, error] {
	return c.Shelf(ctx, ShelfSettled, Filter{})
}

// Shelf yields one of a reviewer's own lists. The filter cannot have a ConversationID.
func (c *Client) Shelf(ctx context.Context, shelf Shelf, filter Filter) iter.Seq2[*api.Record, error] {
	return items[api.Record](ctx, c, "/v1/inbox", shelf.query(filter))
}

// ShelfCards is Shelf with an Evidence Card for each entry.
func (c *Client) ShelfCards(ctx context.Context, shelf Shelf, filter Filter) iter.Seq2[*api.CardFrame, error] {
	return items[api.CardFrame](ctx, c, "/v1/inbox", viewOf("cards", shelf.query(filter)))
}

// Open yields what a conversation still has to deal with: its pending entries,
// then those approved and not yet executed.
func (c *Client) Open(ctx context.Context, conversationID string) iter.Seq2[*api.Record, error] {
	return items[api.Record](ctx, c, conversationPath+"/open", inConversation(conversationID))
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

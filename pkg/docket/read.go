package docket

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"regexp"

	"github.com/docket/docket/pkg/api"
)

const (
	// MaxPageSize is the most records on a page.
	MaxPageSize     = api.MaxPageSize
	defaultPageSize = 50
	// maxFetches bounds the work for one page to about 1,000 records, so that a search
	// which matches little still answers soon and can be cancelled.
	maxFetches = 5
)

// Get returns one entry of a tenant. If it is overdue it is expired first,
// under the guard, so the answer is final.
func (g *Gate) Get(ctx context.Context, tenantID, id string) (*Record, error) {
	r, err := g.load(ctx, Key{tenantID, id})
	if err != nil {
		return nil, err
	}
	return g.settle(ctx, r)
}

// Paging asks for one page. The zero value is the first, of 50.
type Paging struct {
	Limit  int
	Cursor string
}

// A Page is some records and the way to the next. A page may be short, or even
// empty, and still have a Cursor.
type Page struct {
	Records []*Record
	// Cursor is empty after the last page.
	Cursor string
	// Examined counts the entries that were looked at for this page, kept or not. No entry is counted on two pages.
	Examined int

	// examinedBy is what Examined was when each of the Records was found.
	examinedBy map[*Record]int
}

// Truncate returns the first n records of p, at least one, with a cursor that follows on from them.
func (p Page) Truncate(n int) Page {
	if n = max(n, 1); n >= len(p.Records) {
		return p
	}
	last := p.Records[n-1]
	p.Records, p.Cursor, p.Examined = p.Records[:n], cursor{last.Status == Approved, last.Position()}.String(), p.examinedBy[last]
	return p
}

// List returns entries in filing order. An overdue entry reads as expired, but
// listing does not settle it.
func (g *Gate) List(ctx context.Context, filter Filter, paging Paging) (Page, error) {
	from, limit, err := paging.parse()
	if err != nil {
		return Page{}, err
	}
	return g.fill(ctx, Page{}, filter, cursor{position: from.position}, limit)
}

// Open returns what a conversation still has to deal with: its pending
// entries, then those approved and not yet executed. With no conversationID it
// covers the tenant.
func (g *Gate) Open(ctx context.Context, tenantID, conversationID string, paging Paging) (Page, error) {
	from, limit, err := paging.parse()
	if err != nil {
		return Page{}, err
	}
	filter := Filter{TenantID: tenantID, ConversationID: conversationID, Statuses: []Status{Pending}}
	var page Page
	if !from.pastPending {
		if page, err = g.fill(ctx, page, filter, from, limit); err != nil || page.Cursor != "" {
			return page, err
		}
		from = cursor{pastPending: true}
	}
	filter.Statuses, filter.Execution = []Status{Approved}, Unexecuted
	return g.fill(ctx, page, filter, from, limit)
}

// fill adds to page what f keeps from a cursor on, until it has limit records or has done enough for one request.
func (g *Gate) fill(ctx context.Context, page Page, f Filter, from cursor, limit int) (Page, error) {
	keeps, err := f.compile()
	if err != nil {
		return Page{}, err
	}
	query, now := f.query(from.position), g.Now()
	// One record more than the limit shows whether another page follows.
	query.Limit = limit + 1 - len(page.Records)
	for range maxFetches {
		stored, next, err := g.cfg.Store.List(ctx, query)
		if err != nil {
			return Page{}, fmt.Errorf("listing entries: %w", err)
		}
		for _, r := range stored {
			page.Examined++
			if r = r.asOf(now); keeps(r) {
				page.add(r)
			}
		}
		if f.passed(next) {
			next = ""
		}
		if query.After, query.Limit = next, MaxPageSize; next == "" || len(page.Records) > limit {
			break
		}
	}
	page.Cursor = cursor{from.pastPending, query.After}.String()
	return page.Truncate(limit), nil
}

func (p *Page) add(r *Record) {
	if p.examinedBy == nil {
		p.examinedBy = map[*Record]int{}
	}
	p.Records, p.examinedBy[r] = append(p.Records, r), p.Examined
}

// A cursor is a position and, for Open, which of its two lists that is in.
type cursor struct {
	pastPending bool
	position    string
}

var cursorShape = regexp.MustCompile(`^([ap])([0-9a-f]{14}\.[0-9a-f-]{36})$`)

func (c cursor) String() string {
	if c.position == "" {
		return ""
	}
	list := "p"
	if c.pastPending {
		list = "a"
	}
	return base64.RawURLEncoding.EncodeToString([]byte(list + c.position))
}

func (p Paging) parse() (from cursor, limit int, err error) {
	if p.Limit < 0 {
		return cursor{}, 0, Refuse(ErrInvalidRequest, "limit cannot be negative")
	}
	limit = min(cmp.Or(p.Limit, defaultPageSize), MaxPageSize)
	if p.Cursor == "" {
		return cursor{}, limit, nil
	}
	decoded, err := base64.RawURLEncoding.DecodeString(p.Cursor)
	parts := cursorShape.FindStringSubmatch(string(decoded))
	if err != nil || parts == nil {
		return cursor{}, 0, Refuse(ErrInvalidRequest, "cursor is not one that a page gave")
	}
	return cursor{parts[1] == "a", parts[2]}, limit, nil
}

func (g *Gate) load(ctx context.Context, key Key) (*Record, error) {
	id, ok := normalID(key.EntryID)
	if !ok {
		return nil, notFound()
	}
	r, err := g.cfg.Store.Get(ctx, Key{key.TenantID, id})
	switch {
	case errors.Is(err, ErrEntryNotFound):
		return nil, notFound()
	case err != nil:
		return nil, fmt.Errorf("reading entry: %w", err)
	case r.TenantID != key.TenantID: // The gate does not trust a store to keep tenants apart.
		return nil, notFound()
	default:
		return r, nil
	}
}

func notFound() error { return Refuse(ErrEntryNotFound, "there is no such entry") }

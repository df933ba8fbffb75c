package service

import (
	"cmp"
	"context"
	"slices"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/service/access"
	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// A Page holds its items encoded, because it ends at a size in bytes.
type Page = api.Page[wire.Raw]

// A View says what a list's items are. The zero View gives records.
type View string

// The other views.
const (
	ViewCards    View = "cards"
	ViewVersions View = "versions"
)

// A Listing asks for one page of a list.
type Listing struct {
	Filter docket.Filter
	Paging docket.Paging
	View   View
}

// List returns the tenant's entries that pass the filter.
func (s *Service) List(ctx context.Context, who *auth.Identity, l Listing) (*Page, error) {
	if err := s.Allow(who, OpList); err != nil {
		return nil, err
	}
	p := access.Caller(who).Principal
	l.Filter.Keep = func(r *docket.Record) bool { return !s.agents.Hides(p, r) }
	return s.list(ctx, who, l)
}

// Open returns a conversation's pending entries, then its approved and unexecuted ones.
func (s *Service) Open(ctx context.Context, who *auth.Identity, conversationID string, paging docket.Paging) (*Page, error) {
	if err := cmp.Or(s.Allow(who, OpList), requiredIdentifier("conversationId", conversationID)); err != nil {
		return nil, err
	}
	page, err := s.gate.Open(ctx, who.TenantID, conversationID, paging)
	if err != nil {
		return nil, err
	}
	p := access.Caller(who).Principal
	page.Records = slices.DeleteFunc(page.Records, func(r *docket.Record) bool { return s.agents.Hides(p, r) })
	return s.encodePage(ctx, who, page, "")
}

func (s *Service) list(ctx context.Context, who *auth.Identity, l Listing) (*Page, error) {
	if err := checkFilter(&l.Filter); err != nil {
		return nil, err
	}
	l.Filter.TenantID = who.TenantID
	page, err := s.gate.List(ctx, l.Filter, l.Paging)
	if err != nil {
		return nil, err
	}
	return s.encodePage(ctx, who, page, l.View)
}

func (s *Service) encodePage(ctx context.Context, who *auth.Identity, page docket.Page, view View) (*Page, error) {
	const envelopeBytes = 128
	encoded, size := &Page{Items: make([]wire.Raw, 0, len(page.Records))}, envelopeBytes
	for i, r := range page.Records {
		item, err := s.encodeItem(ctx, who, r, view)
		if err != nil {
			return nil, err
		}
		if size += len(item) + len(","); size > api.MaxPageBytes && i > 0 {
			page = page.Truncate(i)
			break
		}
		encoded.Items = append(encoded.Items, item)
	}
	if encoded.Examined = page.Examined; page.Cursor != "" {
		encoded.NextCursor = &page.Cursor
	}
	return encoded, nil
}

func (s *Service) encodeItem(ctx context.Context, who *auth.Identity, r *docket.Record, view View) ([]byte, error) {
	switch view {
	case ViewCards:
		return wire.Marshal(s.showCard(ctx, access.Caller(who).Principal, r))
	case ViewVersions:
		return wire.Marshal(api.CardVersion{DocketID: r.EntryID, Version: r.Version()})
	default:
		return wire.Marshal(s.show(who, r))
	}
}

package service

import (
	"context"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/service/access"
	"github.com/docket/docket/pkg/docket"
)

// A Shelf is one of a reviewer's lists. The zero Shelf is what they may decide now.
type Shelf string

// The other shelves.
const (
	// ShelfSettled was addressed to them and is settled.
	ShelfSettled Shelf = "settled"
	// ShelfAddressed is addressed to them and does not wait for them, which adds what they have voted on.
	ShelfAddressed Shelf = "addressed"
	// ShelfProposed is what they proposed, resubmitted or handed over. No index has it, so it is scanned.
	ShelfProposed Shelf = "proposed"
)

// Inbox returns a page of one of a reviewer's lists.
func (s *Service) Inbox(ctx context.Context, who *auth.Identity, shelf Shelf, l Listing) (*Page, error) {
	if err := s.Allow(who, OpInbox); err != nil {
		return nil, err
	}
	l.Filter = onShelf(who, shelf, l.Filter)
	return s.list(ctx, who, l)
}

func onShelf(who *auth.Identity, shelf Shelf, f docket.Filter) docket.Filter {
	p := access.Caller(who).Principal
	f.TenantID, f.Audience = who.TenantID, access.Addresses(who.UserID, who.Groups)
	switch shelf {
	case ShelfSettled:
		f.Keep = func(r *docket.Record) bool { return r.Status != docket.Pending }
		if f.Statuses == nil {
			f.Statuses = []docket.Status{docket.Approved, docket.Rejected, docket.Expired, docket.Withdrawn}
		}
	case ShelfAddressed:
		f.Keep = func(r *docket.Record) bool { return !access.Awaits(p, r) }
	case ShelfProposed:
		f.Audience, f.Keep = nil, func(r *docket.Record) bool { return access.Raised(who.UserID, r) }
	default:
		f.Keep = func(r *docket.Record) bool { return access.Awaits(p, r) }
		if f.Statuses == nil {
			f.Statuses = []docket.Status{docket.Pending}
		}
	}
	return f
}

package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/internal/index"
)

const (
	insertEntry = `INSERT INTO docket_entries (tenant, entry_id, place, conversation, inbox, status, state, version, due_at, body)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT DO NOTHING`
	selectEntry = `SELECT entry_id, body FROM docket_entries WHERE tenant = $1 AND entry_id = $2`
	// The place tells a record from one that was filed under its id after it was deleted.
	unchanged   = `tenant = $1 AND entry_id = $2 AND status = $3 AND version = $4 AND place = $5`
	updateEntry = `UPDATE docket_entries SET inbox = $6, status = $7, state = $8, version = $9, due_at = $10, body = $11 WHERE ` + unchanged
	deleteEntry = `DELETE FROM docket_entries WHERE ` + unchanged
)

// Create implements docket.Store.
func (s *Store) Create(ctx context.Context, r *docket.Record) (*docket.Record, error) {
	columns, err := s.changingColumns(r)
	if err != nil {
		return nil, err
	}
	args := append([]any{[]byte(r.TenantID), []byte(r.EntryID), r.Position(), []byte(r.ConversationID)}, columns...)
	for {
		inserted, err := s.writeEntry(ctx, nil, r, insertEntry, args)
		if err != nil {
			return nil, err
		}
		if inserted {
			return r, nil
		}
		// The holder of the key can be deleted before it is read, which frees the key.
		if holder, err := s.Get(ctx, r.Key()); !errors.Is(err, docket.ErrEntryNotFound) {
			return holder, err
		}
	}
}

// Get implements docket.Store.
func (s *Store) Get(ctx context.Context, key docket.Key) (*docket.Record, error) {
	found, err := s.records(ctx, selectEntry, []any{[]byte(key.TenantID), []byte(key.EntryID)})
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, docket.ErrEntryNotFound
	}
	return found[0], nil
}

// Update implements docket.Store.
func (s *Store) Update(ctx context.Context, read, next *docket.Record) (bool, error) {
	columns, err := s.changingColumns(next)
	if err != nil {
		return false, err
	}
	if next.Erased && !read.Erased {
		defer s.db.dropOldVersions()
	}
	return s.writeEntry(ctx, read, next, updateEntry, append(guard(read), columns...))
}

// Delete implements docket.Store.
func (s *Store) Delete(ctx context.Context, read *docket.Record) (bool, error) {
	return s.writeEntry(ctx, read, nil, deleteEntry, guard(read))
}

// guard returns the arguments of unchanged.
func guard(read *docket.Record) []any {
	return []any{[]byte(read.TenantID), []byte(read.EntryID), string(read.Status), int64(read.Version()), read.Position()}
}

// changingColumns returns the columns from inbox to body.
func (s *Store) changingColumns(r *docket.Record) ([]any, error) {
	body, err := s.codec.encode(r)
	if err != nil {
		return nil, fmt.Errorf("encoding the record: %w", err)
	}
	var inbox, dueAt any
	if in, ok := index.InboxOf(r); ok {
		inbox = []byte(in.String())
	}
	if due, ok := r.DueAt(); ok {
		dueAt = due.UnixMilli()
	}
	return []any{inbox, string(r.Status), string(index.StateOf(&r.Entry)), int64(r.Version()), dueAt, body}, nil
}

// records runs a query for entry_id and body.
func (s *Store) records(ctx context.Context, query string, args []any) (found []*docket.Record, err error) {
	err = s.db.read(ctx, query, args, func(rows *sql.Rows) error {
		var id, body sql.RawBytes
		if err := rows.Scan(&id, &body); err != nil {
			return err
		}
		r, err := s.codec.decode(body)
		if err != nil {
			return fmt.Errorf("entry %s: %w", id, err)
		}
		found = append(found, r)
		return nil
	})
	return found, err
}

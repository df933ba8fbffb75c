package backtest

import (
	"context"
	"database/sql"
	"errors"

	_ "modernc.org/sqlite" // The driver.
)

// seenEntries remembers each entry that was played, and whether it would have waited for a person.
// It is a temporary database on disk, since millions of ids would otherwise fill the memory.
type seenEntries struct {
	db             *sql.DB
	insert, lookUp *sql.Stmt
}

func newSeenEntries(ctx context.Context) (s *seenEntries, err error) {
	s = new(seenEntries)
	// SQLite deletes a database with no name when its connection closes.
	if s.db, err = sql.Open("sqlite", ""); err != nil {
		return nil, err
	}
	s.db.SetMaxOpenConns(1)
	_, err = s.db.ExecContext(ctx, "PRAGMA journal_mode = OFF; CREATE TABLE seen (key TEXT PRIMARY KEY, waited BOOLEAN) WITHOUT ROWID; BEGIN")
	if err == nil {
		s.insert, err = s.db.PrepareContext(ctx, "INSERT INTO seen VALUES (?, ?)")
	}
	if err == nil {
		s.lookUp, err = s.db.PrepareContext(ctx, "SELECT waited FROM seen WHERE key = ?")
	}
	if err != nil {
		s.close()
	}
	return s, err
}

func (s *seenEntries) add(ctx context.Context, tenant, id string, waited bool) error {
	_, err := s.insert.ExecContext(context.WithoutCancel(ctx), id+tenant, waited)
	return err
}

func (s *seenEntries) find(ctx context.Context, tenant, id string) (waited, seen bool, err error) {
	// A context that can be cancelled costs a goroutine for each query.
	if err = s.lookUp.QueryRowContext(context.WithoutCancel(ctx), id+tenant).Scan(&waited); errors.Is(err, sql.ErrNoRows) {
		return false, false, ctx.Err()
	}
	return waited, err == nil, err
}

func (s *seenEntries) close() { _ = s.db.Close() }

// Package sqlstore is a docket.Store on SQLite or PostgreSQL. Both run the same
// statements. A write is one of them, unless its entry has several reviewers.
package sqlstore

import (
	"context"
	"database/sql"
	"time"

	"github.com/docket/docket/pkg/docket"
)

// callTimeout is how long a read or a write may wait for the database.
const callTimeout = 10 * time.Second

// Store implements docket.Store. Any number of processes may share its database.
type Store struct {
	db    database
	codec codec
}

var _ docket.Store = (*Store)(nil)

// Close waits for writes in flight and releases the database.
func (s *Store) Close() error { return s.db.close() }

// A database runs statements, and is all that differs between the two dialects.
type database interface {
	// read runs a query, and calls each for every row.
	read(ctx context.Context, query string, args []any, each func(*sql.Rows) error) error
	// write runs a change and returns once it is durable. It may run it again
	// after rolling it back.
	write(ctx context.Context, change func(context.Context, executor) error) error
	// transact is write for a change of several statements, of which all are made or none.
	transact(ctx context.Context, change func(context.Context, executor) error) error
	// announce tells other processes of a record that was written, if the database can. It does not block.
	announce(r *docket.Record)
	// dropOldVersions removes the copies of changed rows that the database keeps beside them, if it can.
	dropOldVersions()
	close() error
}

// An executor is the part of *sql.DB that statements need.
type executor interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// exec makes one durable write, and returns how many rows it changed.
func (s *Store) exec(ctx context.Context, statement string, args ...any) (changed int64, err error) {
	err = s.db.write(ctx, func(ctx context.Context, on executor) (err error) {
		changed, err = rowsChanged(ctx, on, statement, args)
		return err
	})
	if err != nil {
		return 0, err
	}
	return changed, nil
}

func rowsChanged(ctx context.Context, on executor, statement string, args []any) (int64, error) {
	result, err := on.ExecContext(ctx, statement, args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

func eachRow(ctx context.Context, on executor, query string, args []any, each func(*sql.Rows) error) error {
	rows, err := on.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := each(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"sync"
)

// statements is an executor that prepares each statement once.
type statements struct {
	on interface {
		PrepareContext(ctx context.Context, query string) (*sql.Stmt, error)
	}
	prepared sync.Map
}

func (s *statements) prepare(ctx context.Context, query string) (*sql.Stmt, error) {
	if known, ok := s.prepared.Load(query); ok {
		return known.(*sql.Stmt), nil
	}
	statement, err := s.on.PrepareContext(ctx, query)
	if err == nil {
		s.prepared.Store(query, statement)
	}
	return statement, err
}

func (s *statements) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	statement, err := s.prepare(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.ExecContext(ctx, args...)
}

func (s *statements) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	statement, err := s.prepare(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.QueryContext(ctx, args...)
}

func (s *statements) close() (err error) {
	for _, statement := range s.prepared.Range {
		err = errors.Join(err, statement.(*sql.Stmt).Close())
	}
	return err
}

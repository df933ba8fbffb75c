package sqlstore

import (
	"context"
	"database/sql"
	"time"

	"github.com/docket/docket/pkg/docket"
)

// dropBatch bounds one statement, so that a backlog of expired documents holds up no other write.
const dropBatch = 500

const (
	insertDocument = `INSERT INTO docket_documents (tenant, folder, name, expires_at, body) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (tenant, folder, name) DO `
	createDocument = insertDocument + `NOTHING`
	upsertDocument = insertDocument + `UPDATE SET expires_at = excluded.expires_at, body = excluded.body`
	// An empty body may be stored, and passed, as NULL.
	swapDocument = `UPDATE docket_documents SET expires_at = $4, body = $5
		WHERE tenant = $1 AND folder = $2 AND name = $3 AND (body = $6 OR coalesce(length(body), 0) + coalesce(length($6), 0) = 0)`
	selectDocument  = `SELECT name, expires_at, body FROM docket_documents WHERE tenant = $1 AND folder = $2 AND name = $3`
	selectDocuments = `SELECT name, expires_at, body FROM docket_documents WHERE tenant = $1 AND folder = $2 AND name > $3 ORDER BY name LIMIT $4`
	deleteDocument  = `DELETE FROM docket_documents WHERE tenant = $1 AND folder = $2 AND name = $3 RETURNING name, expires_at, body`
	// The outer test spares a document that was renewed after the inner one chose it.
	deleteExpired = `DELETE FROM docket_documents WHERE expires_at <= $1 AND (tenant, folder, name) IN
		(SELECT tenant, folder, name FROM docket_documents WHERE expires_at <= $1 LIMIT $2)`
)

// PutDocument implements docket.Store.
func (s *Store) PutDocument(ctx context.Context, d docket.Document) error {
	_, err := s.exec(ctx, upsertDocument, documentColumns(d)...)
	return err
}

// SwapDocument implements docket.Store.
func (s *Store) SwapDocument(ctx context.Context, read *docket.Document, next docket.Document) (bool, error) {
	statement, args := createDocument, documentColumns(next)
	if read != nil {
		statement, args = swapDocument, append(args, read.Body)
	}
	changed, err := s.exec(ctx, statement, args...)
	return changed == 1, err
}

// GetDocument implements docket.Store.
func (s *Store) GetDocument(ctx context.Context, key docket.DocumentKey) (found *docket.Document, err error) {
	err = s.db.read(ctx, selectDocument, documentKey(key), func(rows *sql.Rows) (err error) {
		found, err = scanDocument(rows, key)
		return err
	})
	return found, err
}

// TakeDocument implements docket.Store.
func (s *Store) TakeDocument(ctx context.Context, key docket.DocumentKey) (taken *docket.Document, err error) {
	err = s.db.write(ctx, func(ctx context.Context, on executor) error {
		taken = nil
		return eachRow(ctx, on, deleteDocument, documentKey(key), func(rows *sql.Rows) (err error) {
			taken, err = scanDocument(rows, key)
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	return taken, nil
}

// ListDocuments implements docket.Store.
func (s *Store) ListDocuments(ctx context.Context, after docket.DocumentKey, limit int) (page []docket.Document, err error) {
	err = s.db.read(ctx, selectDocuments, append(documentKey(after), limit), func(rows *sql.Rows) error {
		d, err := scanDocument(rows, after)
		if err == nil {
			page = append(page, *d)
		}
		return err
	})
	return page, err
}

// DropExpiredDocuments implements docket.Store.
func (s *Store) DropExpiredDocuments(ctx context.Context, now time.Time) error {
	defer s.db.dropOldVersions()
	for {
		if dropped, err := s.exec(ctx, deleteExpired, now.UnixMilli(), dropBatch); dropped < dropBatch {
			return err
		}
	}
}

func documentKey(key docket.DocumentKey) []any {
	return []any{[]byte(key.TenantID), []byte(key.Folder), []byte(key.Name)}
}

func documentColumns(d docket.Document) []any {
	expiresAt := sql.NullInt64{Int64: d.ExpiresAt.UnixMilli(), Valid: !d.ExpiresAt.IsZero()}
	return append(documentKey(d.DocumentKey), expiresAt, d.Body)
}

func scanDocument(rows *sql.Rows, inFolderOf docket.DocumentKey) (*docket.Document, error) {
	d := docket.Document{DocumentKey: inFolderOf}
	var expiresAt sql.NullInt64
	if err := rows.Scan(&d.Name, &expiresAt, &d.Body); err != nil {
		return nil, err
	}
	if expiresAt.Valid {
		d.ExpiresAt = time.UnixMilli(expiresAt.Int64).UTC()
	}
	return &d, nil
}

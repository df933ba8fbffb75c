package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/cenkalti/backoff/v5"
	"github.com/pressly/goose/v3"
	driver "modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/docket/docket/pkg/docket"
)

const (
	sqliteReaders = 4
	busyTimeout   = "busy_timeout(10000)"
)

var (
	writerPragmas = []string{
		busyTimeout, "synchronous(FULL)",
		"page_size(8192)",   // Most entries then fit in one page. A file keeps the size that it was made with.
		"fullfsync(ON)",     // On macOS a plain fsync stops at the drive's cache.
		"secure_delete(ON)", // Otherwise an erased value would stay in the file's free space.
		"temp_store(MEMORY)", "cache_size(-8192)",
		// A longer log copies a busy page back to the database less often.
		"wal_autocheckpoint(3072)", "journal_size_limit(33554432)",
	}
	readerPragmas = []string{busyTimeout, "query_only(ON)", "cache_size(-1024)"}
)

// OpenSQLite opens the database at path, and creates or migrates it as needed.
// A new file can be read by its owner alone. It must be on a local disk.
func OpenSQLite(ctx context.Context, path string) (*Store, error) {
	db, err := openSQLite(ctx, path)
	if err != nil {
		return nil, fmt.Errorf("opening SQLite database %s: %w", path, err)
	}
	return &Store{db: db}, nil
}

// sqlite takes one writer at a time, so writes queue for one connection, and reads have their own.
type sqlite struct {
	*writer
	readPool *sql.DB
	readers  *statements
}

func openSQLite(ctx context.Context, path string) (_ *sqlite, err error) {
	if path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	if err := createPrivately(path); err != nil {
		return nil, err
	}
	writePool, err := sqlitePool(path, 1, writerPragmas)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, writePool.Close())
		}
	}()
	if err := switchToWAL(ctx, writePool); err != nil {
		return nil, err
	}
	if err := migrate(ctx, writePool, goose.DialectSQLite3, "sqlite"); err != nil {
		return nil, err
	}
	readPool, err := sqlitePool(path, sqliteReaders, readerPragmas)
	if err != nil {
		return nil, err
	}
	w, err := startWriter(ctx, writePool)
	if err != nil {
		return nil, errors.Join(err, readPool.Close())
	}
	return &sqlite{w, readPool, &statements{on: readPool}}, nil
}

// creating keeps this process from locking a new file before the descriptor
// that made it is closed, since closing any descriptor drops a file's locks.
var creating sync.Mutex

// createPrivately makes the file before SQLite would, with a mode that SQLite then gives its log too.
func createPrivately(path string) error {
	creating.Lock()
	defer creating.Unlock()
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return errors.Unwrap(err) // The caller names the path.
	}
	return file.Close()
}

func sqlitePool(path string, connections int, pragmas []string) (*sql.DB, error) {
	name := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: url.Values{"_pragma": pragmas, "_txlock": {"immediate"}}.Encode(),
	}
	pool, err := sql.Open("sqlite", name.String())
	if err == nil {
		pool.SetMaxOpenConns(connections)
		pool.SetMaxIdleConns(connections)
	}
	return pool, err
}

// switchToWAL comes after the other pragmas, since it fixes the size of a new file's pages.
// It tries again when two processes switch at once, where SQLite does not wait.
func switchToWAL(ctx context.Context, pool *sql.DB) error {
	return retryRace(ctx, func() error {
		const primaryCode = 0xff
		_, err := pool.ExecContext(ctx, "PRAGMA journal_mode = WAL")
		if cause, ok := errors.AsType[*driver.Error](err); ok && cause.Code()&primaryCode != sqlite3.SQLITE_BUSY {
			return backoff.Permanent(err)
		}
		return err
	})
}

func (db *sqlite) read(ctx context.Context, query string, args []any, each func(*sql.Rows) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	// Every query is short, and watching a context would start goroutines for each.
	return eachRow(context.Background(), db.readers, query, args, each)
}

func (*sqlite) announce(*docket.Record) {}

func (db *sqlite) close() error { return errors.Join(db.readPool.Close(), db.stop()) }

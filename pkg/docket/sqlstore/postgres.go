package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

const (
	postgresConnections    = 16
	postgresConnectTimeout = 10 * time.Second
)

// ErrPostgresURL means that a connection URL could not be read. It does not
// quote the URL, in which a misplaced password could be anywhere.
var ErrPostgresURL = errors.New("not a valid PostgreSQL URL: check its options and the files they name, and percent-encode the password")

// OpenPostgres connects to the database that url names, as libpq would, and
// creates or migrates Docket's tables in it.
func OpenPostgres(ctx context.Context, url string) (*Store, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, ErrPostgresURL
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = postgresConnectTimeout
	}
	db := stdlib.OpenDB(*config)
	db.SetMaxOpenConns(postgresConnections)
	db.SetMaxIdleConns(postgresConnections)
	db.SetConnMaxLifetime(time.Hour)
	if err = db.PingContext(ctx); err == nil {
		err = migrate(ctx, db, goose.DialectPostgres, "postgres")
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("opening PostgreSQL: %w", err), db.Close())
	}
	return &Store{db: postgres{db}}, nil
}

// postgres needs nothing added: pgx prepares statements, and the server groups commits.
type postgres struct{ pool *sql.DB }

func (p postgres) read(ctx context.Context, query string, args []any, each func(*sql.Rows) error) error {
	return eachRow(ctx, p.pool, query, args, each)
}

func (p postgres) write(ctx context.Context, change func(context.Context, executor) error) error {
	return change(ctx, p.pool)
}

func (p postgres) close() error { return p.pool.Close() }

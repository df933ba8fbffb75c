package sqlstore

import (
	"context"
	"crypto/rand"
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
	p := &postgres{config: config, id: rand.Text(), notices: make(chan notice, maxWaitingNotices)}
	p.pool = stdlib.OpenDB(*config, stdlib.OptionShouldPing(p.unresponsive))
	p.pool.SetMaxOpenConns(postgresConnections)
	p.pool.SetMaxIdleConns(postgresConnections)
	p.pool.SetConnMaxLifetime(time.Hour)
	if err = p.within(ctx, config.ConnectTimeout+callTimeout, p.pool.PingContext); err == nil {
		err = migrate(ctx, p.pool, goose.DialectPostgres, "postgres")
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("opening PostgreSQL: %w", err), p.pool.Close())
	}
	p.stopAnnouncing = p.startAnnouncing()
	return &Store{db: p}, nil
}

// postgres leaves it to pgx to prepare statements, and to the server to group commits.
type postgres struct {
	pool   *sql.DB
	config *pgx.ConnConfig

	// id tells this store's notices from those of others.
	id             string
	notices        chan notice
	stopAnnouncing func()
}

func (p *postgres) close() error {
	p.stopAnnouncing()
	return p.pool.Close()
}

// dropOldVersions leaves old rows to autovacuum.
func (*postgres) dropOldVersions() {}

package sqlstore

import (
	"context"
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/docket/docket/internal/test/clerk"
	"github.com/docket/docket/internal/test/testenv"
	"github.com/docket/docket/pkg/docket"
)

// An opener opens one database, as often as it is called.
type opener func() (*Store, error)

func newSQLite(t testing.TB) opener {
	path := filepath.Join(t.TempDir(), "docket.db")
	return func() (*Store, error) { return OpenSQLite(t.Context(), path) }
}

func newPostgres(t testing.TB) opener {
	url := testenv.Postgres(t)
	return func() (*Store, error) { return OpenPostgres(t.Context(), url) }
}

func (open opener) must(t testing.TB) *Store {
	t.Helper()
	s, err := open()
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

func eachDialect(t *testing.T, test func(*testing.T, opener)) {
	t.Run("sqlite", func(t *testing.T) { test(t, newSQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, newPostgres(t)) })
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func execute(t *testing.T, s *Store, statement string, args ...any) {
	t.Helper()
	_, err := s.exec(t.Context(), statement, args...)
	check(t, err)
}

func count(t *testing.T, s *Store, table string) (n int) {
	t.Helper()
	check(t, s.db.read(t.Context(), "SELECT count(*) FROM "+table, nil, func(rows *sql.Rows) error { return rows.Scan(&n) }))
	return n
}

func TestSeveralCanOpenANewDatabaseAtOnce(t *testing.T) {
	eachDialect(t, func(t *testing.T, open opener) {
		var opening errgroup.Group
		for range 6 {
			opening.Go(func() error {
				s, err := open()
				if err != nil {
					return err
				}
				return s.Close()
			})
		}
		check(t, opening.Wait())
		if n := count(t, open.must(t), "docket_migrations WHERE version_id = 1"); n != 1 {
			t.Errorf("the first migration is recorded %d times", n)
		}
	})
}

func TestTwoStoresOnOneDatabaseShareTheGuardAndSeeEachOthersWrites(t *testing.T) {
	eachDialect(t, func(t *testing.T, open opener) {
		one, other := open.must(t), open.must(t)
		d := clerk.New(t, one)
		read := d.File()
		rejected := clerk.New(t, other).Reject(read)
		if applied, err := one.Update(t.Context(), read, read); applied || err != nil {
			t.Errorf("a stale update: applied = %t, error %v", applied, err)
		}
		if got := d.Must(one.Get(t.Context(), read.Key())); got.LastWrite() != rejected.LastWrite() {
			t.Errorf("read back version %d, which is %s", got.Version(), got.Status)
		}
	})
}

func TestANewerSchemaIsRefused(t *testing.T) {
	eachDialect(t, func(t *testing.T, open opener) {
		execute(t, open.must(t), "INSERT INTO docket_migrations (version_id, is_applied) VALUES (99, true)")
		if _, err := open(); err == nil || !strings.Contains(err.Error(), "version 99") || !strings.Contains(err.Error(), "upgrade Docket") {
			t.Errorf("error: %v", err)
		}
	})
}

func TestADamagedRecordIsNamedAndDoesNotStopTheSweep(t *testing.T) {
	eachDialect(t, func(t *testing.T, open opener) {
		s := open.must(t)
		d := clerk.New(t, s)
		damaged, _ := d.File(), d.File()
		execute(t, s, "UPDATE docket_entries SET body = $1 WHERE entry_id = $2", []byte("{"), []byte(damaged.EntryID))

		if _, _, err := s.List(t.Context(), docket.Query{TenantID: d.Tenant, Limit: 2}); err == nil || !strings.Contains(err.Error(), damaged.EntryID) {
			t.Errorf("listing: %v", err)
		}
		d.Now = d.Now.Add(time.Hour)
		if swept, _ := d.Gate.Sweep(t.Context()); swept != (docket.Swept{Expired: 1, Failed: 1}) {
			t.Errorf("swept %+v", swept)
		}
	})
}

func TestMoreExpiredDocumentsThanOneBatchAreAllDropped(t *testing.T) {
	eachDialect(t, func(t *testing.T, open opener) {
		s, now := open.must(t), time.Now()
		var putting errgroup.Group
		for n := range rune(dropBatch + 1) {
			putting.Go(func() error {
				return s.PutDocument(t.Context(), docket.Document{DocumentKey: docket.DocumentKey{Name: string(n)}, ExpiresAt: now})
			})
		}
		check(t, putting.Wait())
		check(t, s.DropExpiredDocuments(t.Context(), now))
		if n := count(t, s, "docket_documents"); n != 0 {
			t.Errorf("%d documents are left", n)
		}
	})
}

func TestSQLiteKeepsPrivateFilesAtExactlyThePathGiven(t *testing.T) {
	for _, name := range []string{"a b?mode=memory#c%41&é.db", ":memory:", "file:x"} {
		t.Chdir(t.TempDir())
		clerk.New(t, opener(func() (*Store, error) { return OpenSQLite(t.Context(), name) }).must(t)).File()
		for _, suffix := range []string{"", "-wal", "-shm"} {
			info, err := os.Stat(name + suffix)
			if check(t, err); info.Mode().Perm() != 0o600 {
				t.Errorf("%s has mode %s", info.Name(), info.Mode())
			}
		}
	}
}

func TestSQLiteNamesAPathThatItCannotUseAndLeavesItAlone(t *testing.T) {
	const words = "This is somebody's letter, and not a database.\n"
	dir := t.TempDir()
	letter := filepath.Join(dir, "letter.txt")
	check(t, os.WriteFile(letter, []byte(words), 0o600))
	for path, cause := range map[string]string{
		letter:                                 "not a database",
		dir:                                    "unable to open",
		filepath.Join(dir, "absent", "new.db"): "no such file or directory",
	} {
		if _, err := OpenSQLite(t.Context(), path); err == nil || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), cause) {
			t.Errorf("opening %s: %v, want %q", path, err, cause)
		}
	}
	if now, err := os.ReadFile(letter); err != nil || string(now) != words {
		t.Errorf("the file now holds %q (%v)", now, err)
	}
}

func TestSQLiteSyncsItsLogAtEveryCommit(t *testing.T) {
	var journal, synchronous string
	check(t, newSQLite(t).must(t).db.write(t.Context(), func(ctx context.Context, on executor) error {
		return eachRow(ctx, on, "SELECT * FROM pragma_journal_mode, pragma_synchronous", nil, func(rows *sql.Rows) error {
			return rows.Scan(&journal, &synchronous)
		})
	}))
	if full := "2"; journal != "wal" || synchronous != full {
		t.Errorf("journal_mode = %s, synchronous = %s", journal, synchronous)
	}
}

func TestANewSQLiteFileHasPagesThatHoldMostEntries(t *testing.T) {
	var size int
	check(t, newSQLite(t).must(t).db.read(t.Context(), "PRAGMA page_size", nil, func(rows *sql.Rows) error { return rows.Scan(&size) }))
	if size != 8192 {
		t.Errorf("page_size = %d", size)
	}
}

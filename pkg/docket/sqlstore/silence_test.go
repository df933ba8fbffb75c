package sqlstore

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/docket/docket/internal/test/clerk"
	"github.com/docket/docket/internal/test/silentproxy"
	"github.com/docket/docket/internal/test/testenv"
	"github.com/docket/docket/pkg/docket"
)

func at(t *testing.T, url string) *Store {
	return opener(func() (*Store, error) { return OpenPostgres(t.Context(), url) }).must(t)
}

// behindProxy returns a store whose pool is full of idle connections, and the URL that goes round the proxy.
func behindProxy(t *testing.T) (s *Store, proxy *silentproxy.Proxy, direct string) {
	t.Parallel()
	direct = testenv.Postgres(t)
	proxy = silentproxy.Start(t, direct)
	s = at(t, proxy.URL)
	for range 5 {
		conn, err := s.db.(*postgres).pool.Conn(t.Context())
		check(t, err)
		defer conn.Close()
	}
	return s, proxy, direct
}

func TestEveryCallEndsWhileNothingAnswersAndWorksAfterwards(t *testing.T) {
	s, proxy, _ := behindProxy(t)
	d, ctx := clerk.New(t, s), t.Context()
	one, several, note := d.File(), d.FileFor("ana", "bo"), docket.Document{}
	calls := map[string]func() error{
		"Create":        func() error { _, err := s.Create(ctx, one); return err },
		"Get":           func() error { _, err := s.Get(ctx, one.Key()); return err },
		"Update":        func() error { _, err := s.Update(ctx, one, one); return err },
		"Delete":        func() error { _, err := s.Delete(ctx, several); return err },
		"List":          func() error { _, _, err := s.List(ctx, docket.Query{}); return err },
		"Due":           func() error { _, _, err := s.Due(ctx, d.Now, "", 1); return err },
		"PutDocument":   func() error { return s.PutDocument(ctx, note) },
		"SwapDocument":  func() error { _, err := s.SwapDocument(ctx, nil, note); return err },
		"GetDocument":   func() error { _, err := s.GetDocument(ctx, note.DocumentKey); return err },
		"TakeDocument":  func() error { _, err := s.TakeDocument(ctx, note.DocumentKey); return err },
		"ListDocuments": func() error { _, err := s.ListDocuments(ctx, note.DocumentKey, 1); return err },
		"DropExpired":   func() error { return s.DropExpiredDocuments(ctx, d.Now) },
	}
	end, ended := proxy.Outage(), make(chan struct{})
	for name, call := range calls {
		go func() {
			if err := call(); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("%s during the outage: %v", name, err)
			}
			ended <- struct{}{}
		}()
	}
	for range calls {
		<-ended
	}
	end()
	for name, call := range calls {
		if err := call(); err != nil {
			t.Errorf("%s after the outage: %v", name, err)
		}
	}
}

func TestOneMissedDeadlineDropsEverySilentConnection(t *testing.T) {
	s, proxy, _ := behindProxy(t)
	proxy.Silence()
	impatient, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	if _, err := s.GetDocument(impatient, docket.DocumentKey{}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("on a silent connection: %v", err)
	}
	if open := s.db.(*postgres).pool.Stats().OpenConnections; open > 0 {
		t.Errorf("%d connections are kept", open)
	}
	clerk.New(t, s).File()
}

func TestAConnectionThatWentSilentWhileIdleFailsNoCall(t *testing.T) {
	s, proxy, _ := behindProxy(t)
	proxy.Silence()
	time.Sleep(pingAfter + time.Millisecond)
	clerk.New(t, s).File()
}

func TestATransactionThatGoesSilentDoesNotKeepItsEntryLocked(t *testing.T) {
	s, proxy, direct := behindProxy(t)
	d := clerk.New(t, at(t, direct))
	r := d.FileFor("ana", "bo")
	abandoned, abandon := context.WithCancel(t.Context())
	_ = s.db.transact(abandoned, func(ctx context.Context, on executor) error {
		_, err := on.ExecContext(ctx, deleteEntry, guard(r)...)
		check(t, err)
		proxy.Outage()
		abandon()
		return ctx.Err()
	})
	d.Reject(r)
}

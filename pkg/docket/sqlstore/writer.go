package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"
)

// maxGroup bounds how long the first write of a group waits for the rest.
const maxGroup = 128

var (
	errClosed = errors.New("the store is closed")
	errBusy   = fmt.Errorf("SQLite was too busy to take the write: %w", context.DeadlineExceeded)
)

// A writer owns SQLite's one writing connection. Writes that arrive while it
// is busy share the next transaction, and so one sync of the disk.
type writer struct {
	conn executor
	// queue has no buffer: a write still waiting to be taken can be cancelled
	// with nothing to undo, and one that was taken always gets its outcome.
	queue chan *queued
	// truncations takes requests to empty the log. Each is closed when that is done.
	truncations chan chan struct{}
	stopping    chan struct{}
	stop        func() error
}

type queued struct {
	change  func(context.Context, executor) error
	outcome chan error
}

func startWriter(ctx context.Context, pool *sql.DB) (*writer, error) {
	conn, err := pool.Conn(ctx)
	if err != nil {
		return nil, err
	}
	prepared := &statements{on: conn}
	w := &writer{conn: prepared, queue: make(chan *queued), truncations: make(chan chan struct{}), stopping: make(chan struct{})}
	var running sync.WaitGroup
	running.Go(w.run)
	w.stop = sync.OnceValue(func() error {
		close(w.stopping)
		running.Wait()
		return errors.Join(prepared.close(), conn.Close(), pool.Close())
	})
	return w, nil
}

func (w *writer) write(ctx context.Context, change func(context.Context, executor) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	write := &queued{change, make(chan error, 1)}
	patience := time.NewTimer(callTimeout)
	defer patience.Stop()
	select {
	case w.queue <- write:
		return <-write.outcome
	case <-ctx.Done():
		return ctx.Err()
	case <-w.stopping:
		return errClosed
	case <-patience.C:
		return errBusy
	}
}

// transact uses a savepoint, which is a transaction of its own when the change runs outside a group.
func (w *writer) transact(ctx context.Context, change func(context.Context, executor) error) error {
	return w.write(ctx, func(ctx context.Context, on executor) error {
		_, err := on.ExecContext(ctx, "SAVEPOINT change")
		if err == nil {
			err = change(ctx, on)
		}
		if err == nil {
			_, err = on.ExecContext(ctx, "RELEASE change")
		}
		if err != nil {
			// This also undoes a group, as any failure in one does.
			_, _ = on.ExecContext(ctx, "ROLLBACK")
		}
		return err
	})
}

// dropOldVersions empties the write-ahead log, which has each page as it was before its latest change.
func (w *writer) dropOldVersions() {
	done := make(chan struct{})
	select {
	case w.truncations <- done:
		<-done
	case <-w.stopping:
	}
}

func (w *writer) run() {
	// No caller's context reaches the connection, where it would interrupt the whole group.
	ctx := context.Background()
	for {
		select {
		case first := <-w.queue:
			w.commitGroup(ctx, first)
		case done := <-w.truncations:
			// A long reader, such as a backup, must not hold up the writes. The next sweep tries again.
			for _, pragma := range [...]string{"busy_timeout(100)", "wal_checkpoint(TRUNCATE)", busyTimeout} {
				_, _ = w.conn.ExecContext(ctx, "PRAGMA "+pragma)
			}
			close(done)
		case <-w.stopping:
			return
		}
	}
}

// commitGroup commits first together with the writes that are waiting behind it.
func (w *writer) commitGroup(ctx context.Context, first *queued) {
	if _, err := w.conn.ExecContext(ctx, "BEGIN IMMEDIATE"); err != nil {
		first.outcome <- err
		return
	}
	var (
		group []*queued
		err   error
	)
	for next := first; next != nil; next = w.waiting() {
		group = append(group, next)
		if err = next.change(ctx, w.conn); err != nil || len(group) == maxGroup {
			break
		}
	}
	if err == nil {
		_, err = w.conn.ExecContext(ctx, "COMMIT")
	}
	if err == nil {
		for _, write := range group {
			write.outcome <- nil
		}
		return
	}
	// Some errors roll back by themselves, and then this fails harmlessly.
	_, _ = w.conn.ExecContext(ctx, "ROLLBACK")
	// Each runs again in a transaction of its own, so that only the one at fault fails.
	for _, write := range group {
		write.outcome <- write.change(ctx, w.conn)
	}
}

// waiting returns the next write, if there is one. Before it gives up it lets
// other goroutines run, since those about to write would cost a sync of their own.
func (w *writer) waiting() *queued {
	for yielded := false; ; yielded = true {
		select {
		case next := <-w.queue:
			return next
		default:
			if yielded {
				return nil
			}
			runtime.Gosched()
		}
	}
}

package cli

import (
	"fmt"
	"io"
	"iter"
	"sync"
	"sync/atomic"
	"time"
)

const progressInterval = 2 * time.Second

// withProgress passes each step on. Every few seconds it writes how many are done, as in "Read 1200 entries so far".
func withProgress[Step any](w io.Writer, verb string, steps iter.Seq2[Step, error]) iter.Seq2[Step, error] {
	return func(yield func(Step, error) bool) {
		var (
			done      atomic.Int64
			reporting sync.WaitGroup
			finished  = make(chan struct{})
		)
		defer reporting.Wait()
		defer close(finished)
		reporting.Go(func() {
			for ticks := time.Tick(progressInterval); ; {
				select {
				case <-ticks:
					fmt.Fprintf(w, "%s %s so far\n", verb, countOfEntries(done.Load()))
				case <-finished:
					return
				}
			}
		})
		for step, err := range steps {
			if !yield(step, err) {
				return
			}
			done.Add(1)
		}
	}
}

// countOff runs steps to their end with progress, gives each to visit unless that is nil, and returns how many there were.
func countOff[Step any](progress io.Writer, verb string, steps iter.Seq2[Step, error], visit func(Step) error) (done int64, _ error) {
	for step, err := range withProgress(progress, verb, steps) {
		if err == nil && visit != nil {
			err = visit(step)
		}
		if err != nil {
			return done, fmt.Errorf("stopped after %s: %w", countOfEntries(done), err)
		}
		done++
	}
	return done, nil
}

func countOfEntries(n int64) string {
	if n == 1 {
		return "1 entry"
	}
	return fmt.Sprint(n, " entries")
}

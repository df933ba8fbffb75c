package storetest

import (
	"bytes"
	"errors"
	"time"

	"github.com/docket/docket/pkg/docket"
)

func (s suite) wantSwap(want bool, read *docket.Document, next docket.Document) *docket.Document {
	s.Helper()
	swapped, err := s.store.SwapDocument(s.Context(), read, next)
	if s.must(err); swapped != want {
		s.Fatalf("SwapDocument to %.40q: swapped = %t, want %t", next.Body, swapped, want)
	}
	if swapped {
		s.wantDocument(next.DocumentKey, &next)
	}
	return &next
}

func total(body string) docket.Document {
	return docket.Document{DocumentKey: docket.DocumentKey{TenantID: tenant, Folder: "totals", Name: "one"}, Body: []byte(body)}
}

func (s suite) swapCreates() {
	for _, name := range lookalikes {
		s.wantSwap(true, nil, document(name, "totals", "one"))
	}
	first := s.wantSwap(true, nil, total("1"))
	s.wantSwap(false, nil, total("2"))
	s.wantSwap(false, nil, *first)
	s.wantDocument(first.DocumentKey, first)
}

func (s suite) swapNeedsBody() {
	neighbour := total("a")
	neighbour.Name = "two"
	s.put(neighbour)
	stored := s.put(total("a"))
	for _, other := range lookalikes[1:] {
		s.wantSwap(false, new(total(other)), total("lost"))
	}
	s.wantDocument(stored.DocumentKey, stored)

	long := string(bytes.Repeat([]byte{0, 0xff}, 32<<10))
	next := s.wantSwap(true, stored, total(long+"1"))
	s.wantSwap(false, stored, total("lost"))
	s.wantSwap(false, new(total(long+"2")), total("lost"))
	s.wantSwap(true, next, *next)
	s.wantDocument(neighbour.DocumentKey, &neighbour)
}

func (s suite) swapAfterTake() {
	for _, body := range []string{"1", ""} {
		read := s.put(total(body))
		s.wantTake(read.DocumentKey, read)
		s.wantSwap(false, read, total("2"))
		s.wantDocument(read.DocumentKey, nil)
	}
}

func (s suite) swapEmpty() {
	empty, bodiless := total(""), docket.Document{DocumentKey: total("").DocumentKey}
	s.wantSwap(true, nil, empty)
	s.wantSwap(false, nil, total("1"))
	s.wantSwap(false, new(total("1")), total("2"))
	s.wantSwap(true, &bodiless, bodiless)
	s.wantSwap(true, &empty, total("1"))
	s.wantSwap(false, &empty, total("2"))
}

func (s suite) swapExpiry() {
	// It expired so lately that no store's own clean-up has dropped it.
	expired, renewed := total("1"), total("2")
	expired.ExpiresAt, renewed.ExpiresAt = time.Now().Truncate(time.Millisecond), epoch.AddDate(100, 0, 0)
	s.put(expired)
	s.wantSwap(false, nil, renewed)
	s.wantSwap(true, new(total("1")), renewed)
	s.wantSwap(true, &renewed, total("3"))
}

func (s suite) racingSwaps() {
	var read *docket.Document
	for round := range rounds {
		proposed := func(racer int) docket.Document { return total(string([]byte{byte(round), byte(racer)})) }
		winner := s.soleWinner(s.race(func(racer int) (bool, error) { return s.store.SwapDocument(s.Context(), read, proposed(racer)) }))
		read = new(proposed(winner))
		s.wantDocument(read.DocumentKey, read)
	}
}

// racingCounts is how a budget is spent: read, add, swap, and read again after a loss.
func (s suite) racingCounts() {
	key := total("").DocumentKey
	s.race(func(int) (bool, error) {
		// Each loss is another racer's one win.
		for range racers {
			read, err := s.store.GetDocument(s.Context(), key)
			if err != nil {
				return false, err
			}
			next := total("+")
			if read != nil {
				next.Body = append(next.Body, read.Body...)
			}
			if swapped, err := s.store.SwapDocument(s.Context(), read, next); swapped || err != nil {
				return swapped, err
			}
		}
		return false, errors.New("a swapper lost more often than others won, so GetDocument returns old versions")
	})
	s.wantDocument(key, new(total(string(bytes.Repeat([]byte("+"), racers)))))
}

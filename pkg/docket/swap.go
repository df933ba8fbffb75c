package docket

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"
)

const maxSwaps = 24

var errContended = errors.New("other writers kept changing it")

// UpdateDocument replaces a document with what update makes of it. update gets
// nil if there is no document, returns nil to leave it alone, and runs again
// whenever another writer came first or a reply was lost.
func UpdateDocument(ctx context.Context, store Store, key DocumentKey, update func(stored *Document) (*Document, error)) error {
	endTurn, err := awaitTurn(ctx, key)
	if err != nil {
		return err
	}
	defer endTurn()
	for attempt := range maxSwaps {
		if done, err := tryUpdate(ctx, store, key, update); done || err != nil {
			return err
		}
		select {
		case <-time.After(rand.N(time.Millisecond << min(attempt, 7))):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return fmt.Errorf("updating a document: %w", errContended)
}

func tryUpdate(ctx context.Context, store Store, key DocumentKey, update func(*Document) (*Document, error)) (done bool, err error) {
	stored, err := store.GetDocument(ctx, key)
	if err != nil {
		return false, err
	}
	next, err := update(stored)
	if next == nil || err != nil {
		return true, err
	}
	return store.SwapDocument(ctx, stored, *next)
}

// turns makes one process's writers of a document wait for each other, which is
// cheaper than letting all but one of them lose in the store.
var turns = struct {
	sync.Mutex
	taken map[DocumentKey]chan struct{}
}{taken: map[DocumentKey]chan struct{}{}}

func awaitTurn(ctx context.Context, key DocumentKey) (end func(), err error) {
	mine := make(chan struct{})
	turns.Lock()
	ahead := turns.taken[key]
	turns.taken[key] = mine
	turns.Unlock()
	end = func() {
		turns.Lock()
		defer turns.Unlock()
		if close(mine); turns.taken[key] == mine {
			delete(turns.taken, key)
		}
	}
	if ahead == nil {
		return end, nil
	}
	select {
	case <-ahead:
		return end, nil
	case <-ctx.Done():
		end() // The next in line may now overlap the one ahead, which the store's guard makes safe.
		return nil, ctx.Err()
	}
}

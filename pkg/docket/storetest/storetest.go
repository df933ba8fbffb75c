// Package storetest is the contract of docket.Store, as tests. Every store that
// Docket ships passes it, and a store of your own should.
package storetest

import (
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/docket/docket/pkg/docket"
)

// Run runs the suite. It calls newStore once for each subtest, for an empty store.
func Run(t *testing.T, newStore func(t *testing.T) docket.Store) {
	t.Helper()
	for _, test := range []test{
		{"a record comes back exactly", suite.recordComesBack},
		{"a missing record is not found", suite.missingRecord},
		{"the first record keeps its key", suite.firstCreateWins},
		{"an update needs the version that was read", suite.updateNeedsVersion},
		{"an update needs the status that was read", suite.updateNeedsStatus},
		{"a delete needs the version that was read", suite.deleteNeedsVersion},
		{"a deleted record is gone from everywhere", suite.deletedIsGone},
		{"a stale write misses a record that was filed again", suite.staleWriteAfterRefiling},
		{"tenants never meet", suite.tenantsNeverMeet},
		{"lists filter", suite.listsFilter},
		{"lists page in both directions", suite.listsPage},
		{"a list starts after part of a position", suite.listAfterPrefix},
		{"a list can be longer than the largest page", suite.fullPage},
		{"lists follow a record through its life", suite.listsFollow},
		{"due finds pending records of every tenant", suite.dueFinds},
		{"due pages on while records leave it", suite.duePages},
		{"a document is put, replaced and taken", suite.documentLife},
		{"document keys never run together", suite.documentKeys},
		{"documents list in byte order", suite.documentOrder},
		{"only expired documents are dropped", suite.documentExpiry},
		{"of racing creates one is stored", suite.racingCreates},
		{"of racing updates and deletes one applies", suite.racingChanges},
		{"racing writers lose no update", suite.racingAppends},
		{"of racing takes one gets the document", suite.racingTakes},
		{"inboxes follow a record from one reviewer to several and back", suite.inboxesFollow},
		{"updates and a delete follow a readdressed record", suite.writesFollow},
		{"readdressing has the guard of an update", suite.readdressIsGuarded},
		{"readdressing moves the time that a record is due", suite.readdressMovesDue},
		{"of racing readdresses, updates and deletes one applies", suite.racingReaddresses},
		{"a swap from nothing needs there to be nothing", suite.swapCreates},
		{"a swap needs the body that was read", suite.swapNeedsBody},
		{"a swap does not bring back a document that was taken", suite.swapAfterTake},
		{"an empty document is not a missing one", suite.swapEmpty},
		{"a swap replaces the expiry and ignores it", suite.swapExpiry},
		{"of racing swaps one applies", suite.racingSwaps},
		{"racing swappers lose no update", suite.racingCounts},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(suite{t, newStore(t)}) })
	}
}

type test struct {
	name string
	run  func(suite)
}

type suite struct {
	*testing.T
	store docket.Store
}

// indexPatience is how long a store's lists may take to catch up with its writes.
const indexPatience = 20 * time.Second

// eventually fails unless read comes to return want.
func eventually[V any](s suite, what string, want V, read func() V) {
	s.Helper()
	for deadline := time.Now().Add(indexPatience); ; time.Sleep(100 * time.Millisecond) {
		diff := cmp.Diff(want, read(), cmpopts.EquateEmpty())
		if diff == "" {
			return
		}
		if time.Now().After(deadline) {
			s.Fatalf("%s (-want +got):\n%s", what, diff)
		}
	}
}

func (s suite) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// racers is small, since some stores under test serve one request at a time.
const racers = 8

// race calls act from several goroutines at once, and returns the numbers of those that won.
func (s suite) race(act func(racer int) (won bool, err error)) (winners []int) {
	s.Helper()
	var (
		running sync.WaitGroup
		start   = make(chan struct{})
		won     [racers]bool
		errs    [racers]error
	)
	for racer := range racers {
		running.Go(func() {
			<-start
			won[racer], errs[racer] = act(racer)
		})
	}
	close(start)
	running.Wait()
	for racer := range racers {
		if s.must(errs[racer]); won[racer] {
			winners = append(winners, racer)
		}
	}
	return winners
}

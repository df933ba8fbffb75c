package storetest

import (
	"errors"

	"github.com/docket/docket/pkg/docket"
)

// rounds repeats each race, since one can happen to run in turn.
const rounds = 5

func (s suite) soleWinner(winners []int) int {
	s.Helper()
	if len(winners) != 1 {
		s.Fatalf("the race had %d winners, want 1", len(winners))
	}
	return winners[0]
}

func (s suite) racingCreates() {
	for round := range rounds {
		var holders [racers]*docket.Record
		winner := s.soleWinner(s.race(func(racer int) (_ bool, err error) {
			mine := pending(tenant, round)
			holders[racer], err = s.store.Create(s.Context(), mine)
			return err == nil && holders[racer].Includes(mine.LastWrite()), err
		}))
		for _, holder := range holders {
			s.same(holders[winner], holder)
		}
		s.wantStored(holders[winner])
	}
}

func (s suite) racingChanges() {
	for round := range rounds {
		read := s.create(pending(tenant, round))
		var results [racers]*docket.Record
		winner := s.soleWinner(s.race(func(racer int) (bool, error) {
			if racer == round {
				return s.store.Delete(s.Context(), read)
			}
			results[racer] = settled(read, []docket.Status{docket.Approved, docket.Rejected, docket.Expired}[racer%3])
			return s.store.Update(s.Context(), read, results[racer])
		}))
		if results[winner] == nil {
			s.wantMissing(read.Key())
		} else {
			s.wantStored(results[winner])
		}
	}
}

// racingAppends is how several approvers vote: the status stays, so only the version guards it.
func (s suite) racingAppends() {
	key := s.create(pending(tenant, 1)).Key()
	var votes [racers]docket.Write
	s.race(func(racer int) (bool, error) {
		// Each loss is another racer's one win.
		for range racers {
			read, err := s.store.Get(s.Context(), key)
			if err != nil {
				return false, err
			}
			next := after(read, docket.ChangeVoted)
			votes[racer] = next.LastWrite()
			if applied, err := s.store.Update(s.Context(), read, next); applied || err != nil {
				return applied, err
			}
		}
		return false, errors.New("a writer lost more often than others won, so Get returns old versions")
	})
	final, err := s.store.Get(s.Context(), key)
	s.must(err)
	for racer, vote := range votes {
		if !final.Includes(vote) {
			s.Errorf("the update of racer %d applied, and was lost", racer)
		}
	}
}

func (s suite) racingTakes() {
	for range rounds {
		ticket := s.put(document("", "tickets", "one"))
		s.soleWinner(s.race(func(int) (bool, error) {
			taken, err := s.store.TakeDocument(s.Context(), ticket.DocumentKey)
			return taken != nil, err
		}))
	}
}

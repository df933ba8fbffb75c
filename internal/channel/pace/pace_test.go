package pace

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/docket/docket/pkg/docket/memstore"
)

func TestABacklogIsGivenTurnsInOrder(t *testing.T) {
	start := time.Date(2027, 1, 4, 9, 0, 0, 0, time.UTC)
	var turn time.Duration
	pacer := Pacer{Store: memstore.New(), Now: func() time.Time { return start }, Sleep: func(_ context.Context, d time.Duration) { turn = d }}
	for i := range 10 {
		err := pacer.Await(t.Context(), "channel", time.Second)
		notYet, booked := errors.AsType[*NotYet](err)
		if booked {
			turn = notYet.Until.Sub(start)
		} else if err != nil {
			t.Fatal(err)
		}
		if want := time.Duration(i) * time.Second; turn != want || booked != (want > longestSleep) {
			t.Errorf("request %d has its turn after %v, and booked is %v", i, turn, booked)
		}
	}
	if err := pacer.Check(t.Context(), "another"); err != nil {
		t.Errorf("another receiver has to wait: %v", err)
	}
}

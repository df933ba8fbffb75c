package docket

import (
	"context"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"time"

	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
)

const (
	// A folder's name ends in the format that introduced it.
	budgetFolder = "budget.1"
	// tombstoneFolder marks the entries that were deleted within retryWithin of their filing.
	tombstoneFolder = "tombstone.3"
	// A total is kept in slots of time. A slot counts in full until all of it has left the window.
	slotsInWindow = 60
	// Only the latest maxReservations can be released or taken over by a retry. An older one stays counted.
	maxReservations = 32
	// retryWithin is how long a retry can take over the reservation of an attempt that was never stored.
	retryWithin = 5 * time.Minute
)

// An account is a charge with the document that holds its total.
type account struct {
	Charge
	policy string
	key    DocumentKey
}

// A ledger is one running total. Its size does not depend on how many entries it has counted.
type ledger struct {
	// Slots are totals by the number of slot widths since 1970.
	Slots  map[int64]*big.Rat `json:"slots"`
	Recent []reservation      `json:"recent"`

	charge Charge
	now    time.Time
}

type reservation struct {
	EntryID string            `json:"entryId"`
	Amount  *big.Rat          `json:"amount"`
	At      affidavit.Instant `json:"at"`
	// Token is that of the one attempt that may release it. It is empty once two attempts rely on it.
	Token string `json:"token,omitzero"`
	// Over is set on a count of filings that passed the limit.
	Over bool `json:"over,omitzero"`
}

// tombstoneOf is named by a hash, since nothing of an erased entry may stay, not even its id.
func tombstoneOf(key Key) DocumentKey {
	return DocumentKey{key.TenantID, tombstoneFolder, hashToken(key.EntryID)}
}

func (g *Gate) updateLedger(ctx context.Context, a account, update func(*ledger) (changed bool, err error)) error {
	return UpdateDocument(ctx, g.cfg.Store, a.key, func(stored *Document) (*Document, error) {
		l := &ledger{Slots: map[int64]*big.Rat{}, charge: a.Charge, now: g.Now()}
		if stored != nil {
			if err := wire.Unmarshal(stored.Body, l); err != nil {
				return nil, fmt.Errorf("the stored total is damaged: %s", wire.Explain(err))
			}
		}
		oldest := l.slotAt(l.now.Add(-a.Window).Add(-l.patience()))
		maps.DeleteFunc(l.Slots, func(slot int64, _ *big.Rat) bool { return slot < oldest })
		if changed, err := update(l); !changed || err != nil {
			return nil, err
		}
		body, err := wire.Marshal(l)
		// The document lasts for two windows, in case another gate's clock runs ahead of this one's.
		return &Document{DocumentKey: a.key, Body: body, ExpiresAt: l.now.Add(a.Window).Add(a.Window).Add(l.patience())}, err
	})
}

// patience is the longest delay that is allowed between an entry's FiledAt and its write to the ledger.
// An entry is counted at its FiledAt, so the ledger keeps slots for that much longer than a window.
func (l *ledger) patience() time.Duration { return min(l.charge.Window, time.Minute) }

// hasForgotten reports whether the ledger may have dropped part of the window that ends at a time.
func (l *ledger) hasForgotten(at time.Time) bool { return l.now.Sub(at) > l.patience() }

func (l *ledger) slotAt(t time.Time) int64 {
	return t.UnixMilli() / (l.charge.Window.Milliseconds()/(slotsInWindow-1) + 1)
}

// reservationOf returns the index in Recent of what an earlier attempt reserved for the same charge, or -1.
func (l *ledger) reservationOf(id string) int {
	amount, _ := decimalOf(l.charge.Amount)
	return slices.IndexFunc(l.Recent, func(r reservation) bool {
		return r.EntryID == id && r.Amount.Cmp(amount) == 0 && l.now.Sub(r.At.Time()) < retryWithin && l.Slots[l.slotAt(r.At.Time())] != nil
	})
}

// reserve adds the charge unless that passes the limit, which over then describes. A count of filings
// is added in any case. retried is the index of a reservation that this one takes over, or -1.
func (l *ledger) reserve(made reservation, retried int) (over *api.BudgetState, changed bool) {
	made.Amount, _ = decimalOf(l.charge.Amount)
	var earlier reservation
	if retried >= 0 {
		if earlier = l.Recent[retried]; earlier.Token != made.Token {
			made.Token = ""
		}
		if earlier.At.Time().After(made.At.Time()) {
			made.At = earlier.At
		}
		l.remove(retried)
	}
	left := l.leftAt(made.At.Time())
	if made.Over = made.Amount.Cmp(left) > 0; retried >= 0 && l.charge.Filings {
		made.Over = earlier.Over
	}
	if made.Over {
		over = &api.BudgetState{Description: l.charge.Description, Amount: l.charge.Amount, Max: l.charge.Max, Left: numberOf(left)}
	}
	if made.Over && !l.charge.Filings {
		return over, false
	}
	l.add(made.At.Time(), made.Amount)
	l.Recent = append(l.Recent[max(len(l.Recent)+1-maxReservations, 0):], made)
	return over, true
}

func (l *ledger) release(token string) (changed bool) {
	i := slices.IndexFunc(l.Recent, func(r reservation) bool { return r.Token == token && l.Slots[l.slotAt(r.At.Time())] != nil })
	if i >= 0 {
		l.remove(i)
	}
	return i >= 0
}

func (l *ledger) remove(i int) {
	l.add(l.Recent[i].At.Time(), new(big.Rat).Neg(l.Recent[i].Amount))
	l.Recent = slices.Delete(l.Recent, i, i+1)
}

func (l *ledger) add(at time.Time, amount *big.Rat) {
	slot := l.slotAt(at)
	if l.Slots[slot] == nil {
		l.Slots[slot] = new(big.Rat)
	}
	l.Slots[slot].Add(l.Slots[slot], amount)
}

// leftAt counts the window that ends at a time, and all that is later, since filings can arrive out of order.
// It is negative once a count of filings has passed the limit, or the limit has been lowered.
func (l *ledger) leftAt(at time.Time) *big.Rat {
	left, _ := decimalOf(l.charge.Max)
	for slot, total := range l.Slots {
		if slot >= l.slotAt(at.Add(-l.charge.Window)) {
			left.Sub(left, total)
		}
	}
	return left
}

// decimalOf gives zero for anything but a number.
func decimalOf(v affidavit.Value) (exact *big.Rat, isNumber bool) {
	exact = new(big.Rat)
	if isNumber = v.Type() == affidavit.TypeNumber; isNumber {
		exact.SetString(string(v.Canonical()))
	}
	return exact, isNumber
}

// numberOf writes out what is left of a budget, which is never less than nothing.
func numberOf(left *big.Rat) affidavit.Value {
	if left.Sign() < 0 {
		left = new(big.Rat)
	}
	places, _ := left.FloatPrec()
	number, _ := affidavit.ParseValue([]byte(left.FloatString(places)))
	return number
}

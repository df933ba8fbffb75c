package proof

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/docket/docket/internal/test/rawapi"
)

const (
	// Each user may spend this much, in payments that each have a note of their own.
	allowance = 100
	spenders  = 6
)

func budgetConfig() []byte {
	return append(paymentsConfig(time.Hour), fmt.Sprintf(`
  - id: small
    version: "1"
    tools: [pay]
    when: value.amount > 0 && value.amount <= 50
    accept: [note]
    require: StandingOrder
    budgets:
      - {sum: value.amount, max: %d, per: userId, window: 24h}
      - {max: 1, per: value.note, window: 24h}
`, allowance)...)
}

// A spree is payments that race for each user's budget, by any of several doors.
type spree struct {
	agent rawapi.Caller
	// doors are transports to processes that share one store.
	doors []http.RoundTripper

	mu sync.Mutex
	// paths has every entry that an answer named.
	paths map[string]bool
}

// run spends for one user. Keys repeat, with the same amount and with another, and so do notes.
func (s *spree) run(random *rand.Rand, user string) {
	var spending sync.WaitGroup
	for range spenders {
		random := fork(random)
		spending.Go(func() {
			for range 3 {
				key := random.IntN(12)
				s.pay(random, fmt.Sprintf(`{"tool":"pay","conversationId":"c-1","userId":%q,"idempotencyKey":"%[1]s-%d","args":{"amount":%d,"note":"%[1]s-%[4]d"}}`,
					user, key, 20+key+15*(random.IntN(5)/4), key%8))
			}
		})
	}
	spending.Wait()
}

// pay repeats a filing until it has an answer, and loses one reply in four itself.
func (s *spree) pay(random *rand.Rand, filing string) {
	for range maxRepeats {
		request := must(http.NewRequest(http.MethodPost, s.agent.URL+"/v1/entries", strings.NewReader(filing)))
		request.Header.Set("Authorization", "Bearer "+s.agent.Token)
		response, err := s.doors[random.IntN(len(s.doors))].RoundTrip(request)
		if err != nil {
			continue
		}
		body, err := io.ReadAll(response.Body)
		if response.Body.Close(); err != nil || response.StatusCode == http.StatusServiceUnavailable || random.IntN(4) == 0 {
			continue
		}
		var filed struct{ Entry struct{ EntryID string } }
		if json.Unmarshal(body, &filed) != nil || filed.Entry.EntryID == "" {
			s.agent.T.Errorf("a filing got %s", body)
			return
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		s.paths["/v1/entries/"+filed.Entry.EntryID] = true
		return
	}
	s.agent.T.Error("a filing was never answered")
}

// audit reads every entry as it is stored, and returns what was overspent.
func (s *spree) audit() (faults []string) {
	spent, notes, held := map[string]int{}, map[string]int{}, 0
	for path := range s.paths {
		entry := s.agent.Get(path).Is(http.StatusOK)
		if entry.Get("entry.status") != "approved" {
			held++
			continue
		}
		user, note := entry.Get("userId"), entry.Get("values.note")
		spent[user] += must(strconv.Atoi(entry.Get("values.amount")))
		if notes[note]++; spent[user] > allowance || notes[note] > 1 {
			faults = append(faults, fmt.Sprintf("%s spent %d, and %s was paid %d times", user, spent[user], note, notes[note]))
		}
	}
	if len(spent) == 0 || held == 0 {
		s.agent.T.Errorf("%d users spent and %d entries were held, so the run proves less than it should", len(spent), held)
	}
	return faults
}

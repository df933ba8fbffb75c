package bench

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/docket/docket/pkg/api"
)

// BenchmarkCardOnSocket times from the start of a filing to its card being
// read, with 1,000 reviewers connected: when the card is for one of them, and
// when it is for a group that has them all and the last one has it.
func BenchmarkCardOnSocket(b *testing.B) {
	const reviewers = 1000
	d := startDev(b)
	agent := d.token("bot", api.RoleAgent)
	arrivals := make(chan time.Time, reviewers)
	var card atomic.Pointer[[]byte]
	for i := range reviewers {
		url, err := d.call(d.token(fmt.Sprint("reviewer-", i), api.RoleReviewer, everyone), http.MethodPost, "/v1/socket-tickets", nil, "url")
		check(b, err)
		listen(b, url, arrivals, &card)
	}

	measure := func(filings, cardsEach int, userOf func(i int) string) (took []time.Duration) {
		for i := range filings {
			filing, start := proposal(userOf(i), peersText), time.Now()
			_, err := d.call(agent, http.MethodPost, "/v1/entries", filing, "entryId")
			check(b, err)
			var last time.Time
			for range cardsEach {
				last = <-arrivals
			}
			took = append(took, last.Sub(start))
		}
		return took
	}
	toOne := measure(3000, 1, func(i int) string { return fmt.Sprint("reviewer-", i%reviewers) })
	toAll := measure(300, reviewers, func(int) string { return "" })
	report(b, map[string]float64{
		"p99-ms-to-one":       milliseconds(percentile(toOne, 0.99)),
		"p99-ms-to-all":       milliseconds(percentile(toAll, 0.99)),
		"against-bare-writes": float64(percentile(toAll, 0.99)) / float64(percentile(bareWrites(b, reviewers, *card.Load()), 0.99)),
		"peak-MiB":            peakMiB(d.pid),
	})
}

// listen notes when each card arrives on a new socket, and keeps the first card that any socket gets.
func listen(b *testing.B, url string, arrivals chan<- time.Time, first *atomic.Pointer[[]byte]) {
	socket, _, err := websocket.Dial(b.Context(), url, nil) //nolint:bodyclose // Dial closes it.
	check(b, err)
	go func() {
		defer func() { _ = socket.CloseNow() }()
		var frame bytes.Buffer
		for {
			_, message, err := socket.Reader(b.Context())
			if frame.Reset(); err == nil {
				_, err = frame.ReadFrom(message)
			}
			if err != nil {
				return
			}
			if bytes.HasPrefix(frame.Bytes(), []byte(`{"type":"card"`)) {
				if first.Load() == nil {
					first.Store(new(bytes.Clone(frame.Bytes())))
				}
				arrivals <- time.Now()
			}
		}
	}()
}

// bareWrites times a server that does nothing but write a card to each of as many sockets.
func bareWrites(b *testing.B, sockets int, card []byte) (took []time.Duration) {
	accepted, arrivals := make(chan *websocket.Conn, 1), make(chan time.Time, sockets)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		socket, _ := websocket.Accept(w, r, nil) // A failure here fails the dial too.
		accepted <- socket
	}))
	defer server.Close()
	all := make([]*websocket.Conn, sockets)
	for i := range all {
		listen(b, server.URL, arrivals, new(atomic.Pointer[[]byte]))
		all[i] = <-accepted
	}
	for range 300 {
		start, last := time.Now(), time.Time{}
		for _, socket := range all {
			check(b, socket.Write(context.Background(), websocket.MessageText, card))
		}
		for range sockets {
			last = <-arrivals
		}
		took = append(took, last.Sub(start))
	}
	return took
}

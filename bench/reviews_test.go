package bench

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/docket/docket/internal/test/testenv"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// BenchmarkReviews files a proposal, approves it and reads the outcome: three requests with tokens.
// The servers take short turns, so that a machine whose speed drifts favours none.
func BenchmarkReviews(b *testing.B) {
	released, today := testenv.Tool(b, "release/docket"), build(b, "./cmd/docket")
	contenders := []*contender{
		{name: "last-release", dev: startBinary(b, released), filing: plainFiling},
		{name: "last-release-with-messages", dev: startBinary(b, released), filing: filingWithMessages},
		{name: "today", dev: startBinary(b, today), filing: plainFiling},
		{name: "today-with-messages", dev: startBinary(b, today), filing: filingWithMessages},
		// Setting GOGC switches gcpace off, so this shows whether that package still earns its place.
		{name: "today-without-gcpace", dev: startBinary(b, today, "GOGC=100"), filing: plainFiling},
	}
	takeTurns(30, contenders...)
	for _, c := range contenders {
		b.Run(c.name, func(b *testing.B) {
			reportReviews(b, c.result())
			b.ReportMetric(percentile(c.reviewCosts, 0.5), "server-cpu-ms/review")
			b.ReportMetric(percentile(c.filingCosts, 0.5), "server-cpu-ms/filing")
		})
	}
}

func plainFiling() *api.FileRequest        { return proposal("ana", peersText) }
func filingWithMessages() *api.FileRequest { return withConversation(plainFiling()) }

// takeTurns warms the servers up, and then measures each of them so many times.
func takeTurns(turns int, contenders ...*contender) {
	for _, c := range contenders {
		load(c.b, 1000, 16, c.reviewer(c.filing))
	}
	for turn := range turns {
		for i := range contenders {
			contenders[(turn+i)%len(contenders)].takeTurn()
		}
	}
}

// A contender is a server with its workload, and a sample of each figure from each turn.
type contender struct {
	*dev
	name                            string
	filing                          func() *api.FileRequest
	alone                           []time.Duration
	rates, reviewCosts, filingCosts []float64
}

func (c *contender) takeTurn() {
	review, agent := c.reviewer(c.filing), c.token("bot", api.RoleAgent)
	_, alone := load(c.b, 100, 1, review)
	rate, reviewCost := c.busy(review)
	_, filingCost := c.busy(func() error {
		_, err := c.call(agent, http.MethodPost, "/v1/entries", c.filing(), "entryId")
		return err
	})
	c.alone, c.rates = append(c.alone, alone...), append(c.rates, rate)
	c.reviewCosts, c.filingCosts = append(c.reviewCosts, reviewCost), append(c.filingCosts, filingCost)
}

func (c *contender) result() reviewRun {
	return reviewRun{percentile(c.rates, 0.5), milliseconds(percentile(c.alone, 0.5)), peakMiB(c.pid)}
}

// reviewer returns a function that takes one filing through its review.
func (d *dev) reviewer(filing func() *api.FileRequest) func() error {
	agent, reviewer := d.token("bot", api.RoleAgent), d.token("ana", api.RoleReviewer)
	return func() error {
		id, err := d.call(agent, http.MethodPost, "/v1/entries", filing(), "entryId")
		if err != nil {
			return err
		}
		path := "/v1/entries/" + id
		if _, err := d.call(reviewer, http.MethodPost, path+"/decide", api.DecideRequest{Decision: docket.Approve}, "reviewStatus"); err != nil {
			return err
		}
		outcome, err := d.call(agent, http.MethodGet, path, nil, "reviewStatus")
		if err == nil && outcome != "Approved" {
			return fmt.Errorf("a review ended as %s", outcome)
		}
		return err
	}
}

// busy does work 16 at a time, and returns its rate and the server's processor time for each piece.
func (d *dev) busy(work func() error) (perSecond, cpuMilliseconds float64) {
	const n = 1000
	before := d.cpu()
	perSecond, _ = load(d.b, n, 16, work)
	return perSecond, milliseconds(d.cpu()-before) / n
}

// A reviewRun is what one run of the workload measured, of Docket or of a peer.
type reviewRun struct{ perSecond, aloneMilliseconds, peakMiB float64 }

func reportReviews(b *testing.B, run reviewRun) {
	report(b, map[string]float64{"reviews/s-16-at-a-time": run.perSecond, "p50-ms-1-at-a-time": run.aloneMilliseconds, "peak-MiB": run.peakMiB})
}

// load does n pieces of work, some at a time, and returns their rate and how long each took.
func load(b *testing.B, n, atATime int, work func() error) (perSecond float64, took []time.Duration) {
	took = make([]time.Duration, n)
	var (
		taken   atomic.Int64
		workers errgroup.Group
	)
	start := time.Now()
	for range atATime {
		workers.Go(func() error {
			for i := int(taken.Add(1)) - 1; i < n; i = int(taken.Add(1)) - 1 {
				began := time.Now()
				if err := work(); err != nil {
					return err
				}
				took[i] = time.Since(began)
			}
			return nil
		})
	}
	check(b, workers.Wait())
	return float64(n) / time.Since(start).Seconds(), took
}

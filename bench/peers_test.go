package bench

import (
	"cmp"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/docket/docket/internal/test/testenv"
	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/affidavit"
)

// BenchmarkPeers runs Docket, with three messages to trace, and other systems on the same workload. They take
// turns three times, and each reports its median run. A peer is a folder of DOCKET_PEERS with a program, run.
func BenchmarkPeers(b *testing.B) {
	peers := cmp.Or(os.Getenv("DOCKET_PEERS"), filepath.Join(testenv.Root(), "..", "shared", "peers"))
	if _, err := os.Stat(peers); err != nil {
		b.Skip("DID NOT RUN: set DOCKET_PEERS to the folder of the peers' benchmarks")
	}
	binary, runs := build(b, "./cmd/docket"), map[string][]reviewRun{}
	for range 3 {
		ours := &contender{dev: startBinary(b, binary), filing: filingWithMessages}
		takeTurns(5, ours)
		runs["docket"] = append(runs["docket"], ours.result())
		runs["langgraph"] = append(runs["langgraph"], runPeer(b, filepath.Join(peers, "langgraph", "run")))
		runs["temporal"] = append(runs["temporal"], runPeer(b, filepath.Join(peers, "temporal", "run"), "-n", "500"))
	}
	median := func(name string) reviewRun {
		return slices.SortedFunc(slices.Values(runs[name]), func(a, b reviewRun) int { return cmp.Compare(a.perSecond, b.perSecond) })[1]
	}
	for _, name := range slices.Sorted(maps.Keys(runs)) {
		b.Run(name, func(b *testing.B) {
			reportReviews(b, median(name))
			b.ReportMetric(median("docket").perSecond/median(name).perSecond, "docket-against-this")
		})
	}
}

// runPeer runs a peer's program, which prints one line of JSON.
func runPeer(b *testing.B, program string, args ...string) reviewRun {
	cmd := exec.Command(program, args...)
	cmd.Stderr = os.Stderr
	line, err := cmd.Output()
	check(b, err)
	type load struct {
		Rate   float64 `json:"reviews_per_s"`
		Median float64 `json:"total_p50_ms"`
	}
	var got struct {
		One     load            `json:"c1"`
		Sixteen load            `json:"c16"`
		Peak    affidavit.Value `json:"peak_rss_mib"`
	}
	if check(b, wire.Unmarshal(line, &got)); got.Sixteen.Rate == 0 {
		b.Fatalf("no rate in %s", line)
	}
	for process, peak := range got.Peak.Members() {
		if process == "server" {
			got.Peak = peak
		}
	}
	run := reviewRun{perSecond: got.Sixteen.Rate, aloneMilliseconds: got.One.Median}
	check(b, got.Peak.Decode(&run.peakMiB))
	return run
}

package bench

import (
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// BenchmarkHistory measures the peak memory of the commands that read a whole history, at -entries and at a tenth of that.
func BenchmarkHistory(b *testing.B) {
	binary, cfg := build(b, "./cmd/docket"), writeFile(b, "docket.yaml", refundsYAML)
	peaks := map[string][]float64{}
	for _, size := range []int{*entries / 10, *entries} {
		store, export := "sqlite:"+newLedger(b).fill(size).path, filepath.Join(b.TempDir(), "export.jsonl")
		for _, args := range [][]string{
			{"export", "--store", store, "--tenant", tenant, "--out", export},
			{"suggest", "--config", cfg, export},
			{"backtest", "--config", cfg, export},
			{"erase", "--store", store, "--tenant", tenant, "--user", "user-7", "--yes"},
		} {
			cmd := exec.CommandContext(b.Context(), binary, args...)
			peaks[args[0]] = append(peaks[args[0]], peakOf(b, cmd))
		}
	}
	figures := map[string]float64{}
	for command, peak := range peaks {
		figures[command+"-MiB"], figures[command+"-against-a-tenth"] = peak[1], peak[1]/peak[0]
	}
	report(b, figures)
}

// peakOf runs a command, and samples its own peak. The figure that comes with its exit would include this process's memory at the fork.
func peakOf(b *testing.B, cmd *exec.Cmd) (mib float64) {
	check(b, cmd.Start())
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	for {
		select {
		case err := <-exited:
			check(b, err)
			return mib
		case <-time.After(10 * time.Millisecond):
			mib = max(mib, peakMiB(cmd.Process.Pid))
		}
	}
}

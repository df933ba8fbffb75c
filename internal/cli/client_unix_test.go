//go:build unix

package cli_test

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"testing"
	"time"
)

func TestFileWaitWithdrawsItsEntryWhenItsTerminalCloses(t *testing.T) {
	if signal.Ignored(syscall.SIGHUP) {
		// Under nohup the command would rightly go on waiting. Listening for the signal undoes that.
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
	_, agent, _ := openShells(t)
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	filed, status := agent.start(ctx, "file", "--wait")
	filed("Waiting for a decision")
	if err := syscall.Kill(os.Getpid(), syscall.SIGHUP); err != nil {
		t.Fatal(err)
	}
	if filed("was withdrawn"); status() != 1 || ctx.Err() != nil {
		t.Error("the signal did not end the wait")
	}
}

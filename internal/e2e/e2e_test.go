package e2e_test

import (
	"bytes"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/docket/docket/internal/e2e"
	"github.com/docket/docket/internal/testenv"
)

// TestEndToEnd runs the suite against DOCKET_E2E_URL. Without one it installs
// the command, and runs `docket dev` in a folder far from the source.
func TestEndToEnd(t *testing.T) {
	target := e2e.Target{
		URL:           os.Getenv("DOCKET_E2E_URL"),
		AgentToken:    os.Getenv("DOCKET_E2E_AGENT_TOKEN"),
		ReviewerToken: os.Getenv("DOCKET_E2E_REVIEWER_TOKEN"),
	}
	if target.URL == "" {
		target = installAndStart(t)
	} else if target.AgentToken == "" || target.ReviewerToken == "" {
		t.Fatal("DOCKET_E2E_URL needs DOCKET_E2E_AGENT_TOKEN and DOCKET_E2E_REVIEWER_TOKEN")
	}
	for _, check := range e2e.Checks() {
		t.Run(check.Name, func(t *testing.T) {
			if err := check.Run(t.Context(), target); err != nil {
				t.Error(err)
			}
		})
	}
}

func installAndStart(t *testing.T) e2e.Target {
	dir := t.TempDir()
	install := exec.Command("go", "install", "./cmd/docket")
	install.Dir, install.Env = testenv.Root(), append(os.Environ(), "GOBIN="+dir)
	output(t, install)
	if err := os.WriteFile(filepath.Join(dir, "docket.yaml"), e2e.Config, 0o600); err != nil {
		t.Fatal(err)
	}
	docket := func(args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), filepath.Join(dir, "docket"), append(args, "--data", "data")...)
		cmd.Dir = dir
		return cmd
	}
	target := e2e.Target{
		AgentToken:    output(t, docket("token", "--tenant", "e2e", "--sub", "bot", "--role", "agent")),
		ReviewerToken: output(t, docket("token", "--tenant", "e2e", "--sub", "ana", "--role", "reviewer")),
	}

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	listener.Close()
	target.URL = "http://" + listener.Addr().String()
	dev := docket("dev", "--config", "docket.yaml", "--addr", listener.Addr().String())
	if store := os.Getenv("DOCKET_E2E_STORE"); store != "" {
		dev.Args = append(dev.Args, "--store", store)
	}
	var log bytes.Buffer
	dev.Stderr = &log
	if err := dev.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan struct{})
	go func() { _ = dev.Wait(); close(ended) }()
	t.Cleanup(func() { <-ended })
	for {
		if resp, err := http.Get(target.URL + "/healthz"); err == nil {
			resp.Body.Close()
			return target
		}
		select {
		case <-ended:
			t.Fatalf("docket dev ended: %s", &log)
		case <-time.After(50 * time.Millisecond):
		}
	}
}

func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v", cmd, err)
	}
	return strings.TrimSpace(string(out))
}

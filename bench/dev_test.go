package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/auth/devtoken"
	"github.com/docket/docket/internal/test/testenv"
	"github.com/docket/docket/pkg/api"
)

// A dev is a real docket dev process, on SQLite, with its defaults.
type dev struct {
	b      *testing.B
	url    string
	pid    int
	issuer *devtoken.Issuer
	idle   chan *connection
}

func startDev(b *testing.B) *dev { return startBinary(b, build(b, "./cmd/docket")) }

func startBinary(b *testing.B, binary string, env ...string) *dev {
	data := b.TempDir()
	log, err := os.Create(filepath.Join(data, "log"))
	check(b, err)
	b.Cleanup(func() { check(b, log.Close()) })
	cmd := exec.Command(binary, "dev", "--log-level", "info", "--data", data, "--config", writeFile(b, "docket.yaml", workloadYAML()+smallTips))
	cmd.Stderr, cmd.Env = log, append(os.Environ(), env...)
	url, _ := testenv.StartDev(b, cmd)
	issuer, err := devtoken.Open(data)
	check(b, err)
	return &dev{b, url, cmd.Process.Pid, issuer, make(chan *connection, 32)}
}

func (d *dev) token(userID string, role api.Role, groups ...string) string {
	token, err := d.issuer.Sign(auth.Identity{TenantID: tenant, UserID: userID, Roles: []api.Role{role}, Groups: groups, ExpiresAt: time.Now().Add(time.Hour)})
	check(d.b, err)
	return token
}

// peakMiB reads a process's highest resident memory, on Linux. It is 0 for one that has ended.
func peakMiB(pid int) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kib float64
	_, _ = fmt.Sscan(rest, &kib)
	return kib / 1024
}

// cpu reads the processor time that the process has used, in user and kernel mode, on Linux.
func (d *dev) cpu() time.Duration {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", d.pid))
	check(d.b, err)
	const utime, stime, tick = 13, 14, 10 * time.Millisecond
	fields := strings.Fields(string(stat))
	var user, kernel time.Duration
	_, err = fmt.Sscan(fields[utime]+" "+fields[stime], &user, &kernel)
	check(d.b, err)
	return (user + kernel) * tick
}

package bench

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/auth/devtoken"
	"github.com/docket/docket/internal/wire"
	"github.com/docket/docket/pkg/api"
)

// A dev is a real docket dev process, on SQLite, with its defaults.
type dev struct {
	b      *testing.B
	url    string
	pid    int
	issuer *devtoken.Issuer
	http   *http.Client
}

func startDev(b *testing.B) *dev {
	data := b.TempDir()
	log, err := os.Create(filepath.Join(data, "log"))
	check(b, err)
	cmd := exec.Command(build(b, "./cmd/docket"), "dev", "--addr", "127.0.0.1:0", "--data", data, "--config", writeFile(b, "docket.yaml", workloadYAML()))
	cmd.Stderr = log
	stdout, err := cmd.StdoutPipe()
	check(b, err)
	check(b, cmd.Start())
	b.Cleanup(func() {
		check(b, cmd.Process.Signal(os.Interrupt))
		check(b, cmd.Wait())
		check(b, log.Close())
	})
	var url string
	_, err = fmt.Fscanf(stdout, "Docket is listening at %s", &url)
	check(b, err)
	issuer, err := devtoken.Open(data)
	check(b, err)
	transport := &http.Transport{MaxIdleConnsPerHost: 32, ReadBufferSize: 16 << 10, WriteBufferSize: 8 << 10}
	return &dev{b, url, cmd.Process.Pid, issuer, &http.Client{Transport: transport}}
}

func (d *dev) token(userID string, role api.Role, groups ...string) string {
	token, err := d.issuer.Sign(auth.Identity{TenantID: tenant, UserID: userID, Roles: []api.Role{role}, Groups: groups, ExpiresAt: time.Now().Add(time.Hour)})
	check(d.b, err)
	return token
}

// An answer is the little that the load reads of a response.
type answer struct {
	Entry struct {
		EntryID string `json:"entryId"`
	} `json:"entry"`
	ReviewStatus string `json:"reviewStatus"`
	URL          string `json:"url"`
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (d *dev) call(token, method, path string, body any) (got answer, err error) {
	var content io.Reader
	if body != nil {
		encoded, err := wire.Marshal(body)
		if err != nil {
			return got, err
		}
		content = bytes.NewReader(encoded)
	}
	request, err := http.NewRequest(method, d.url+path, content)
	if err != nil {
		return got, err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := d.http.Do(request)
	if err != nil {
		return got, err
	}
	defer response.Body.Close()
	received := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(received)
	received.Reset()
	if _, err := received.ReadFrom(response.Body); err != nil || response.StatusCode >= http.StatusMultipleChoices {
		return got, fmt.Errorf("%s %s: %s %s (%w)", method, path, response.Status, received, err)
	}
	return got, wire.Unmarshal(received.Bytes(), &got)
}

// peakMiB reads the process's highest resident memory, on Linux.
func (d *dev) peakMiB() float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", d.pid))
	check(d.b, err)
	kib, err := strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s+(\d+)`).FindSubmatch(status)[1]), 64)
	check(d.b, err)
	return kib / 1024
}

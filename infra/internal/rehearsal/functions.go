package rehearsal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"time"
)

type function struct {
	name       string
	statements []statement
	used       sync.Map // of actions
	logPath    string

	// mu also keeps invocations apart, since two at once crash the emulator.
	mu      sync.Mutex
	cmd     *exec.Cmd
	address string
}

var executeAPI = regexp.MustCompile(`^https://(\w+)\.execute-api\.` + region + `\.invalid`)

func (r *Rig) loadFunctions(emulator, logs string) {
	for name, properties := range each[struct {
		Role        string
		Timeout     int
		Code        struct{ S3Key string }
		Environment struct{ Variables map[string]string }
	}](r, "Lambda::Function") {
		task := filepath.Join(r.opts.Assembly, "asset."+strings.TrimSuffix(properties.Code.S3Key, ".zip"))
		cmd := &exec.Cmd{Path: emulator, Dir: task, Env: []string{
			"AWS_ENDPOINT_URL=" + r.awsURL, "AWS_REGION=" + region, "AWS_EC2_METADATA_DISABLED=true",
			"AWS_ACCESS_KEY_ID=" + name, "AWS_SECRET_ACCESS_KEY=rehearsal",
			"AWS_LAMBDA_FUNCTION_NAME=" + name, fmt.Sprint("AWS_LAMBDA_FUNCTION_TIMEOUT=", properties.Timeout),
		}}
		for key, value := range properties.Environment.Variables {
			value = executeAPI.ReplaceAllString(value, r.socketURL+"/$1")
			cmd.Env = append(cmd.Env, key+"="+strings.Replace(value, "/var/task", task, 1))
		}
		r.functions[name] = &function{name: name, statements: r.statementsOf(properties.Role), cmd: cmd, logPath: filepath.Join(logs, name)}
	}
}

// invoke reports whether fn answered. If it did not, the rehearsal ends.
func (r *Rig) invoke(fn *function, event, answer any) bool {
	fn.mu.Lock()
	defer fn.mu.Unlock()
	if r.Context.Err() != nil {
		return false
	}
	err := r.tryInvoke(fn, event, answer)
	if err != nil {
		logged, _ := os.ReadFile(fn.logPath)
		r.fault("%s failed: %w\n%s", fn.name, err, logged)
	}
	return err == nil
}

func (r *Rig) tryInvoke(fn *function, event, answer any) error {
	if fn.cmd.Process == nil {
		if err := fn.start(); err != nil {
			return err
		}
	}
	payload, err := json.Marshal(event)
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(r.Context, http.MethodPost, "http://"+fn.address+"/2015-03-31/functions/function/invocations", bytes.NewReader(payload))
	if err != nil {
		return err
	}
	body, err := send(req)
	if err != nil {
		return err
	}
	var failure struct{ ErrorType string }
	if json.Unmarshal(body, &failure) != nil || failure.ErrorType != "" {
		return errors.New(string(body))
	}
	return json.Unmarshal(body, answer)
}

func (fn *function) start() error {
	addresses, err := freeAddresses(2)
	if err != nil {
		return err
	}
	log, err := os.Create(fn.logPath)
	if err != nil {
		return err
	}
	defer log.Close()
	fn.address, fn.cmd.Stdout, fn.cmd.Stderr = addresses[0], log, log
	// Without both addresses the emulator listens beyond loopback.
	fn.cmd.Args = []string{fn.cmd.Path, "--runtime-interface-emulator-address", addresses[0], "--runtime-api-address", addresses[1], "--log-level", "error", "./bootstrap"}
	if err := fn.cmd.Start(); err != nil {
		return err
	}
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		conn, err := net.Dial("tcp", fn.address)
		if err == nil {
			return conn.Close()
		}
		if time.Now().After(deadline) {
			return err
		}
	}
}

func freeAddresses(n int) (addresses []string, err error) {
	for range n {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer listener.Close()
		addresses = append(addresses, listener.Addr().String())
	}
	return addresses, nil
}

// stop asks, because a killed emulator would leave its bootstrap running.
func (fn *function) stop() {
	fn.mu.Lock()
	defer fn.mu.Unlock()
	if fn.cmd.Process != nil {
		_ = fn.cmd.Process.Signal(syscall.SIGTERM)
		_ = fn.cmd.Wait()
	}
}

// Logs returns what the functions have written.
func (r *Rig) Logs() string {
	var all []byte
	for _, fn := range r.functions {
		logged, _ := os.ReadFile(fn.logPath) // absent if it never ran
		all = append(all, logged...)
	}
	return string(all)
}

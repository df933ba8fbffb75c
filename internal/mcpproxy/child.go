package mcpproxy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"
)

// exitTime is how long a server gets to exit after its input ends, and again after SIGTERM.
const exitTime = time.Second

// A child is a server that the proxy started, and talks to over stdio.
type child struct {
	routes
	stdin     io.WriteCloser
	writing   sync.Mutex
	terminate context.CancelFunc
	exited    context.Context
}

// startChild runs a server. push gets the messages that belong to no request.
func startChild(command []string, stderr io.Writer, push func(*message)) (*child, error) {
	// Wait would close a pipe from StdoutPipe before its last lines had been read.
	output, stdout, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer stdout.Close()
	running, terminate := context.WithCancel(context.Background())
	cmd := exec.CommandContext(running, command[0], command[1:]...)
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.Env, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = slices.DeleteFunc(os.Environ(), isOurs), stdout, stderr, exitTime
	stdin, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		terminate()
		output.Close()
		return nil, fmt.Errorf("starting the MCP server: %w", err)
	}

	exited, exit := context.WithCancelCause(context.Background())
	c := &child{routes: routes{push: push, open: map[string]*route{}}, stdin: stdin, terminate: terminate, exited: exited}
	var reading sync.WaitGroup
	reading.Go(func() {
		c.read(output, stderr)
		time.AfterFunc(exitTime, terminate) // A server that has closed its output can answer nothing.
	})
	go func() {
		cause := fmt.Errorf("it has exited: %w", cmp.Or(cmd.Wait(), errors.New("exit status 0")))
		waitFor(&reading, exitTime) // A process that it started may still hold the pipe.
		output.Close()
		c.failAll(cause)
		exit(cause)
	}()
	return c, nil
}

// isOurs picks out the variables that a server must not inherit, since a tool could hand them to the model.
func isOurs(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return slices.Contains([]string{"DOCKET_URL", "DOCKET_TOKEN", "DOCKET_CLIENT_SECRET"}, strings.ToUpper(name))
}

func (c *child) read(output io.Reader, stderr io.Writer) {
	_ = eachLine(output, func(line []byte, whole bool) bool {
		if !whole {
			c.deliver(unanswered(compose(object{}.with("id", idOfClipped(line))), errTooLong))
		} else if m := parseServer(line); m != nil {
			c.deliver(m)
		} else if len(line) > 0 {
			fmt.Fprintf(stderr, "%s\n", line) // Some servers log to stdout, where it would break the client.
		}
		return true
	})
}

func (c *child) call(ctx context.Context, req *message, reply func(*message)) {
	r, err := c.add(req, reply)
	if err != nil {
		reply(undelivered(req, err))
		return
	}
	if err := c.write(r.sent); err != nil {
		c.finish(r, undelivered(r.sent, err))
		return
	}
	stop := context.AfterFunc(ctx, func() {
		if c.cancel(r) {
			time.AfterFunc(lateAnswer, func() { c.finish(r, unanswered(r.sent, context.Cause(ctx))) })
			c.send(cancelNotice(ctx, r.sent.id()))
		}
	})
	c.onFinish(r, stop)
}

// send ignores an error, which means that the server has exited. gone says so.
func (c *child) send(m *message) { _ = c.write(m) }

func (c *child) write(m *message) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	return writeLine(c.stdin, m)
}

func (c *child) gone() context.Context { return c.exited }

func (c *child) close() {
	_ = c.stdin.Close()
	defer time.AfterFunc(exitTime, c.terminate).Stop()
	<-c.exited.Done()
}

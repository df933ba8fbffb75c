package sdk_test

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/docket/docket/internal/test/testenv"
	"github.com/docket/docket/pkg/client"
)

// patience only ends a test that would otherwise hang.
const patience = 2 * time.Minute

type devServer struct {
	env      []string
	ana, bot *client.Client
}

func startDev(t *testing.T, binary string) devServer {
	dev := exec.Command(binary, "dev", "--config", filepath.Join(testenv.Root(), "sdk", "testdata", "docket.yaml"))
	dev.Dir = t.TempDir()
	url, _ := testenv.StartDev(t, dev)
	signIn := func(user, role string) (*client.Client, string) {
		token := run(t, dev.Dir, nil, binary, "token", "--tenant", "acme", "--sub", user, "--role", role)
		c, err := client.New(client.Config{URL: url, Tokens: client.Token(token)})
		check(t, err)
		return c, token
	}
	ana, _ := signIn("ana", "reviewer")
	bot, token := signIn("support-bot", "agent")
	return devServer{ana: ana, bot: bot, env: []string{"DOCKET_URL=" + url, "DOCKET_TOKEN=" + token}}
}

// An order has an agent take one turn of a conversation. Each adapter's agent reads them, one to a line.
type order struct {
	Conversation string `json:"conversation"`
	// Said is what ana says. Without it, the agent resumes the run that it saved.
	Said string `json:"said,omitzero"`
	// Script has the model's calls, step by step. After the last step it ends its turn.
	Script [][]call `json:"script"`
	Pause  bool     `json:"pause"`
	// Summary stands for the earlier conversation, in the way that the framework would put it.
	Summary string `json:"summary,omitzero"`
	// Delegate is the prompt with which the agent has a sub-agent follow the script.
	Delegate string `json:"delegate,omitzero"`
	// Forget has the framework replace ana's only message with a summary before the last step.
	Forget bool `json:"forget,omitzero"`
	// User is "unknown" if the host neither marks the message nor names a user, and "nobody" if it says that there is none.
	User string `json:"user,omitzero"`
	// Timeout gives the refund tool a timeout that is far shorter than any review.
	Timeout bool `json:"timeout,omitzero"`
	// ProviderHistory has the provider keep the history, in a framework that then keeps none itself.
	ProviderHistory bool `json:"providerHistory,omitzero"`
	// Session and Handoff use a stored history and a nested handoff, in a framework that has them.
	Session bool `json:"session,omitzero"`
	Handoff bool `json:"handoff,omitzero"`
	// Resend has the host send the saved items of a paused run, though the provider keeps them.
	Resend  bool `json:"resend,omitzero"`
	Observe bool `json:"observe,omitzero"`
}

type call struct {
	ID   string          `json:"id"`
	Name string          `json:"name"`
	Args json.RawMessage `json:"args"`
}

// An event is a line that an agent prints. It has one of these.
type event struct {
	Pending string          `json:"pending"`
	Wrote   json.RawMessage `json:"wrote"`
	// Told has the results that the model was given in this turn.
	Told []string `json:"told"`
	// With Told come the results from before this turn, and the count of the user's messages that the model has.
	Earlier []string `json:"earlier"`
	Heard   int      `json:"heard"`
	// Partial says that the framework has left the history to the provider.
	Partial bool `json:"partial"`
	// Ended is finished, paused or cancelled.
	Ended string `json:"ended"`
}

// An agent is a process that runs a real framework, with a scripted model.
type agent struct {
	devServer
	start  func()
	cmd    *exec.Cmd
	orders io.Writer
	events chan event
}

func newAgent(t *testing.T, dev devServer, env, command []string) *agent {
	a, savedRuns := &agent{devServer: dev}, t.TempDir()
	a.start = func() {
		a.cmd = exec.Command(command[0], command[1:]...)
		a.cmd.Dir, a.cmd.Env, a.cmd.Stderr = savedRuns, slices.Concat(env, dev.env), t.Output()
		stdin, err := a.cmd.StdinPipe()
		check(t, err)
		stdout, err := a.cmd.StdoutPipe()
		check(t, err)
		check(t, a.cmd.Start())
		a.orders, a.events = stdin, make(chan event, 100)
		go readEvents(stdout, a.events)
	}
	a.start()
	t.Cleanup(a.kill)
	return a
}

func readEvents(printed io.Reader, events chan<- event) {
	defer close(events)
	for lines := bufio.NewScanner(printed); lines.Scan(); {
		var e event
		if json.Unmarshal(lines.Bytes(), &e) != nil {
			e.Ended = lines.Text()
		}
		events <- e
	}
}

func (a *agent) kill() { _, _ = a.cmd.Process.Kill(), a.cmd.Wait() }

func (a *agent) restart() {
	a.kill()
	a.start()
}

func (a *agent) interrupt() error { return a.cmd.Process.Signal(os.Interrupt) }

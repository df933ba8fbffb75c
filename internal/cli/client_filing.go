package cli

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/docket/docket/internal/card"
	"github.com/docket/docket/internal/cli/termcard"
	"github.com/docket/docket/internal/cli/typed"
	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/tool"
)

// indented is how much larger than a request a file may be, since its indentation is not sent.
const indented = 8

// request puts a filing together from its files and its flags.
func (f *fileFlags) request(ctx context.Context, t *terminal, args []string) (r api.FileRequest, err error) {
	stdin := t.cmd.InOrStdin()
	switch {
	case len(args) > 0:
		err = readJSON(args[0], stdin, "a filing", &r)
	case f.given.Tool == "" && termcard.IsTerminal(stdin):
		err = usagef("give a FILE of JSON, or --tool and its values; see `docket file --help`")
	case f.given.Tool == "":
		err = readJSON("-", stdin, "a filing", &r)
	}
	if err == nil && f.messages != "" {
		r.Messages = nil
		err = readJSON(f.messages, stdin, "a list of messages", &r.Messages)
	}
	if err != nil {
		return r, err
	}
	r.Tool = cmp.Or(f.given.Tool, r.Tool)
	r.ConversationID = cmp.Or(f.given.ConversationID, r.ConversationID)
	r.UserID = cmp.Or(f.given.UserID, r.UserID)
	r.Utterance = cmp.Or(f.given.Utterance, r.Utterance)
	r.Rationale = cmp.Or(f.given.Rationale, r.Rationale)
	r.EntityID = cmp.Or(f.given.EntityID, r.EntityID)
	r.IdempotencyKey = cmp.Or(f.given.IdempotencyKey, r.IdempotencyKey)
	r.ReviewerUserID = cmp.Or(f.given.ReviewerUserID, r.ReviewerUserID)
	r.Revises = cmp.Or(f.given.Revises, r.Revises)
	r.Observe = r.Observe || f.given.Observe
	if len(f.args)+len(f.previous) == 0 {
		return r, nil
	}
	return r, f.assign(ctx, t, &r)
}

// assign lays --arg and --previous over a filing, read by its tool's schema.
func (f *fileFlags) assign(ctx context.Context, t *terminal, r *api.FileRequest) error {
	listed, err := t.api.Tools(ctx)
	if err != nil {
		return err
	}
	var tools []tool.Tool
	for _, declared := range listed {
		tools = append(tools, tool.Tool(declared))
	}
	declared := tool.Find(tools, r.Tool)
	if declared == nil && r.Observe {
		declared = &tool.Tool{Name: "*"}
	} else if declared == nil {
		return fmt.Errorf("%w: the service has no tool %q", docket.ErrUnknownTool, r.Tool)
	}
	schema := declared.Schema
	if declared.IsOpen() {
		schema = r.Schema
	}
	if schema.IsNull() {
		schema = tool.SchemaOf(declared.Fields)
	}
	shape := card.ShapeOf(schema)
	if r.Args, err = (typed.Call{Shape: shape, Values: r.Args}).Assign("--arg", f.args); err == nil {
		r.Previous, err = typed.Call{Shape: shape, Values: r.Previous}.Assign("--previous", f.previous)
	}
	if err != nil {
		return usageError{err}
	}
	return nil
}

// readJSON reads what a file holds, or standard input if its name is -.
func readJSON(name string, source io.Reader, what string, into any) error {
	if name == "-" {
		name = "standard input"
	} else {
		file, err := os.Open(name)
		if err != nil {
			return usageError{err}
		}
		defer file.Close()
		source = file
	}
	const most = indented * (api.MaxBodyBytes + api.MaxMessagesBytes)
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(source, unicode.BOMOverride(transform.Nop)), most+1))
	hasMessages := bytes.Contains(data, []byte(`"role"`))
	switch {
	case err != nil:
		return usagef("%s: %w", name, err)
	case len(data) == 0:
		return usagef("%s is empty; it should hold %s as JSON", name, what)
	case len(data) > most || len(data) > indented*api.MaxBodyBytes && !hasMessages:
		return usagef("%s is too large: a filing may have %d KB, and %d MB of messages", name, api.MaxBodyBytes>>10, api.MaxMessagesBytes>>20)
	}
	if err := wire.UnmarshalClosed(data, into); err != nil {
		return usagef("%s: %s", name, wire.Explain(err))
	}
	return nil
}

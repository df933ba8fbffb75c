package cli

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/api"
)

// openInput opens a file, or standard input if its name is -.
func openInput(name string, stdin io.Reader) (io.ReadCloser, error) {
	if name == "-" {
		return io.NopCloser(stdin), nil
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, usageError{err}
	}
	return file, nil
}

// readText reads up to limit bytes as UTF-8. It follows a byte-order mark, which editors and shells on Windows write.
func readText(source io.Reader, limit int64) ([]byte, error) {
	return io.ReadAll(io.LimitReader(transform.NewReader(source, unicode.BOMOverride(transform.Nop)), limit))
}

// indented is how much larger than a request a file may be, since its indentation is not sent.
const indented = 8

// readJSON decodes a filing, or a part of one, from a file or from standard input.
func readJSON(name string, stdin io.Reader, what string, into any) error {
	source, err := openInput(name, stdin)
	if err != nil {
		return err
	}
	defer source.Close()
	if name == "-" {
		name = "standard input"
	}
	const most = indented * (api.MaxBodyBytes + api.MaxMessagesBytes)
	data, err := readText(source, most+1)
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

// prompt asks a question and returns the line that answers it, or "" if the input or ctx ends first.
func prompt(ctx context.Context, cmd *cobra.Command, question string) string {
	cmd.PrintErr(question)
	// A read cannot be interrupted, and Ctrl-C should not have to wait for Enter.
	answers := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(cmd.InOrStdin()).ReadString('\n')
		answers <- strings.TrimRight(line, "\r\n")
	}()
	select {
	case answer := <-answers:
		return answer
	case <-ctx.Done():
		return ""
	}
}

package cli

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"regexp"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/docket/docket/internal/mcpproxy"
	"github.com/docket/docket/internal/text/duration"
	"github.com/docket/docket/internal/text/weburl"
)

// A server's name has no dot or star, so that a pattern for one server's tools covers no other's.
var serverName = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

func mcpCommand() *cobra.Command {
	var opts mcpproxy.Options
	var listen string
	var headers []string
	var signIn machineSignIn
	cmd := &cobra.Command{
		Use:   "mcp [flags] -- COMMAND…",
		Short: "Stand in front of an MCP server, and hold its writes for approval",
		Example: "  docket mcp --name files --user ana -- npx @modelcontextprotocol/server-filesystem ./notes\n" +
			"  docket mcp --observe -- npx @modelcontextprotocol/server-memory",
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if err := chooseServer(cmd, &opts, args); err != nil {
				return err
			}
			if opts.Header, err = parseHeaders(headers); err != nil {
				return err
			}
			if opts.Docket, err = connect(cmd, signIn.tokens); err != nil {
				return err
			}
			opts.Stderr = cmd.ErrOrStderr()
			return serveMCP(cmd, opts, listen)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&opts.Name, "name", "server", "the server's `name`: its tools are filed as mcp.NAME.TOOL")
	flags.StringVar(&opts.User, "user", "", "the `id` of the person on whose behalf the calls are made")
	opts.Wait = 50 * time.Second
	flags.Var((*duration.Flag)(&opts.Wait), "wait", "how long a call waits for a decision; keep it under the client's timeout")
	flags.StringSliceVar(&opts.Pass, "pass", nil, "`tools` to let through unreviewed; a name that ends in * matches by prefix")
	flags.BoolVar(&opts.GateAll, "gate-all", false, "also hold the tools that the server lists as read-only")
	flags.BoolVar(&opts.Observe, "observe", false, "run each write at once, and only record it; nobody is asked")
	flags.StringVar(&opts.Upstream, "upstream", "", "the `URL` of a server on Streamable HTTP, in place of a command")
	flags.StringArrayVar(&headers, "header", nil, "a `'Name: value'` to send to --upstream, in which $VARIABLES are expanded")
	flags.StringVar(&listen, "listen", "", "serve Streamable HTTP at this loopback `address`, in place of stdio")
	addServiceFlags(cmd)
	signIn.addFlags(cmd)
	return cmd
}

// chooseServer takes the command from args, and checks the options that need no I/O.
func chooseServer(cmd *cobra.Command, opts *mcpproxy.Options, args []string) error {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		args, opts.Command = args[:dash], args[dash:]
	}
	_, isURL := weburl.Parse(opts.Upstream)
	switch {
	case len(args) > 0 && len(opts.Pass) == 0:
		return usagef("put -- before the server's command: docket mcp -- %s", strings.Join(args, " "))
	case (len(opts.Command) == 0) == (opts.Upstream == ""):
		return usagef("give either the server's command, after --, or its URL, with --upstream")
	case opts.Upstream != "" && !isURL:
		return usagef("--upstream must be like https://host/mcp")
	case opts.Upstream == "" && cmd.Flags().Changed("header"):
		return usagef("--header needs --upstream")
	case !serverName.MatchString(opts.Name):
		return usagef("--name takes up to 64 letters, digits, - and _, not %q", opts.Name)
	case opts.Wait < 0:
		return usagef("--wait cannot be negative")
	}
	opts.Pass = append(opts.Pass, args...)
	if opts.Upstream == "" {
		if _, err := exec.LookPath(opts.Command[0]); err != nil {
			return usagef("the MCP server cannot be started: %w", err)
		}
	}
	return nil
}

var headerLine = regexp.MustCompile(`^([\w-]+): *([^\pC]+)$`)

func parseHeaders(lines []string) (http.Header, error) {
	header := http.Header{}
	for i, line := range lines {
		parts := headerLine.FindStringSubmatch(strings.TrimSpace(os.ExpandEnv(line)))
		if parts == nil {
			return nil, usagef("--header number %d must be like 'Name: value'", i+1) // Its text may hold a secret.
		}
		header.Add(parts[1], parts[2])
	}
	return header, nil
}

func serveMCP(cmd *cobra.Command, opts mcpproxy.Options, listen string) error {
	// A client that dies, or a terminal that closes, would otherwise end the process before it has withdrawn anything.
	ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGHUP)
	defer stop()
	_, stop = signal.NotifyContext(context.Background(), syscall.SIGPIPE)
	defer stop()

	if listen == "" {
		return mcpproxy.ServeStdio(ctx, opts, cmd.InOrStdin(), cmd.OutOrStdout())
	}
	listener, err := mcpproxy.Listen(listen)
	if err != nil {
		return usagef("--listen: %w", err)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "The MCP proxy is listening at http://%s/mcp\n", listener.Addr())
	return mcpproxy.ServeHTTP(ctx, opts, listener)
}

package cli

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/docket/docket/internal/channel/slack"
	"github.com/docket/docket/internal/text/weburl"
)

func slackCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "slack",
		Short: "Set up the Slack app",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(slackManifestCommand())
	return cmd
}

func slackManifestCommand() *cobra.Command {
	const exampleURL = "https://docket.example.com"
	cmd := &cobra.Command{
		Use:     "manifest",
		Short:   "Print the manifest from which Slack creates the app",
		Example: "  docket slack manifest --url " + exampleURL,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			address := serviceURL(cmd)
			if address == "" {
				address = exampleURL
				fmt.Fprintf(cmd.ErrOrStderr(), "Replace %s with the service's address, or give --url.\n", exampleURL)
			}
			if _, ok := weburl.Parse(address); !ok {
				return usagef("--url must be a full URL, such as %s", exampleURL)
			}
			out := json.NewEncoder(cmd.OutOrStdout())
			out.SetIndent("", "  ")
			return out.Encode(slack.Manifest(address))
		},
	}
	cmd.Flags().String("url", "", "the address at which Slack reaches the service (default $DOCKET_URL)")
	return cmd
}

package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/docket/docket/internal/receipt"
	"github.com/docket/docket/internal/text/weburl"
	"github.com/docket/docket/pkg/client"
)

// maxReceiptBytes is more than any answer of the service.
const maxReceiptBytes = 8 << 20

func receiptCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "receipt",
		Short: "Verify a receipt, or rotate the key that signs them",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return usagef("receipt needs a command: verify or rotate") },
	}
	cmd.AddCommand(receiptVerifyCommand(), receiptRotateCommand())
	return cmd
}

func receiptVerifyCommand() *cobra.Command {
	var (
		verifier  client.ReceiptVerifier
		tool      string
		allClaims bool
	)
	cmd := &cobra.Command{
		Use:     "verify [RECEIPT]",
		Short:   "Check a receipt against a service's keys, and print its values",
		Long:    "Check a receipt against a service's keys, and print its values as JSON.\nWithout RECEIPT, or with -, it is read from standard input.",
		Example: "  docket receipt verify --url https://docket.example.com --tool pay_invoice < receipt.jws",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			verifier.URL = serviceURL(cmd)
			if _, ok := weburl.Parse(verifier.URL); !ok {
				return usagef("give the service's address, such as https://docket.example.com, with --url or DOCKET_URL")
			}
			signed, err := readReceipt(cmd.InOrStdin(), args)
			if err != nil {
				return err
			}
			claims, err := verifier.Verify(cmd.Context(), signed, tool)
			if err != nil {
				return err
			}
			if allClaims {
				return printJSON(cmd.OutOrStdout(), claims)
			}
			return printJSON(cmd.OutOrStdout(), claims.Values)
		},
	}
	flags := cmd.Flags()
	flags.String("url", "", "the service's `address` (default $DOCKET_URL)")
	flags.StringVar(&verifier.Issuer, "issuer", "", "the service's public `address`, if it is not --url")
	flags.StringVar(&tool, "tool", "*", "the tool that the receipt must be for")
	flags.BoolVar(&allClaims, "json", false, "print every claim, and not only the values")
	return cmd
}

func readReceipt(stdin io.Reader, args []string) (string, error) {
	if len(args) == 1 && args[0] != "-" {
		return strings.TrimSpace(args[0]), nil
	}
	text, err := readText(stdin, maxReceiptBytes)
	return strings.TrimSpace(string(text)), err
}

func receiptRotateCommand() *cobra.Command {
	var data string
	cmd := &cobra.Command{
		Use:   "rotate",
		Short: "Add a key to a data folder; its server signs with it at once, and still publishes the old ones",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			path, kid, err := receipt.InData(data).Rotate()
			if err == nil {
				_, err = fmt.Fprintf(cmd.OutOrStdout(), "Receipts are now signed with %s, whose kid is %s\n", path, kid)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&data, "data", defaultDataDir, "the data folder of docket dev or docket serve")
	return cmd
}

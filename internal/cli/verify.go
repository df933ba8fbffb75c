package cli

import "github.com/spf13/cobra"

func verifyCommands() []*cobra.Command { return nil }

package cli

import "github.com/spf13/cobra"

func conformanceCommands() []*cobra.Command { return nil }

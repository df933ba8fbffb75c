package cli

import "github.com/spf13/cobra"

func storeCommands() []*cobra.Command { return nil }

package cli

import (
	"cmp"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/docket/docket/internal/cli/exportfile"
	"github.com/docket/docket/internal/cli/suggest"
)

func suggestCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "suggest EXPORT.jsonl",
		Short: "Print a config with the tools and Standing Orders that past entries support",
		Long: `Suggest prints a whole docket.yaml: the given config, the tools that it lacks, and a Standing Order for each tool
whose history supports one. No suggested order would have passed anything that a person rejected or amended.
It changes nothing, and needs no service or store. With - it reads standard input.`,
		Example: "  docket suggest --config docket.yaml acme.jsonl > next.yaml",
		Args:    cobra.ExactArgs(1),
	}
	configPath := cmd.Flags().String("config", "", "the `file` to add to (default none)")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		var given []byte
		if *configPath != "" {
			if given, err = os.ReadFile(*configPath); err != nil {
				return usageError{err}
			}
		}
		export, size, done, err := openToReread(args[0], cmd.InOrStdin())
		if err != nil {
			return usageError{err}
		}
		defer done()
		// Each pass over the export shows its own progress.
		read := func(yield func(*exportfile.Line, error) bool) {
			_, _ = countOff(cmd.ErrOrStderr(), "Read", func(count func(*exportfile.Line, error) bool) {
				for line, err := range exportfile.Read(args[0], io.NewSectionReader(export, 0, size)) {
					if !yield(line, cmp.Or(err, cmd.Context().Err())) || !count(line, nil) {
						return
					}
				}
			})
		}
		suggested, err := suggest.Config(cmd.Context(), cmp.Or(*configPath, defaultConfigFile), given, read)
		if err != nil {
			return cmp.Or(cmd.Context().Err(), error(usageError{err}))
		}
		_, err = io.WriteString(cmd.OutOrStdout(), suggested)
		return err
	}
	return cmd
}

// openToReread opens a file that can be read several times. A pipe is first copied to a temporary file.
func openToReread(name string, stdin io.Reader) (_ io.ReaderAt, size int64, done func(), err error) {
	source := stdin
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return nil, 0, nil, err
		}
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return file, info.Size(), func() { _ = file.Close() }, nil
		}
		defer file.Close()
		source = file
	}
	copied, err := os.CreateTemp("", "docket-export-")
	if err != nil {
		return nil, 0, nil, err
	}
	done = func() { _, _ = copied.Close(), os.Remove(copied.Name()) }
	if size, err = io.Copy(copied, source); err != nil {
		done()
	}
	return copied, size, done, err
}

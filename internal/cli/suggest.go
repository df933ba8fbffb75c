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
		source, err := openInput(args[0], cmd.InOrStdin())
		if err != nil {
			return err
		}
		defer source.Close()
		export, remove, err := rereadable(source)
		if err != nil {
			return usageError{err}
		}
		defer remove()
		// Each pass over the export shows its own progress.
		read := func(yield func(*exportfile.Line, error) bool) {
			lines := exportfile.Read(args[0], io.NewSectionReader(export, 0, export.Size()))
			for line, err := range withProgress(cmd.ErrOrStderr(), "Read", lines) {
				if !yield(line, cmp.Or(err, cmd.Context().Err())) {
					return
				}
			}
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

// rereadable returns source in a form that can be read several times. It copies a pipe to a temporary file, which remove deletes.
func rereadable(source io.Reader) (_ *io.SectionReader, remove func(), _ error) {
	if file, ok := source.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return io.NewSectionReader(file, 0, info.Size()), func() {}, nil
		}
	}
	copied, err := os.CreateTemp("", "docket-export-")
	if err != nil {
		return nil, nil, err
	}
	remove = func() { _, _ = copied.Close(), os.Remove(copied.Name()) }
	size, err := io.Copy(copied, source)
	if err != nil {
		remove()
	}
	return io.NewSectionReader(copied, 0, size), remove, err
}

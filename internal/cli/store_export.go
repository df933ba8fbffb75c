package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/docket/docket/internal/cli/exportfile"
	"github.com/docket/docket/internal/host/stores"
	"github.com/docket/docket/pkg/docket"
)

// An exportFormat is a file's first bytes, and the line for each record.
type exportFormat struct {
	head string
	line func(*exportfile.Line) (string, error)
}

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export --store URL --tenant T",
		Short: "Write out a tenant's entries, as JSON Lines or CSV",
		Long: `Write out a tenant's entries in filing order. JSON Lines holds each record as the API returns it,
and all that its card shows. CSV is a summary that is safe to open in a spreadsheet.`,
		Example: "  docket export --store sqlite:.docket/docket.db --tenant acme --format csv --out acme.csv",
	}
	formats := map[string]exportFormat{
		"jsonl": {line: func(r *exportfile.Line) (string, error) { return printableJSON(r) }},
		"csv":   {head: csvHead(), line: csvLine},
	}
	format := "jsonl"
	choiceFlag(cmd, &format, "format", "jsonl", "csv")
	out := cmd.Flags().String("out", "-", "the `file` to write, or - for standard output")
	return worksOnStore(cmd, func(ctx context.Context, job storeJob) (err error) {
		var count int64
		export := func(w io.Writer) (err error) {
			count, err = job.export(ctx, w, formats[format])
			return err
		}
		switch {
		case *out == "-":
			err = export(cmd.OutOrStdout())
		case stores.Keeps(job.url, *out):
			err = usagef("--out names the store's own file")
		default:
			err = replaceFile(*out, export)
		}
		if err == nil {
			fmt.Fprintf(cmd.ErrOrStderr(), "Exported %s of tenant %q.\n", countOfEntries(count), job.tenant)
		}
		return err
	})
}

func (job storeJob) export(ctx context.Context, to io.Writer, format exportFormat) (int64, error) {
	w := bufio.NewWriter(to)
	_, _ = w.WriteString(format.head) // Flush reports a failure.
	count, err := countOff(job.cmd.ErrOrStderr(), "Exported", docket.Export(ctx, job.store, job.tenant, time.Now()), func(r *docket.Record) error {
		line, err := format.line(exportfile.LineOf(r))
		if err == nil {
			_, err = fmt.Fprintln(w, line)
		}
		return err
	})
	return count, cmp.Or(err, w.Flush())
}

// replaceFile puts what write makes at path only once it is whole, so that a
// failed export neither passes for a full one nor destroys the last.
func replaceFile(path string, write func(io.Writer) error) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		pipe, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return usageError{err}
		}
		return errors.Join(write(pipe), pipe.Close())
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	partial, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".partial-*")
	if err != nil {
		return usagef("cannot write %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(partial.Name())
	if err := errors.Join(write(partial), partial.Sync(), partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), path)
}

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"longform/internal/folder"
)

func (p *program) backupCommand() *cobra.Command {
	cmd := command("backup FILE", "Copy everything into one file, even while a server runs", func(ctx context.Context, _ *cobra.Command, args []string) error {
		if err := p.needFolder(); err != nil {
			return err
		} else if args[0] == "-" && isTerminal(p.stdout) {
			return errors.New("a backup is not text: name a file")
		} else if p.server == "" && strings.HasPrefix(documentName(args[0]), documentName(folder.DatabaseFile(p.data))) {
			return errors.New("that is the database itself: name another file")
		}
		return p.send(ctx, request{route: "GET /backup"}, func(backup io.Reader) error {
			if args[0] == "-" {
				return copyTo(p.stdout)(backup)
			}
			return replaceFileWithin(args[0], 0o600, func(w io.Writer) error { return copyTo(w)(backup) })
		})
	})
	cmd.Long = "Copy the dictionaries, documents, history, suggestions and tokens into one SQLite file,\nor to standard output for \"-\". Reads and writes go on meanwhile."
	cmd.Example = "  longform backup longform-$(date +%F).db"
	return cmd
}

// needFolder keeps a mistyped --data from being backed up or found healthy as a new, empty folder.
func (p *program) needFolder() error {
	if _, err := os.Stat(folder.DatabaseFile(p.data)); err != nil && p.server == "" {
		return fmt.Errorf("%s is no data folder: %w", p.data, err)
	}
	return nil
}

func (p *program) restoreCommand() *cobra.Command {
	cmd := command("restore FILE", "Bring a backup back, with no server running", func(ctx context.Context, _ *cobra.Command, args []string) (err error) {
		if p.server != "" {
			return errors.New("restore on the server's own machine, with --data")
		}
		if log, err := os.Stat(args[0] + "-wal"); err == nil && log.Size() > 0 {
			return fmt.Errorf("%s-wal holds this file's latest writes: put both in a folder, as longform.db and longform.db-wal, and back that folder up first", args[0])
		}
		backup := io.NopCloser(p.stdin)
		if args[0] != "-" {
			if backup, err = os.Open(args[0]); err != nil {
				return err
			}
		}
		kept, err := folder.Restore(ctx, p.data, backup)
		if err = errors.Join(err, backup.Close()); errors.Is(err, folder.ErrInUse) {
			return fmt.Errorf("%w: stop it first", err)
		} else if err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		return p.print(map[string]string{"earlier_database": kept}, func(t *table) {
			t.row("Restored." + wordIf(kept != "", " The database that was there is now "+kept))
		})
	})
	cmd.Long = "Check a backup, or standard input for \"-\", and make it the data folder's database.\nThe database that was there is kept beside it. Tokens are as they were in the backup."
	return cmd
}

// Command longform is an abbreviation dictionary: a server, and commands that
// call its API. A command reaches a running server if there is one, and
// otherwise serves its own requests, so no logic is written twice.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"longform/internal/detect"
	"longform/internal/expand"

	"github.com/spf13/cobra"
)

// errUnmet ends a command with status 1 and no message: it ran, and its answer is no.
var errUnmet = errors.New("unmet")

// program is one run of the command.
type program struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	getenv         func(string) string

	data, server, modelPath string
	model                   *detect.Model // nil for the built-in one
	outside                 expand.Outside
	json, noStarter         bool
	insistsOnModel          bool // --model was given, not found in the environment
	log                     *slog.Logger

	connection connection
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal kills
	p := &program{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, getenv: os.Getenv, log: slog.Default()}
	// Entries are mapped, so the heap is tiny and would be collected every few
	// hundred requests. Untouched ballast spaces that out, and takes no memory itself.
	ballast := make([]byte, 24<<20)
	status := p.run(ctx, os.Args[1:])
	runtime.KeepAlive(ballast)
	os.Exit(status)
}

func (p *program) run(ctx context.Context, args []string) (status int) {
	root := p.rootCommand()
	root.SetArgs(args)
	root.SetOut(p.stdout)
	root.SetErr(p.stderr)
	err := root.ExecuteContext(ctx)
	switch err = cmp.Or(p.connection.close(ctx), err); {
	case err == nil:
		return 0
	case errors.Is(err, errUnmet):
		return 1
	}
	p.note("longform: %v", err)
	return 2
}

func (p *program) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "longform",
		Short: "Look up abbreviations in your own dictionaries and documents",
		Long: `Longform looks up abbreviations in your own dictionaries and documents.

Every command works on the data folder whether or not a server has it open, or
on a remote server with --server and the token in LONGFORM_TOKEN.

Every flag is also an environment variable: LONGFORM_DATA or LONGFORM_ADDR for a
global flag or one of serve, and as in LONGFORM_CHECK_SKIP for another command's.
The exit status is 0 for success, 1 if nothing was found, and 2 for an error.`,
		Example: `  longform serve
  longform lookup RCU
  longform expand notes.txt
  longform import glossary.xlsx --dictionary team
  longform index docs/`,
		PersistentPreRunE: p.settle, Version: version(), SilenceErrors: true, SilenceUsage: true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	p.addGlobalFlags(root)
	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Look things up:", []*cobra.Command{p.serveCommand(), p.lookupCommand(), p.expandCommand(), p.candidatesCommand(), p.abbreviateCommand()}},
		{"Edit a text:", []*cobra.Command{p.checkCommand(), p.glossaryCommand()}},
		{"Keep dictionaries:", []*cobra.Command{p.importCommand(), p.importsCommand(), p.exportCommand(), p.entryCommand(), p.dictionaryCommand()}},
		{"Keep documents:", []*cobra.Command{p.indexCommand(), p.searchCommand(), p.tfidfCommand(), p.documentCommand(), p.minedCommand(), p.undefinedCommand(), p.statsCommand()}},
		{"Find abbreviations:", []*cobra.Command{p.extractCommand(), p.trainCommand(), p.evalCommand(), p.datasetCommand()}},
		{"Work as a team:", []*cobra.Command{p.suggestCommand(), p.voteCommand(), p.reviewCommand(), p.tokenCommand()}},
		{"Look after the data:", []*cobra.Command{p.backupCommand(), p.restoreCommand(), p.doctorCommand()}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, command := range group.commands {
			command.GroupID = group.title
			root.AddCommand(command)
		}
	}
	return root
}

func (p *program) detector() *detect.Model {
	if p.model != nil {
		return p.model
	}
	return detect.BuiltIn()
}

// release is set by the linker when a release is built.
var release string

// version is the release, or else the tag or commit that the go command recorded.
func version() string {
	if release != "" {
		return release
	} else if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

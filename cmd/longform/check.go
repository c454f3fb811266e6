package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"longform/handlers"
	"longform/internal/check"
)

// allowFile is the project's allow-list, in the folder that the command runs in.
const allowFile = ".longform-allow"

func (p *program) checkCommand() *cobra.Command {
	var format, allowPath string
	cmd := command("check PATH...", "Find undefined, unused, conflicting and error-prone abbreviations", func(ctx context.Context, cmd *cobra.Command, paths []string) error {
		if p.json = p.json || format == "json"; format != "text" && format != "json" && format != "sarif" {
			return errors.New("--format takes text, json or sarif")
		}
		query := queryOf(cmd, "no_starter", strconv.FormatBool(p.noStarter))
		allowed, err := p.readText(ctx, allowPath, "")
		if err != nil && (cmd.Flag("allow-file").Changed || !errors.Is(err, fs.ErrNotExist)) {
			return fmt.Errorf("%s: %w", allowPath, err)
		}
		return p.check(ctx, paths, query, allowList(allowed), format == "sarif")
	})
	var rules []string
	cmd.Long = "Check files or folders, or standard input for \"-\", each on its own. It needs no server.\nThe exit status is 1 if there are findings. The rules:\n"
	for _, rule := range check.Rules() {
		cmd.Long, rules = cmd.Long+fmt.Sprintf("\n  %-25s %s", rule.Name, rule.Summary), append(rules, rule.Name)
	}
	cmd.Example = "  longform check manuscript.docx\n  longform check docs/ --dictionary team --skip never-used --format sarif > findings.sarif"
	cmd.Flags().StringVarP(&format, "format", "f", "text", "text, json or sarif")
	cmd.Flags().StringVar(&allowPath, "allow-file", allowFile, "a `file` of abbreviations that need no definition")
	parameters(cmd, func(flags *pflag.FlagSet) {
		flags.StringArrayP("dictionary", "d", nil, "definitions must agree with the dictionary of this `name`; repeat it for several")
		flags.StringSlice("allow", nil, "`abbreviations` that need no definition")
		flags.StringSlice("skip", nil, "`rules` to leave out")
		flags.String("encoding", "", encodingUsage)
	})
	complete(cmd, "dictionary", p.completeDictionary)
	complete(cmd, "skip", choices(rules...))
	complete(cmd, "format", choices("text", "json", "sarif"))
	return cmd
}

// allowList reads abbreviations between spaces, commas or semicolons. A # that starts a word starts a comment.
func allowList(content string) (allowed []string) {
	for line := range strings.FieldsFuncSeq(content, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line, _, _ = strings.Cut(" "+strings.ReplaceAll(line, "\t", " "), " #")
		allowed = append(allowed, strings.Fields(strings.NewReplacer(",", " ", ";", " ", `"`, " ").Replace(line))...)
	}
	return allowed
}

func (p *program) check(ctx context.Context, paths []string, query url.Values, allowed []string, sarif bool) error {
	query["allow"] = append(query["allow"], allowed...)
	var all []check.Finding
	err := p.postFiles(ctx, "POST /check/files", query, paths, func(lines []byte) error {
		return eachLine(lines, func(reply handlers.Findings) (err error) {
			all = append(all, reply.Findings...)
			for i := 0; i < len(reply.Findings) && !sarif && err == nil; i++ {
				f := reply.Findings[i]
				err = p.print(f, func(t *table) { t.row(fmt.Sprintf("%s:%d:%d: %s [%s]", f.File, f.Line, f.Column, f.Message, f.Rule)) })
			}
			return err
		})
	})
	if errors.Is(err, errUnmet) { // status 1 would say that the check had run
		err = errors.New("not every file could be checked")
	}
	if sarif {
		err = cmp.Or(err, json.NewEncoder(p.stdout).Encode(check.SARIF(all, version())))
	}
	if err != nil || len(all) == 0 {
		return err
	} else if !p.json {
		p.note("%s. Abbreviations that your readers know can go in %s.", english.Plural(len(all), "finding", ""), allowFile)
	}
	return errUnmet
}

package main

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"longform/dictionary"
	"longform/internal/paging"
)

func (p *program) dictionaryCommand() *cobra.Command {
	list := command("list", "List the dictionaries, the highest priority first", func(ctx context.Context, _ *cobra.Command, _ []string) error {
		r := listAll("GET /dictionaries")
		r.query.Set("no_starter", strconv.FormatBool(p.noStarter))
		return errorOf(showList(ctx, p, r, "NAME ENTRIES PRIORITY STATE", func(t *table, d dictionary.Dictionary) {
			t.row(d.Name, number(d.Entries), d.Priority, wordIf(!d.Enabled, "off"))
		}))
	})

	var priority int
	create := command("create NAME", "Create an empty dictionary", func(ctx context.Context, _ *cobra.Command, args []string) error {
		return errorOf(show(ctx, p, request{route: "POST /dictionaries", body: dictionary.Settings{Name: &args[0], Priority: &priority}}, describeDictionary))
	})
	create.Flags().IntVar(&priority, "priority", 0, "senses from a dictionary of higher priority rank first; the starters have -10")

	rename := p.settingCommand("rename NAME NEW-NAME", "Rename a dictionary", func(args []string) (dictionary.Settings, error) {
		return dictionary.Settings{Name: &args[1]}, nil
	})
	prioritise := p.settingCommand("priority NAME NUMBER", "Set a dictionary's priority; higher ranks first", func(args []string) (dictionary.Settings, error) {
		n, err := strconv.Atoi(args[1])
		if err != nil {
			err = fmt.Errorf("the priority %q is not a whole number", args[1])
		}
		return dictionary.Settings{Priority: &n}, err
	})
	prioritise.Example = "  longform dictionary priority team 10\n  longform dictionary priority vera -- -20"
	enable := p.settingCommand("enable NAME", "Use a dictionary in look-ups", func([]string) (dictionary.Settings, error) {
		return dictionary.Settings{Enabled: new(true)}, nil
	})
	disable := p.settingCommand("disable NAME", "Leave a dictionary out of look-ups, and keep it", func([]string) (dictionary.Settings, error) {
		return dictionary.Settings{Enabled: new(false)}, nil
	})

	remove := command("delete NAME", "Delete a dictionary with its entries and their history, for good", func(ctx context.Context, _ *cobra.Command, args []string) error {
		id, err := p.dictionaryID(ctx, args[0])
		if err != nil {
			return err
		}
		return p.send(ctx, request{route: routeWithID("DELETE /dictionaries/%d", id)}, nil)
	})
	remove.ValidArgsFunction = p.completeDictionary
	return family("dictionary", "Create, rename, reprioritise and delete dictionaries", list, create, rename, prioritise, enable, disable, remove)
}

func (p *program) settingCommand(use, short string, settingsOf func(args []string) (dictionary.Settings, error)) *cobra.Command {
	cmd := command(use, short, func(ctx context.Context, _ *cobra.Command, args []string) error {
		settings, err := settingsOf(args)
		if err != nil {
			return err
		}
		id, err := p.dictionaryID(ctx, args[0])
		if err != nil {
			return err
		}
		return errorOf(show(ctx, p, request{route: routeWithID("PATCH /dictionaries/%d", id), body: settings}, describeDictionary))
	})
	cmd.ValidArgsFunction = p.completeDictionary
	return cmd
}

func describeDictionary(t *table, d dictionary.Dictionary) {
	t.row(fmt.Sprintf("%s: %s entries, priority %d%s", d.Name, number(d.Entries), d.Priority, wordIf(!d.Enabled, ", off")))
}

func listAll(route string) request {
	return request{route: route, query: url.Values{"limit": {strconv.Itoa(paging.Max)}}}
}

func (p *program) dictionaryID(ctx context.Context, name string) (int64, error) {
	all, err := call[paging.List[dictionary.Dictionary]](ctx, p, listAll("GET /dictionaries"))
	for _, d := range all.Results {
		if strings.EqualFold(d.Name, name) {
			return d.ID, nil
		}
	}
	return 0, cmp.Or(err, fmt.Errorf("there is no dictionary named %q", name))
}

func (p *program) completeDictionary(cmd *cobra.Command, _ []string, _ string) (names []string, _ cobra.ShellCompDirective) {
	all, err := call[paging.List[dictionary.Dictionary]](cmd.Context(), p, listAll("GET /dictionaries"))
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	for _, d := range all.Results {
		names = append(names, d.Name)
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

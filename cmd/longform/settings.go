package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"longform/internal/detect"
)

func (p *program) addGlobalFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringVar(&p.data, "data", p.usualDataDir(), "the data `folder`")
	flags.StringVar(&p.server, "server", "", "use the server at this `URL`")
	flags.StringVar(&p.modelPath, "model", "", "find abbreviations with the model in this `file`, which train wrote")
	flags.BoolVar(&p.json, "json", false, "print results as JSON")
	flags.BoolVar(&p.noStarter, "no-starter", false, "leave the starter dictionaries out of this run")
}

// settle fills in from the environment the flags that were not given, and acts on the global ones.
func (p *program) settle(cmd *cobra.Command, _ []string) (err error) {
	flags := cmd.Flags()
	namesData, namesModel := flags.Changed("data"), flags.Changed("model")
	if namesData && flags.Changed("server") {
		return errors.New("give --data or --server, not both")
	}
	flags.VisitAll(func(flag *pflag.Flag) { err = cmp.Or(err, p.setFromEnvironment(cmd, flag)) })
	if namesData { // a flag that names a folder beats a server that the environment names
		p.server = ""
	}
	switch p.insistsOnModel = namesModel; {
	case err != nil:
		return err
	case p.data == "" && p.server == "":
		return errors.New("there is no home folder to keep the data in: name a folder with --data")
	case namesModel && p.server != "":
		return errors.New("a server uses its own model: give --model to longform serve")
	}
	return p.loadModel()
}

// variableFor names a global flag's or serve's variable after the flag alone. Another command's
// has the command's name too, or LONGFORM_REPLACE for one would reach all.
func variableFor(cmd *cobra.Command, flag string) string {
	owner := cmd.CommandPath()
	if cmd.Name() == "serve" || cmd.Root().PersistentFlags().Lookup(flag) != nil {
		owner = cmd.Root().Name()
	}
	return strings.ToUpper(strings.NewReplacer(" ", "_", "-", "_").Replace(owner + " " + flag))
}

func (p *program) setFromEnvironment(cmd *cobra.Command, flag *pflag.Flag) error {
	name := variableFor(cmd, flag.Name)
	values := []string{p.getenv(name)}
	if flag.Changed || values[0] == "" {
		return nil
	} else if _, repeats := flag.Value.(pflag.SliceValue); repeats {
		values = strings.Split(values[0], ",")
	}
	for _, value := range values {
		if err := cmd.Flags().Set(flag.Name, strings.TrimSpace(value)); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func (p *program) loadModel() error {
	if p.modelPath == "" {
		return nil
	}
	file, err := os.ReadFile(p.modelPath)
	if err != nil {
		return err
	}
	if p.model, err = detect.Load(file); err != nil {
		return fmt.Errorf("%s: %w", p.modelPath, err)
	}
	return nil
}

// usualDataDir is where the platform keeps a user's data, or nothing if the user has no such place.
func (p *program) usualDataDir() string {
	var places []string
	switch home := p.getenv("HOME"); runtime.GOOS {
	case "windows":
		places = []string{p.getenv("LOCALAPPDATA")}
	case "darwin":
		places = []string{filepath.Join(home, "Library", "Application Support")}
	default:
		places = []string{p.getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")}
	}
	for _, place := range places {
		if filepath.IsAbs(place) {
			return filepath.Join(place, "longform")
		}
	}
	return ""
}

// startLog also takes over the standard logger, which Bleve writes to.
func (p *program) startLog(format, level string) error {
	var least slog.Level
	if least.UnmarshalText([]byte(level)) != nil || format != "text" && format != "json" {
		return errors.New("--log-format takes text or json, and --log-level debug, info, warn or error")
	}
	if p.log = slog.New(slog.NewTextHandler(p.stderr, &slog.HandlerOptions{Level: least})); format == "json" {
		p.log = slog.New(slog.NewJSONHandler(p.stderr, &slog.HandlerOptions{Level: least}))
	}
	slog.SetDefault(p.log)
	return nil
}

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"longform/dictionary"
	"longform/handlers"
	"longform/internal/access"
	"longform/internal/expand"
	"longform/internal/folder"
)

const shortestAdminSecret = 16

func (p *program) serveCommand() *cobra.Command {
	var addr, public, logFormat, logLevel string
	var proxies []string
	config := handlers.Config{Version: version()}
	cmd := command("serve", "Serve the page and the REST API", func(ctx context.Context, _ *cobra.Command, _ []string) error {
		if err := cmp.Or(p.startLog(logFormat, logLevel), readAccess(&config, public, proxies)); err != nil {
			return err
		}
		config.Log, config.Outside = p.log, p.consultable()
		return p.serve(ctx, addr, config)
	})
	cmd.Long = `Serve the page and the REST API.

On this machine anyone may read. From anywhere else, or under another host name,
reading needs a token unless --public opens it. Writing always needs a token: the first
start in a terminal prints a sign-in link, and LONGFORM_TOKEN, if set, is an admin token.`
	flags := cmd.Flags()
	flags.StringVar(&addr, "addr", "127.0.0.1:8417", "listen on this `host:port`")
	flags.StringVar(&public, "public", "", "let anyone read the dictionaries; --public=all opens the documents too")
	flags.Lookup("public").NoOptDefVal = "dictionary"
	flags.StringArrayVar(&config.Origins, "allow-origin", nil, "let pages at this `origin` read from the API; repeat it for several")
	flags.StringArrayVar(&proxies, "trusted-proxy", nil, "believe X-Forwarded-For from this `address` or network; repeat it for several")
	flags.StringVar(&config.PathPrefix, "path-prefix", "", "serve under this `path`, such as /glossary")
	flags.IntVar(&config.AnonymousRate, "anonymous-rate", 1200, "requests a minute for each caller with no token on another machine; 0 for any `number`")
	flags.StringVar(&logFormat, "log-format", "text", "text or json")
	flags.StringVar(&logLevel, "log-level", "info", "debug, info, warn or error; debug logs each request's route")
	// A command that opens the folder itself can consult these too, so they are read for all.
	flags.StringVar(&p.outside.ChatURL, "chat-url", p.getenv("LONGFORM_CHAT_URL"), "let requests consult the OpenAI-compatible API at this `URL`; its key is LONGFORM_CHAT_KEY")
	flags.StringVar(&p.outside.ChatModel, "chat-model", p.getenv("LONGFORM_CHAT_MODEL"), "the `name` of the chat model")
	flags.StringVar(&p.outside.SearchURL, "search-url", p.getenv("LONGFORM_SEARCH_URL"), "let requests consult the SearXNG instance at this `URL`")
	flags.DurationVar(&p.outside.Timeout, "consult-timeout", 30*time.Second, "how long to wait for either")
	return cmd
}

var pathPrefix = regexp.MustCompile(`^(/[\w~-][\w.~-]*)*$`)

// readAccess checks the flags that say who may reach the server, and how.
func readAccess(config *handlers.Config, public string, proxies []string) error {
	var known bool
	if config.Public, known = map[string]access.Role{"": access.Nobody, "dictionary": access.Visitor, "all": access.Reader}[public]; !known {
		return errors.New("--public takes dictionary or all")
	}
	for _, origin := range config.Origins {
		if u, err := url.Parse(origin); err != nil || u.Host == "" || origin != u.Scheme+"://"+u.Host || strings.Contains(origin, "*") {
			return fmt.Errorf("%q is not an origin: write it as in https://wiki.example.org", origin)
		}
	}
	for _, proxy := range proxies {
		_, network, err := net.ParseCIDR(proxy)
		if address := net.ParseIP(proxy); address != nil {
			network = &net.IPNet{IP: address, Mask: net.CIDRMask(128, 128)}
		} else if err != nil {
			return fmt.Errorf("%q is not a proxy's address: write it as in 127.0.0.1 or 10.0.0.0/8", proxy)
		}
		config.TrustedProxies = append(config.TrustedProxies, network)
	}
	if config.PathPrefix = strings.TrimSuffix(config.PathPrefix, "/"); !pathPrefix.MatchString(config.PathPrefix) {
		return fmt.Errorf("%q is not a path prefix: write it as in /glossary", config.PathPrefix)
	}
	return nil
}

// consultable returns the services that are set up, or nil.
func (p *program) consultable() *expand.Outside {
	if p.outside.ChatKey = p.getenv("LONGFORM_CHAT_KEY"); p.outside.ChatURL+p.outside.SearchURL == "" {
		return nil
	}
	return &p.outside
}

func (p *program) serve(ctx context.Context, addr string, config handlers.Config) (err error) {
	unclaim, err := folder.ClaimServing(p.data)
	if err != nil {
		return fmt.Errorf("%s: %w", p.data, err)
	}
	defer func() { err = errors.Join(err, unclaim()) }()
	var f *folder.Folder
	if err := whileInUse(ctx, func() (err error) {
		f, err = folder.Open(ctx, p.data, folder.Options{Starters: p.starters(dictionary.HideStarters), Model: p.model, AdminSecret: p.getenv("LONGFORM_TOKEN"), Log: p.log})
		return err
	}); err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if err != nil {
		return errors.Join(fmt.Errorf("%w; choose another address with --addr", err), f.Close())
	}
	defer func() { _ = listener.Close() }() // Serve has closed it, unless the start failed
	bound := listener.Addr().(*net.TCPAddr)
	config.Loopback = bound.IP.IsLoopback()
	handler := handlers.New(f, config)
	stop, err := p.serveSocket(f, handler)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, stop(ctx)) }()
	if err := f.Corpus.Warm(); err != nil {
		return err
	}
	// Go gives a busy goroutine 10 ms at a time. With threads to spare, the system lets a look-up in at once during an import.
	runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 2)
	origin := "http://" + bound.String()
	if bound.IP.IsUnspecified() {
		origin = fmt.Sprintf("http://localhost:%d", bound.Port)
	}
	if err := p.announce(ctx, f.Tokens, origin+config.PathPrefix); err != nil {
		return err
	}
	return handlers.Serve(ctx, listener, handler, p.log)
}

// announce makes the first token only for a person at a terminal: anywhere else, standard error is a log.
func (p *program) announce(ctx context.Context, tokens *access.Tokens, base string) error {
	if secret := p.getenv("LONGFORM_TOKEN"); secret != "" && len(secret) < shortestAdminSecret {
		p.log.Warn("LONGFORM_TOKEN is short, so it is easy to guess", "wanted", shortestAdminSecret)
	}
	if !isTerminal(p.stderr) {
		if p.log.Info("serving", "url", base, "data", p.data, "version", version()); !tokens.HasAdmin() {
			p.log.Info("to make changes, sign in with a token from: longform token create NAME --role admin")
		}
		return nil
	}
	if p.note("Longform is at %s, with its data in %s", base, p.data); tokens.HasAdmin() {
		return nil
	}
	token, err := tokens.CreateFirstAdmin(ctx)
	if err == nil {
		p.note("Sign in to make changes. This link is shown only once, and its token works for the API too:")
		p.note("  %s/sign-in?token=%s", base, token.Secret)
	}
	return err
}

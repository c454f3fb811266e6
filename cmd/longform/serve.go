package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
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
	var addr, public string
	config := handlers.Config{Version: version()}
	cmd := command("serve", "Serve the page and the REST API", func(ctx context.Context, _ *cobra.Command, _ []string) error {
		role, known := map[string]access.Role{"": access.Nobody, "dictionary": access.Visitor, "all": access.Reader}[public]
		if !known {
			return errors.New("--public takes dictionary or all")
		}
		for _, origin := range config.Origins {
			if u, err := url.Parse(origin); err != nil || u.Host == "" || origin != u.Scheme+"://"+u.Host || strings.Contains(origin, "*") {
				return fmt.Errorf("%q is not an origin: write it as in https://wiki.example.org", origin)
			}
		}
		config.Public, config.Log, config.Outside = role, p.log(), p.consultable()
		return p.serve(ctx, addr, config)
	})
	cmd.Long = `Serve the page and the REST API.

On this machine anyone may read. From anywhere else, or under another host name,
reading needs a token unless --public opens it. Writing always needs a token: the
first start prints a sign-in link, and LONGFORM_TOKEN, if set, is an admin token.`
	flags := cmd.Flags()
	flags.StringVar(&addr, "addr", "127.0.0.1:8417", "listen on this `host:port`")
	flags.StringVar(&public, "public", "", "let anyone read the dictionaries; --public=all opens the documents too")
	flags.Lookup("public").NoOptDefVal = "dictionary"
	flags.StringArrayVar(&config.Origins, "allow-origin", nil, "let pages at this `origin` read from the API; repeat it for several")
	flags.StringVar(&p.outside.ChatURL, "chat-url", p.getenv("LONGFORM_CHAT_URL"), "let requests consult the OpenAI-compatible API at this `URL`; its key is LONGFORM_CHAT_KEY")
	flags.StringVar(&p.outside.ChatModel, "chat-model", p.getenv("LONGFORM_CHAT_MODEL"), "the `name` of the chat model")
	flags.StringVar(&p.outside.SearchURL, "search-url", p.getenv("LONGFORM_SEARCH_URL"), "let requests consult the SearXNG instance at this `URL`")
	flags.DurationVar(&p.outside.Timeout, "consult-timeout", 30*time.Second, "how long to wait for either")
	return cmd
}

// consultable returns the services that are set up, or nil.
func (p *program) consultable() *expand.Outside {
	if p.outside.ChatKey = p.getenv("LONGFORM_CHAT_KEY"); p.outside.ChatURL+p.outside.SearchURL == "" {
		return nil
	}
	return &p.outside
}

func (p *program) serve(ctx context.Context, addr string, config handlers.Config) (err error) {
	secret := p.getenv("LONGFORM_TOKEN")
	release, err := folder.ClaimServing(p.data)
	if err != nil {
		return fmt.Errorf("%s: %w", p.data, err)
	}
	defer func() { err = errors.Join(err, release()) }()
	var f *folder.Folder
	open := func() (err error) {
		f, err = folder.Open(ctx, p.data, folder.Options{Starters: p.starters(dictionary.HideStarters), Model: p.model, AdminSecret: secret, Log: config.Log})
		return err
	}
	if err = whileInUse(ctx, time.Second, open); errors.Is(err, folder.ErrInUse) {
		p.note("Waiting for a command that has the data folder open.")
		err = whileInUse(ctx, time.Hour, open)
	}
	if err != nil {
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
	if secret != "" && len(secret) < shortestAdminSecret {
		p.note("LONGFORM_TOKEN has fewer than %d characters, so it is easy to guess.", shortestAdminSecret)
	}
	if err := f.Corpus.Warm(); err != nil {
		return err
	}
	origin := "http://" + bound.String()
	if bound.IP.IsUnspecified() {
		origin = fmt.Sprintf("http://localhost:%d", bound.Port)
	}
	p.note("Longform is at %s, with its data in %s", origin, p.data)
	if !f.Tokens.HasAdmin() {
		token, err := f.Tokens.CreateFirstAdmin(ctx)
		if err != nil {
			return err
		}
		p.note("Sign in to make changes. This link is shown only once, and its token works for the API too:")
		p.note("  %s/sign-in?token=%s", origin, token.Secret)
	}
	return handlers.Serve(ctx, listener, handler, config.Log)
}

package main

import (
	"context"
	"errors"
	"net"
	"net/http"
	"sync"
	"time"

	"longform/dictionary"
	"longform/handlers"
	"longform/internal/folder"
)

// folderPatience is how long to wait for a process that is opening or closing the folder.
const folderPatience = 10 * time.Second

// connection is the data folder, if this process had to open it.
type connection struct {
	mu   sync.Mutex
	stop func(patience context.Context) error

	opening   sync.Once
	transport *http.Transport
}

func (p *program) transport() *http.Transport {
	p.connection.opening.Do(func() {
		// Whoever has the folder open waits for its connections, so none may idle for long.
		p.connection.transport = &http.Transport{DialContext: p.dialFolder, MaxIdleConnsPerHost: 64, IdleConnTimeout: 100 * time.Millisecond}
	})
	return p.connection.transport
}

func (c *connection) close(ctx context.Context) error {
	if c.transport != nil {
		c.transport.CloseIdleConnections()
	}
	if c.stop == nil {
		return nil
	}
	return c.stop(ctx)
}

// dialFolder connects to whoever has the data folder open, which may be this process.
func (p *program) dialFolder(ctx context.Context, _, _ string) (net.Conn, error) {
	p.connection.mu.Lock()
	defer p.connection.mu.Unlock()
	var conn net.Conn
	err := whileInUse(ctx, func() (err error) {
		if p.connection.stop == nil {
			if err = p.openFolder(ctx); errors.Is(err, folder.ErrInUse) {
				conn, err = p.dialHolder(ctx)
			}
			if conn != nil || err != nil {
				return err
			}
		}
		conn, err = folder.Dial(ctx, p.data)
		return err
	})
	return conn, err
}

func (p *program) openFolder(ctx context.Context) error {
	// Other commands may use this process, so --no-starter travels with each request.
	f, err := folder.Open(ctx, p.data, folder.Options{Starters: p.starters(dictionary.LeaveStarters), Model: p.model, Log: p.log})
	if err == nil {
		p.connection.stop, err = p.serveSocket(f, handlers.New(f, handlers.Config{Version: version(), Outside: p.consultable(), Log: p.log}))
	}
	return err
}

// dialHolder gives ErrInUse if the process that holds the folder does not answer, as when it is starting or stopping.
func (p *program) dialHolder(ctx context.Context) (net.Conn, error) {
	conn, err := folder.Dial(ctx, p.data)
	if err != nil {
		return nil, folder.ErrInUse
	} else if p.insistsOnModel {
		return nil, errors.Join(errors.New("the process that has the data folder open uses its own model: give --model to longform serve"), conn.Close())
	}
	return conn, nil
}

// starters is what to do about the starters: as given under --no-starter, and otherwise to seed them.
func (p *program) starters(ifLeftOut dictionary.Starters) dictionary.Starters {
	if p.noStarter {
		return ifLeftOut
	}
	return dictionary.SeedStarters
}

// serveSocket answers commands on the folder's socket. Stopping waits for other
// commands until patience ends; it closes the folder, as does a failure to start.
func (p *program) serveSocket(f *folder.Folder, handler http.Handler) (stop func(patience context.Context) error, _ error) {
	listener, err := f.Listen()
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() { stopped <- handlers.Serve(ctx, listener, handlers.AsOwner(handler), p.log) }()
	return func(patience context.Context) error {
		listener.Drain(patience)
		cancel()
		return errors.Join(<-stopped, f.Close())
	}, nil
}

// whileInUse tries again for as long as another process holds the folder, up to a limit.
func whileInUse(ctx context.Context, try func() error) error {
	for deadline := time.Now().Add(folderPatience); ; time.Sleep(5 * time.Millisecond) {
		if err := try(); !errors.Is(err, folder.ErrInUse) || time.Now().After(deadline) || ctx.Err() != nil {
			return err
		}
	}
}

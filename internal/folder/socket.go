package folder

// Whoever has the folder open listens on a Unix socket that only the folder's
// owner can reach, so a command needs no token, and none is stored for it.
//
// The listener greets each connection with one byte. That is its promise to
// stay until the connection closes: a caller that gets no greeting has sent
// nothing yet, and can safely try again or open the folder itself.

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"sync"
	"time"
)

const greetingTimeout = 5 * time.Second

func addressFile(dir string) string { return filepath.Join(runDir(dir), "address") }

// Listen opens the folder's socket. Closing it waits for its connections to close.
func (f *Folder) Listen() (net.Listener, error) {
	address, err := filepath.Abs(filepath.Join(runDir(f.dir), "socket"))
	if err != nil {
		return nil, err
	}
	if err := os.Remove(address); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	listener, err := net.Listen("unix", address)
	if err != nil { // a socket's path may have about 100 bytes, and some file systems have no sockets
		private, err := os.MkdirTemp("", "longform-")
		if err != nil {
			return nil, err
		}
		f.closers = append(f.closers, func() error { return os.RemoveAll(private) })
		address = filepath.Join(private, "socket")
		if listener, err = net.Listen("unix", address); err != nil {
			return nil, err
		}
	}
	if err := os.WriteFile(addressFile(f.dir), []byte(address), 0o600); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	f.closers = append(f.closers, func() error { return os.RemoveAll(addressFile(f.dir)) })
	return &greeter{Listener: listener}, nil
}

// Dial connects to the process that has dir open.
func Dial(ctx context.Context, dir string) (net.Conn, error) {
	address, err := os.ReadFile(addressFile(dir))
	if err != nil {
		return nil, err
	}
	conn, err := new(net.Dialer).DialContext(ctx, "unix", string(address))
	if err != nil {
		return nil, err
	}
	err = conn.SetReadDeadline(time.Now().Add(greetingTimeout))
	if err == nil {
		_, err = io.ReadFull(conn, make([]byte, 1))
	}
	if err = errors.Join(err, conn.SetReadDeadline(time.Time{})); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return conn, nil
}

type greeter struct {
	net.Listener
	// Each guest holds a read lock, so Close gets the write lock when the last has left.
	guests sync.RWMutex
	closed bool
}

func (g *greeter) Accept() (net.Conn, error) {
	conn, err := g.Listener.Accept()
	if err != nil {
		return nil, err
	}
	if !g.guests.TryRLock() {
		return nil, errors.Join(net.ErrClosed, conn.Close())
	}
	visit := &guest{conn, sync.OnceFunc(g.guests.RUnlock)}
	if g.closed {
		return nil, errors.Join(net.ErrClosed, visit.Close())
	}
	_, _ = conn.Write([]byte{'\n'}) // if the caller has gone, the first read says so
	return visit, nil
}

func (g *greeter) Close() error {
	err := g.Listener.Close()
	g.guests.Lock()
	defer g.guests.Unlock()
	g.closed = true
	return err
}

type guest struct {
	net.Conn
	leave func()
}

func (g *guest) Close() error {
	defer g.leave()
	return g.Conn.Close()
}

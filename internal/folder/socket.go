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

// Listen opens the folder's socket.
func (f *Folder) Listen() (*Socket, error) {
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
	return &Socket{Listener: listener}, nil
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

// Socket is the folder's listener.
type Socket struct {
	net.Listener
	mu      sync.Mutex
	guests  int
	drained bool
}

// Accept greets a connection.
func (s *Socket) Accept() (net.Conn, error) {
	for {
		conn, err := s.Listener.Accept()
		if err != nil {
			return nil, err
		}
		if s.admit(1) {
			_, _ = conn.Write([]byte{'\n'}) // if the caller has gone, the first read says so
			return &guest{conn, sync.OnceFunc(func() { s.admit(-1) })}, nil
		}
		_ = conn.Close() // it will try again
	}
}

func (s *Socket) admit(guests int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.drained {
		s.guests += guests
	}
	return !s.drained
}

// Drain goes on admitting callers until there are none or ctx ends, and then admits no more.
func (s *Socket) Drain(ctx context.Context) {
	for done, pause := false, 100*time.Microsecond; !done; pause = min(2*pause, 50*time.Millisecond) {
		s.mu.Lock()
		s.drained = s.guests == 0 || ctx.Err() != nil
		done = s.drained
		s.mu.Unlock()
		if !done {
			time.Sleep(pause)
		}
	}
}

type guest struct {
	net.Conn
	leave func()
}

func (g *guest) Close() error {
	defer g.leave()
	return g.Conn.Close()
}

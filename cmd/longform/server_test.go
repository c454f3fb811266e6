package main

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	. "longform/internal/testkit"
)

// A server is the real binary, serving on loopback.
type server struct {
	*exec.Cmd
	t                   *testing.T
	url, token, logFile string
}

func serveCommand(t *testing.T, data string, args ...string) *exec.Cmd {
	return longform(t, []string{"LONGFORM_TOKEN=a-secret-of-the-tests", "LONGFORM_ADDR=127.0.0.1:0"}, append([]string{"--data", data, "serve"}, args...)...)
}

func startServer(t *testing.T, data string, args ...string) *server {
	return launch(t, serveCommand(t, data, args...)).ready()
}

func launch(t *testing.T, cmd *exec.Cmd) *server {
	s := &server{Cmd: cmd, t: t, token: "a-secret-of-the-tests", logFile: filepath.Join(t.TempDir(), "log")}
	log := Must(os.Create(s.logFile))
	cmd.Stderr = log
	Must(0, errors.Join(cmd.Start(), log.Close()))
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it
	return s
}

func (s *server) log() string { return string(Must(os.ReadFile(s.logFile))) }

func (s *server) ready() *server {
	s.t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if s.url = regexp.MustCompile(`http://[^\s"]+`).FindString(s.log()); s.url != "" {
			return s
		} else if strings.Contains(s.log(), "longform: ") {
			break
		}
	}
	s.t.Fatalf("the server did not start: %s", s.log())
	return nil
}

func (s *server) stop() {
	s.t.Helper()
	if err := errors.Join(s.Process.Signal(syscall.SIGTERM), s.Wait()); err != nil {
		s.t.Errorf("shutting down: %v; the log: %s", err, s.log())
	}
}

func (s *server) kill() {
	Must(0, s.Process.Kill())
	_ = s.Wait() // it says that it was killed
}

// try makes a request, with the token unless that is empty. Its status is 0 if there was no whole reply.
func (s *server) try(route string, body io.Reader, headers ...string) (status int, reply string) {
	method, path, _ := strings.Cut(route, " ")
	r := Must(http.NewRequestWithContext(s.t.Context(), method, s.url+path, body))
	if s.token != "" {
		r.Header.Set("Authorization", "Bearer "+s.token)
	}
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultTransport.RoundTrip(r)
	if err != nil {
		return 0, err.Error()
	}
	content, err := io.ReadAll(response.Body)
	if err = errors.Join(err, response.Body.Close()); err != nil {
		return 0, err.Error()
	}
	return response.StatusCode, response.Header.Get("Location") + response.Header.Get("Set-Cookie") + string(content)
}

func (s *server) expect(route, body string, status int, holds string) string {
	s.t.Helper()
	got, reply := s.try(route, strings.NewReader(body))
	if got != status || !strings.Contains(reply, holds) {
		s.t.Errorf("%.100s: %d %.300s; want %d and %q", route, got, reply, status, holds)
	}
	return reply
}

func (s *server) total(path string) int {
	s.t.Helper()
	var list struct{ Total int }
	Must(0, json.Unmarshal([]byte(s.expect("GET /api/v1"+path, "", 200, "total")), &list))
	return list.Total
}

func (s *server) expectHealth() {
	s.t.Helper()
	if reply := s.expect("GET /api/v1/doctor", "", 200, "index"); strings.Contains(reply, "problem") {
		s.t.Error(reply)
	}
}

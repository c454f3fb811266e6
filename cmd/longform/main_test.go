package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts this binary on PATH as longform.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"longform": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Setup: func(env *testscript.Env) error {
		env.Setenv("LONGFORM_DATA", filepath.Join(env.WorkDir, "data"))
		return nil
	}})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func longform(t *testing.T, env []string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "longform", args...)
	cmd.Env = append([]string{"PATH=" + os.Getenv("PATH")}, env...)
	return cmd
}

func expect(t *testing.T, cmd *exec.Cmd, status int, holds string) {
	t.Helper()
	output, _ := cmd.CombinedOutput() // the status is checked next
	if cmd.ProcessState.ExitCode() != status || !bytes.Contains(output, []byte(holds)) {
		t.Errorf("%v: status %d and %q; want %d and %q", cmd.Args[1:], cmd.ProcessState.ExitCode(), output, status, holds)
	}
}

// startServer makes a first start, and returns the origin and token from its sign-in link.
func startServer(t *testing.T, data string) (server *exec.Cmd, origin, token string) {
	server = longform(t, nil, "--data", data, "serve", "--addr", "127.0.0.1:0")
	stderr := must(server.StderrPipe())
	must(0, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // the test's context has killed it
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		if link := regexp.MustCompile(`(http://\S+)/sign-in\?token=(\S+)`).FindStringSubmatch(lines.Text()); link != nil {
			return server, link[1], link[2]
		}
	}
	t.Fatal("the server printed no sign-in link")
	return nil, "", ""
}

func TestCommandsReachARunningServer(t *testing.T) {
	// Too long a path for a socket.
	data := filepath.Join(t.TempDir(), strings.Repeat("deep", 30))
	server, origin, token := startServer(t, data)
	expect(t, longform(t, nil, "--data", data, "entry", "add", "ZQX", "local write"), 0, "ZQX")
	expect(t, longform(t, nil, "--server", origin, "lookup", "zqx"), 0, "local write")
	expect(t, longform(t, nil, "--server", origin, "--no-starter", "lookup", "RCU"), 1, "")
	expect(t, longform(t, nil, "--server", origin, "entry", "add", "ZQY", "remote write"), 2, "LONGFORM_TOKEN")
	expect(t, longform(t, []string{"LONGFORM_TOKEN=" + token}, "--server", origin, "entry", "add", "ZQY", "remote write"), 0, "ZQY")
	expect(t, longform(t, nil, "--data", data, "serve", "--addr", "127.0.0.1:0"), 2, "already running")

	reader := strings.TrimSpace(string(must(longform(t, nil, "--data", data, "token", "create", "bo").Output())))

	must(0, server.Process.Signal(syscall.SIGTERM))
	if err := server.Wait(); err != nil {
		t.Errorf("shutting down: %v", err)
	}
	expect(t, longform(t, nil, "--data", data, "lookup", "ZQY"), 0, "remote write")
	expect(t, longform(t, []string{"LONGFORM_TOKEN=" + reader}, "--data", data, "serve", "--addr", "127.0.0.1:0"), 2, "would make it an admin's")
	if bytes.Contains(must(os.ReadFile(filepath.Join(data, "longform.db"))), []byte(token)) {
		t.Error("the token is stored")
	}
}

func TestCommandsShareAFolderWithNoServer(t *testing.T) {
	data := t.TempDir()
	var commands sync.WaitGroup
	for i := range 12 {
		commands.Go(func() {
			expect(t, longform(t, nil, "--data", data, "entry", "add", "ZQX", fmt.Sprint("sense ", i)), 0, "ZQX")
		})
	}
	commands.Wait()
	expect(t, longform(t, nil, "--data", data, "lookup", "ZQX", "--json"), 0, `"total":12`)
}

func TestAcknowledgedWritesSurviveKill(t *testing.T) {
	data := t.TempDir()
	server, origin, token := startServer(t, data)
	for path, body := range map[string]string{
		"entries": `{"abbreviation": "ZQX", "definition": "one entry"}`, "imports": "ZQY,an imported row", "documents": `{"name": "d", "text": "a zqz text"}`,
	} {
		r := must(http.NewRequestWithContext(t.Context(), http.MethodPost, origin+"/api/v1/"+path, strings.NewReader(body)))
		r.Header.Set("Authorization", "Bearer "+token)
		response, err := http.DefaultClient.Do(r)
		if err != nil {
			t.Fatal(err)
		}
		if reply := must(io.ReadAll(response.Body)); response.Body.Close() != nil || response.StatusCode >= 300 {
			t.Fatalf("%s: %s", path, reply)
		}
	}
	must(0, server.Process.Kill())
	_ = server.Wait() // it was killed
	expect(t, longform(t, nil, "--data", data, "lookup", "ZQX"), 0, "one entry")
	expect(t, longform(t, nil, "--data", data, "lookup", "ZQY"), 0, "an imported row")
	expect(t, longform(t, nil, "--data", data, "search", "zqz"), 0, "a *zqz* text")
}

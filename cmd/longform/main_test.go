package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	. "longform/internal/testkit"
)

// TestMain puts this binary on PATH as longform.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"longform": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Setup: func(env *testscript.Env) error {
		env.Setenv("LONGFORM_DATA", filepath.Join(env.WorkDir, "data"))
		env.Setenv("FOLDERS", Must(filepath.Abs("testdata/folders")))
		return nil
	}})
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

func TestCommandsReachARunningServer(t *testing.T) {
	// Too long a path for a socket.
	data := filepath.Join(t.TempDir(), strings.Repeat("deep", 30))
	server := startServer(t, data)
	origin, token := server.url, server.token
	expect(t, longform(t, nil, "--data", data, "entry", "add", "ZQX", "local write"), 0, "ZQX")
	expect(t, longform(t, nil, "--server", origin, "lookup", "zqx"), 0, "local write")
	expect(t, longform(t, nil, "--server", origin, "--no-starter", "lookup", "RCU"), 1, "")
	expect(t, longform(t, nil, "--server", origin, "entry", "add", "ZQY", "remote write"), 2, "LONGFORM_TOKEN")
	expect(t, longform(t, []string{"LONGFORM_TOKEN=" + token}, "--server", origin, "entry", "add", "ZQY", "remote write"), 0, "ZQY")
	expect(t, longform(t, nil, "--data", data, "serve", "--addr", "127.0.0.1:0"), 2, "already running")

	reader := strings.TrimSpace(string(Must(longform(t, nil, "--data", data, "token", "create", "bo").Output())))

	server.stop()
	expect(t, longform(t, nil, "--data", data, "lookup", "ZQY"), 0, "remote write")
	expect(t, longform(t, []string{"LONGFORM_TOKEN=" + reader}, "--data", data, "serve", "--addr", "127.0.0.1:0"), 2, "would make it an admin's")
	if bytes.Contains(Must(os.ReadFile(filepath.Join(data, "longform.db"))), []byte(reader)) {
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

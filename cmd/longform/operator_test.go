package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jmoiron/sqlx"

	. "longform/internal/testkit"
)

// under runs a command from a shell script, as its "$@".
func under(t *testing.T, cmd *exec.Cmd, script string, wrapper ...string) *exec.Cmd {
	words := append(append(wrapper, "sh", "-ec", script, "sh"), cmd.Args...)
	wrapped := exec.CommandContext(t.Context(), words[0], words[1:]...)
	wrapped.Env = cmd.Env
	return wrapped
}

func TestAFullDiskStopsOnlyWritesAndOnlyWhileItIsFull(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	mount := "mount -t tmpfs -o size=8m tmpfs " + data
	if err := under(t, longform(t, nil), mount, "unshare", "-rm").Run(); err != nil {
		t.Skipf("a small disk cannot be mounted here: %v", err)
	}
	s := launch(t, under(t, serveCommand(t, data), mount+`; exec "$@"`, "unshare", "-rm")).ready()
	s.expect("POST /api/v1/documents", `{"name": "early", "text": "an early text"}`, 200, "")
	filler := fmt.Sprintf("/proc/%d/root%s/filler", s.Process.Pid, data)
	if os.WriteFile(filler, make([]byte, 9<<20), 0o600) == nil {
		t.Fatal("the disk took more than its size")
	}
	rows, text := repeated(5000, "%s,sense %d", "ZQX", "\n"), `{"name": "late", "text": "`+strings.Repeat("late ", 100_000)+`"}`
	s.expect("POST /api/v1/imports", rows, 507, "disk is full")
	s.expect("POST /api/v1/documents", text, 507, "disk is full")
	s.expect("GET /api/v1/backup", "", 507, "disk is full")
	s.expect("GET /api/v1/lookup?q=ZQX&match=exact", "", 200, `"total":0`)
	s.expect("GET /?q=early", "", 200, "an <mark>early</mark> text")

	Must(0, os.Remove(filler))
	s.expect("POST /api/v1/imports", rows, 200, `"added":5000`)
	s.expect("POST /api/v1/documents", text, 200, `"added":1`)
	s.expect("GET /api/v1/search?q=late", "", 200, `"total":1`)
	s.expectHealth()
}

func TestAFolderFromANewerReleaseIsLeftUntouched(t *testing.T) {
	data := t.TempDir()
	expect(t, longform(t, nil, "--data", data, "index", "testdata/guides/docs"), 0, "1 added")
	db := sqlx.MustOpen("sqlite3", filepath.Join(data, "longform.db"))
	db.MustExec("INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)")
	Must(0, db.Close())
	contents := func() (all []byte) {
		Must(0, filepath.WalkDir(data, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() && filepath.Base(filepath.Dir(path)) != "run" {
				all = append(append(all, path...), Must(os.ReadFile(path))...)
			}
			return err
		}))
		return all
	}
	before := contents()
	expect(t, serveCommand(t, data), 2, "newer Longform")
	expect(t, longform(t, nil, "--data", data, "lookup", "RCU"), 2, "newer Longform")
	expect(t, longform(t, nil, "--data", t.TempDir(), "restore", filepath.Join(data, "longform.db")), 2, "newer Longform")
	if !bytes.Equal(before, contents()) {
		t.Error("the folder changed")
	}
}

func TestABackupOfABusyServerRestores(t *testing.T) {
	data, restored, backup := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "backup.db")
	s := startServer(t, data)
	s.expect("POST /api/v1/documents", `{"name": "d", "text": "We run a zebra quota exchange (ZQE)."}`, 200, "")
	done := make(chan struct{})
	go func() {
		defer close(done)
		for i := range 20 {
			s.expect("POST /api/v1/imports", repeated(100, "%s,sense %d", fmt.Sprint("ZQX", i), "\n"), 200, "")
		}
	}()
	expect(t, longform(t, []string{"LONGFORM_TOKEN=" + s.token}, "--server", s.url, "backup", backup), 0, "")
	<-done
	expect(t, longform(t, nil, "--data", data, "restore", backup), 2, "stop it first")
	expect(t, longform(t, nil, "--data", restored, "restore", backup), 0, "Restored.")
	again := startServer(t, restored)
	again.expect("GET /api/v1/search?q=zebra", "", 200, `"total":1`)
	again.expectHealth()
	if rows := again.total("/lookup?match=prefix&q=ZQX"); rows%100 != 0 {
		t.Errorf("%d rows: an import is half there", rows)
	}
	if mode := Must(os.Stat(backup)).Mode().Perm(); mode != 0o600 {
		t.Errorf("the backup's mode is %o", mode)
	}
}

func TestUndoingARestoreKeepsWhatACrashLeftInTheLog(t *testing.T) {
	data, backup := t.TempDir(), filepath.Join(t.TempDir(), "backup.db")
	s := startServer(t, data)
	expect(t, longform(t, nil, "--data", data, "backup", backup), 0, "")
	s.expect("POST /api/v1/entries", `{"abbreviation": "ZQX", "definition": "only in the log"}`, 201, "")
	s.kill()
	expect(t, longform(t, nil, "--data", t.TempDir(), "restore", filepath.Join(data, "longform.db")), 2, "latest writes")
	expect(t, longform(t, nil, "--data", data, "restore", backup), 0, "before-")
	expect(t, longform(t, nil, "--data", data, "restore", Must(filepath.Glob(filepath.Join(data, "*.before-*")))[0]), 0, "Restored")
	expect(t, longform(t, nil, "--data", data, "lookup", "ZQX"), 0, "only in the log")
}

func TestACommandOnACopyOfALiveFolderLeavesTheOriginalAlone(t *testing.T) {
	data, copied := t.TempDir(), filepath.Join(t.TempDir(), "copy")
	s := startServer(t, data)
	s.expect("POST /api/v1/entries", `{"abbreviation": "ZQX", "definition": "kept", "dictionary": "team"}`, 201, "")
	Must(exec.CommandContext(t.Context(), "cp", "-a", data, copied).Output())
	expect(t, longform(t, nil, "--data", copied, "dictionary", "delete", "team"), 0, "")
	s.expect("GET /api/v1/lookup?q=ZQX", "", 200, "kept")

	Must(0, os.RemoveAll(filepath.Join(data, "run")))
	expect(t, longform(t, nil, "--data", data, "restore", filepath.Join(copied, "longform.db")), 2, "stop it first")
}

func TestTheFolderIsPrivateAndTheLogHoldsNothingOfUsers(t *testing.T) {
	data := filepath.Join(t.TempDir(), "data")
	s := launch(t, under(t, serveCommand(t, data, "--log-format", "json", "--log-level", "debug"), `umask 0; exec "$@"`)).ready()
	s.expect("POST /api/v1/documents", `{"name": "secret name", "text": "a secret text"}`, 200, "")
	s.expect("POST /api/v1/entries", `{"abbreviation": "secret", "definition": 1}`, 422, "")
	s.expect("GET /?q=secret", "", 200, "")
	s.expect("GET /secret/path", "", 404, "")
	s.expect("SECRET /read", "", 405, "")
	s.expect("GET /sign-in?token="+s.token, "", 303, "")
	if metrics := s.expect("GET /metrics", "", 200, `longform_request_duration_seconds_count{route="GET /",status="200"} 1`); !strings.Contains(metrics, "longform_documents 1") {
		t.Error("the metrics lack the documents")
	} else if strings.Contains(strings.ToLower(metrics+s.log()), "secret") {
		t.Errorf("a secret is in the metrics or the log: %s", s.log())
	}
	s.stop()
	for line := range strings.Lines(s.log()) {
		if !json.Valid([]byte(line)) {
			t.Errorf("not JSON: %s", line)
		}
	}
	Must(0, filepath.Walk(data, func(path string, info fs.FileInfo, err error) error {
		if err == nil && (info.IsDir() || filepath.Dir(path) == data) && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has the mode %v", path, info.Mode())
		}
		return err
	}))
}

func TestOnlyATerminalIsShownAToken(t *testing.T) {
	s := launch(t, longform(t, nil, "--data", t.TempDir(), "serve", "--addr", "127.0.0.1:0")).ready()
	if s.stop(); strings.Contains(s.log(), "lf_") || !strings.Contains(s.log(), "token create") {
		t.Errorf("the log: %s", s.log())
	}
}

// behindNginx returns the server as a stranger finds it through a proxy with these settings.
func behindNginx(t *testing.T, s *server, location, settings string) *server {
	dir, free := t.TempDir(), Must(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))
	Must(0, free.Close())
	config := fmt.Sprintf("daemon off; master_process off; pid pid; events {} http { access_log off; %s server { listen %s; location %s/ { proxy_pass %s; %s } } }",
		"client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;", free.Addr(), location, strings.TrimSuffix(s.url, location), settings)
	Must(0, os.WriteFile(filepath.Join(dir, "conf"), []byte(config), 0o600))
	proxy := launch(t, exec.CommandContext(t.Context(), Program(t, "nginx", "/usr/sbin/nginx"), "-p", dir, "-c", "conf", "-e", "stderr"))
	proxy.url, proxy.token = "http://"+free.Addr().String()+location, ""
	for range 1000 {
		if status, _ := proxy.try("GET /healthz", nil); status != 0 {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	return proxy
}

func TestNginxWithItsDefaultsOpensNothing(t *testing.T) {
	behindNginx(t, startServer(t, t.TempDir()), "", "").expect("GET /api/v1/documents", "", 401, "needs a token")
}

func TestBehindNginxUnderAPrefix(t *testing.T) {
	s := startServer(t, t.TempDir(), "--public", "--path-prefix", "/glossary/", "--trusted-proxy", "127.0.0.1", "--anonymous-rate", "10")
	proxy := behindNginx(t, s, "/glossary", "proxy_set_header Host $http_host; proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;")
	proxy.expect("GET /?q=RCU", "", 200, `href="/glossary/static/style.css"`)
	proxy.expect("GET /opensearch.xml", "", 200, proxy.url+"/?q=")
	proxy.expect("GET /api/v1/openapi.json", "", 200, `"servers":[{"url":"/glossary"}]`)
	proxy.expect("GET /sign-in?next=/read&token="+s.token, "", 303, "/glossary/readlongform")
	proxy.expect("GET /documents", "", 401, "Sign in")

	statusOf := func(forwarded string) int {
		status, _ := proxy.try("GET /api/v1/lookup?q=RCU", nil, "X-Forwarded-For", forwarded)
		return status
	}
	for i := 0; i < 20 && statusOf("192.0.2.1") == 200; i++ {
	}
	if first, claiming, second := statusOf("192.0.2.1"), statusOf("192.0.2.9, 192.0.2.1"), statusOf("192.0.2.2"); first != 429 || claiming != 429 || second != 200 {
		t.Errorf("a caller past the rate got %d, and %d under another's address; a second got %d", first, claiming, second)
	}
}

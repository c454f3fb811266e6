package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "longform/internal/testkit"
)

var (
	example = regexp.MustCompile("(?s)```(sh|python|js)\n(.*?)```")
	// promise is a comment that says what its line prints.
	promise = regexp.MustCompile(`(?m)(?:#|//) (\w+ = .*)$`)
)

func TestTheGuidesExamplesRun(t *testing.T) {
	interpreters := map[string][]string{
		"sh": {"sh", "-ec"}, "python": {Program(t, "python3"), "-c"}, "js": {Program(t, "node"), "--input-type=module", "-e"},
	}
	Program(t, "curl")
	data, work := t.TempDir(), t.TempDir()
	server := startServer(t, data)
	Must(0, os.CopyFS(work, os.DirFS("testdata/guides")))
	Must(exec.CommandContext(t.Context(), Program(t, "git"), "init", work).Output())
	for _, guide := range []string{"reading", "keeping", "checking", "scripts"} {
		page := string(Must(os.ReadFile(filepath.Join("../../docs", guide+".md"))))
		examples := example.FindAllStringSubmatch(page, -1)
		if len(examples) == 0 {
			t.Errorf("%s has no example", guide)
		}
		for _, e := range examples {
			interpreter := interpreters[e[1]]
			run := exec.CommandContext(t.Context(), interpreter[0], append(interpreter[1:], strings.ReplaceAll(e[2], "http://127.0.0.1:8417", server.url))...)
			run.Dir, run.Env = work, []string{"PATH=" + os.Getenv("PATH"), "LONGFORM_DATA=" + data, "LONGFORM_TOKEN=" + server.token}
			printed := ""
			if found := promise.FindStringSubmatch(e[2]); found != nil {
				printed = found[1]
			} else if strings.Contains(e[2], "something to mend") {
				printed = regexp.MustCompile(`docs/design.md:.*`).FindString(page)
			}
			expect(t, run, 0, printed)
		}
	}
}

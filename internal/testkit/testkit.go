// Package testkit is what the tests of several packages share.
package testkit

import (
	"os"
	"os/exec"
	"testing"
)

// Program returns the path of the first of some programs that is installed.
// Without one the test is skipped, except in CI, where it fails.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatalf("CI needs one of %q", names)
	}
	t.Skipf("none of %q is installed", names)
	return ""
}

// Package testkit is what the tests of several packages share. They import it with a dot, to keep Must short.
package testkit

import (
	"os"
	"os/exec"
	"testing"
)

// Must returns a value, or panics with the error beside it.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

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

package main

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"longform/dictionary"
	"longform/handlers"
	"longform/index"
	"longform/internal/folder"
	. "longform/internal/testkit"
)

// A site is the handlers in this process, on generated input.
type site struct {
	*bench
	*echo.Echo
}

func newSite(t testing.TB, entries, documents int) site {
	b := &bench{input: newInput(1, entries, documents, 0)}
	f := Must(folder.Open(t.Context(), t.TempDir(), folder.Options{AdminSecret: token, Log: slog.Default()}))
	t.Cleanup(func() { Must(0, f.Close()) })
	rows, texts := []byte(b.crowd()), []index.Document{{Name: "chosen", Text: b.text(-1, 3000)}}
	for i := range entries {
		short, long := b.entry(i)
		rows = fmt.Appendf(rows, "\n%s,%s", short, long)
	}
	for i := range documents {
		texts = append(texts, index.Document{Name: fmt.Sprint(i), Text: b.text(i, 2000)})
	}
	Must(f.Dictionaries.Import(t.Context(), dictionary.Author{}, dictionary.File{Name: "big.csv", Content: rows}))
	Must(f.Corpus.Add(t.Context(), texts))
	return site{b, handlers.New(f, handlers.Config{Log: slog.Default()}).(*echo.Echo)}
}

func (s site) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	return w.Result(), nil
}

func (s site) request(job string) ([]byte, error) { return request(s, "http://localhost", job) }

func TestEveryEndpointPageAndCommandHasAJob(t *testing.T) {
	s, all := newSite(t, 1000, 100), lookups+endpoints[1:]+pages[1:]
	if err := new(timings).round(all, s.variables(0), s.request); err != nil {
		t.Error(err)
	}
	byCommands := []string{"/api/v1/backup", "/api/v1/doctor"}
	for _, r := range s.Routes() {
		timed := r.Method == http.MethodGet && !strings.HasPrefix(r.Path, "/static") || strings.HasPrefix(r.Path, "/api/")
		job := regexp.MustCompile(`(?m)^` + r.Method + " " + strings.ReplaceAll(r.Path, ":id", `[^/]+`) + `(\?| |$)`)
		if timed && !strings.Contains(r.Path, "openapi") && !slices.Contains(byCommands, r.Path) && !job.MatchString(all) {
			t.Errorf("no job times %s %s", r.Method, r.Path)
		}
	}
	help := Must(exec.CommandContext(t.Context(), "go", "run", "longform/cmd/longform", "--help").Output())
	for _, command := range regexp.MustCompile(`(?m)^  ([a-z]+)  +[A-Z]`).FindAllStringSubmatch(string(help), -1) {
		if !strings.Contains(strings.ReplaceAll(" serve help completion"+commands+wholeFolder, "\n", " "), " "+command[1]+" ") {
			t.Errorf("no job times the command %s", command[1])
		}
	}
}

// BenchmarkRoutes reports the median of 20 rounds, since most jobs need those before them and cannot be repeated alone.
func BenchmarkRoutes(b *testing.B) {
	for _, size := range [][2]int{{1000, 100}, {200_000, 10_000}} {
		b.Run(fmt.Sprintf("%d entries and %d documents", size[0], size[1]), func(b *testing.B) {
			s, round := newSite(b, size[0], size[1]), 0
			for _, list := range []string{lookups, endpoints, pages} {
				var t timings
				for start := round; round < start+20; round++ {
					Must(0, t.round(list, s.variables(round), s.request))
				}
				for _, line := range jobsOf(list) {
					job, _, _ := strings.Cut(line, " > ")
					b.Run(fmt.Sprintf("%.70s", job), func(b *testing.B) {
						b.ReportMetric(float64(t.percentile(job, 50)), "ns/op")
						b.ReportMetric(float64(t.percentile(job, 99)), "worst-ns/op")
					})
				}
			}
		})
	}
}

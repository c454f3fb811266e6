// The race detector needs several times the memory that is allowed here.
//go:build !race

package main

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net"
	"net/url"
	"strings"
	"testing"
	"time"

	. "longform/internal/testkit"
)

func packed(open func(io.Writer) (io.Writer, io.Closer), start string, megabytes int) string {
	var file bytes.Buffer
	w, closer := open(&file)
	Must(io.WriteString(w, start))
	for range megabytes {
		Must(w.Write(bytes.Repeat([]byte{' '}, 1<<20)))
	}
	Must(0, closer.Close())
	return file.String()
}

// The server has 1.5 GB and a minute of processor time for all of these.
func TestPastEachLimitComesARefusalThatNamesIt(t *testing.T) {
	t.Parallel()
	s := launch(t, under(t, serveCommand(t, t.TempDir(), "--public=all"), `ulimit -d 1500000; ulimit -t 60; exec "$@"`)).ready()
	long := func(n int) string { return strings.Repeat("x", n) }
	gzipBomb := packed(func(w io.Writer) (io.Writer, io.Closer) { z := gzip.NewWriter(w); return z, z }, "A,b\n", 40)
	docxBomb := packed(func(w io.Writer) (io.Writer, io.Closer) {
		z := zip.NewWriter(w)
		return Must(z.Create("word/document.xml")), z
	}, "<document>", 257)
	for _, c := range []struct {
		route, body string
		status      int
		names       string
	}{
		{"POST /imports?filename=a.csv.gz", gzipBomb, 413, "16"},
		{"POST /documents/files?filename=a.docx", docxBomb, 413, "256 MiB"},
		{"POST /imports?filename=a.json", strings.Repeat("[", 1e6), 413, "32"},
		{"POST /imports?filename=a.yaml", strings.Repeat("- ", 100) + "a", 413, "32"},
		{"POST /documents/files?filename=a.xml", strings.Repeat("<article>", 1e6), 413, "500"},
		{"POST /imports?filename=a.csv", "Term,Meaning" + strings.Repeat(",c", 1e6), 413, "1000"},
		{"POST /imports?filename=a.csv", "Term,Meaning\n" + strings.Repeat("A,\n", 1e6), 422, "100000"},
		{"POST /documents", "[" + strings.Repeat("{},", 100_000) + "{}]", 413, "100000"},
		{"POST /entries", `{"definition": "d", "abbreviation": "` + long(201) + `"}`, 422, "200 characters"},
		{"POST /entries", `{"abbreviation": "a", "definition": "` + long(5001) + `"}`, 422, "5000 characters"},
		{"POST /entries", `{"abbreviation": "a", "definition": "d", "notes": "` + long(30_001) + `"}`, 422, "30000 characters"},
		{"GET /lookup?q=" + long(1001), "", 422, "1000 characters"},
		{"GET /lookup?q=a&limit=10001", "", 422, "10000"},
		{"POST /lookup", `{"queries": [` + strings.Repeat(`"a",`, 10_000) + `"a"]}`, 422, "10000"},
		{"POST /expand", `{"text": "a", "spans": [` + strings.Repeat("[0,1],", 10_000) + "[0,1]]}", 422, "10000"},
		{"POST /expand", `{"text": "` + long(300) + `", "spans": [[0,201]]}`, 422, "200 characters"},
	} {
		method, path, _ := strings.Cut(c.route, " ")
		if reply := s.expect(method+" /api/v1"+path, c.body, c.status, c.names); len(reply) > 2000 {
			t.Errorf("%.50s: a refusal of %d bytes", c.route, len(reply))
		}
	}
	for path, names := range map[string]string{
		"/api/v1/imports": "1024 MiB", "/api/v1/documents": "256 MiB", "/api/v1/expand": "32 MiB", "/api/v1/entries": "4 MiB", "/read": "32 MiB", "/import": "512 MiB",
	} {
		if reply := s.announceBody(path, 2<<30); !strings.Contains(reply, " 413 ") || !strings.Contains(reply, names) {
			t.Errorf("%s: %.400s", path, reply)
		}
	}
	s.token = ""
	s.expect("POST /api/v1/expand", `{"text": "`+strings.Repeat("the ZQ and ", 200_001)+`"}`, 413, "200000")
	s.expect("GET /api/v1/lookup?q=RCU", "", 200, "read-copy")
}

// announceBody sends only the headers of a request, and returns the reply.
func (s *server) announceBody(path string, size int) string {
	conn := Must(new(net.Dialer).DialContext(s.t.Context(), "tcp", Must(url.Parse(s.url)).Host))
	defer func() { Must(0, conn.Close()) }()
	Must(0, conn.SetDeadline(time.Now().Add(30*time.Second)))
	Must(fmt.Fprintf(conn, "POST %s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\nConnection: close\r\n\r\n", path, s.token, size))
	reply, _ := io.ReadAll(conn) // what came before any failure is judged
	return string(reply)
}

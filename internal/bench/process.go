package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const token = "the-benchmark's-own-token"

func (b *bench) command(args ...string) *exec.Cmd {
	cmd := exec.Command(b.binary, args...)
	cmd.Dir, cmd.Env = b.dir, append(os.Environ(), "LONGFORM_DATA=data", "LONGFORM_SERVER=", "LONGFORM_TOKEN="+token)
	return cmd
}

// run is the doer of commands. Status 1 is an answer too.
func (b *bench) run(job string) ([]byte, error) {
	output, err := b.command(strings.Fields(job)...).Output()
	if exit, failed := errors.AsType[*exec.ExitError](err); failed && exit.ExitCode() == 1 {
		return output, nil
	} else if failed {
		return nil, fmt.Errorf("%w: %s", err, exit.Stderr)
	}
	return output, err
}

// once prints what one command costs.
func (b *bench) once(job string) (time.Duration, error) {
	var stderr bytes.Buffer
	cmd, start := b.command(strings.Fields(job)...), time.Now()
	if cmd.Stderr = &stderr; cmd.Start() != nil {
		return 0, fmt.Errorf("%s cannot be started", b.binary)
	}
	ended, peak := make(chan error), 0
	go func() { ended <- cmd.Wait() }()
	for {
		select {
		case err := <-ended:
			if err != nil && cmd.ProcessState.ExitCode() != 1 {
				return 0, fmt.Errorf("%s: %w: %s", job, err, &stderr)
			}
			fmt.Printf("%9.2f s %7d MB  %s\n", time.Since(start).Seconds(), peak, job)
			return time.Since(start), nil
		case <-time.After(10 * time.Millisecond):
			peak = max(peak, megabytes(cmd, "RssAnon"))
		}
	}
}

// megabytes reads a line of a process's status on Linux, and is 0 elsewhere.
// RssAnon is its own memory, and VmRSS adds the mapped files that the system can take back.
func megabytes(cmd *exec.Cmd, line string) int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
	_, rest, _ := strings.Cut(string(status), line+":")
	kilobytes, _ := strconv.Atoi(strings.Fields(rest + " 0")[0])
	return kilobytes / 1024
}

type server struct {
	*exec.Cmd
	url string
}

// serving runs work against a server on a folder.
func (b *bench) serving(data string, work func(server) error) error {
	s, start := server{Cmd: b.command("--data", data, "serve", "--addr", "127.0.0.1:0")}, time.Now()
	stderr, err := s.StderrPipe()
	if err = errors.Join(err, s.Start()); err != nil {
		return err
	}
	for log := bufio.NewScanner(stderr); s.url == ""; s.url = regexp.MustCompile(`http://\S+`).FindString(log.Text()) {
		if !log.Scan() {
			return fmt.Errorf("the server did not start: %w", s.Wait())
		}
	}
	go func() { _, _ = io.Copy(os.Stderr, stderr) }() // it ends with the server
	fmt.Printf("\nThe server on %s started in %.2f s, with %s.\n", data, time.Since(start).Seconds(), s.memory())
	return errors.Join(work(s), s.Process.Signal(os.Interrupt), s.Wait())
}

func (s server) memory() string {
	return fmt.Sprintf("%d MB of its own and %d MB with mapped files", megabytes(s.Cmd, "RssAnon"), megabytes(s.Cmd, "VmRSS"))
}

func (s server) request(job string) ([]byte, error) {
	return request(http.DefaultTransport, s.url, job)
}

func request(transport http.RoundTripper, origin, job string) ([]byte, error) {
	words := strings.SplitN(job+" ", " ", 3)
	r, err := http.NewRequest(words[0], origin+strings.ReplaceAll(words[1], `"`, "%22"), strings.NewReader(strings.TrimSpace(words[2])))
	if err != nil {
		return nil, err
	}
	r.Header = http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {"application/x-www-form-urlencoded"}}
	response, err := transport.RoundTrip(r)
	if err != nil {
		return nil, err
	}
	reply, err := io.ReadAll(response.Body)
	if response.StatusCode >= http.StatusBadRequest {
		err = fmt.Errorf("%s: %.300s", response.Status, reply)
	}
	return reply, errors.Join(err, response.Body.Close())
}

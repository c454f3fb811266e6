package main

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
)

// A doer does one job whose variables are filled in, and returns its reply.
type doer func(job string) (reply []byte, _ error)

// timings is how long each job has taken.
type timings struct {
	mu    sync.Mutex
	byJob map[string][]time.Duration
}

var (
	variable = regexp.MustCompile(`\{[a-z]+\}`)
	firstID  = regexp.MustCompile(`"id":(\d+)`)
)

func jobsOf(list string) []string { return strings.Split(strings.TrimSpace(list), "\n") }

// round runs a list once.
func (t *timings) round(list string, variables map[string]string, do doer) error {
	for _, line := range jobsOf(list) {
		job, keep, _ := strings.Cut(line, " > ")
		words := strings.SplitN(job, " ", 3)
		for i := range words {
			words[i] = variable.ReplaceAllStringFunc(words[i], func(name string) string {
				value := variables[strings.Trim(name, "{}")]
				if strings.HasPrefix(words[i], "/") {
					return url.QueryEscape(value)
				}
				return value
			})
		}
		start := time.Now()
		reply, err := do(strings.Join(words, " "))
		if t.add(job, time.Since(start)); err != nil {
			return fmt.Errorf("%s: %w", job, err)
		} else if id := firstID.FindSubmatch(reply[:min(len(reply), 1000)]); id != nil {
			variables[keep] = string(id[1])
		}
	}
	return nil
}

func (t *timings) add(job string, took time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.byJob == nil {
		t.byJob = map[string][]time.Duration{}
	}
	t.byJob[job] = append(t.byJob[job], took)
}

func (t *timings) percentile(job string, percent int) time.Duration {
	slices.Sort(t.byJob[job])
	return t.byJob[job][len(t.byJob[job])*percent/100]
}

// print lists the jobs, the slowest first.
func (t *timings) print(title string) {
	fmt.Printf("\n%10s %10s  %s\n", "median ms", "99th ms", title)
	for _, job := range slices.SortedFunc(maps.Keys(t.byJob), func(a, b string) int { return cmp.Compare(t.percentile(b, 50), t.percentile(a, 50)) }) {
		fmt.Printf("%10.2f %10.2f  %.90s\n", t.percentile(job, 50).Seconds()*1000, t.percentile(job, 99).Seconds()*1000, job)
	}
}

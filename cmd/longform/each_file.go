package main

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

type failedInput struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// eachFile does work on every core, and hands the results to use one at a time, in
// the files' order. A file whose work fails is listed, and does not stop the rest.
func eachFile[T any](ctx context.Context, files []inputFile, work func(inputFile) (T, error), use func(inputFile, T) error) ([]failedInput, error) {
	failures := []failedInput{}
	var stopped atomic.Pointer[error]
	var next atomic.Int64
	// A worker waits for its file's turn, so no more results are held than there are workers.
	turns := make([]chan struct{}, len(files)+1)
	for i := range turns {
		turns[i] = make(chan struct{})
	}
	close(turns[0])
	var workers sync.WaitGroup
	for range min(8*runtime.GOMAXPROCS(0), len(files)) {
		workers.Go(func() {
			for ctx.Err() == nil && stopped.Load() == nil {
				i := int(next.Add(1)) - 1
				if i >= len(files) {
					return
				}
				var result T
				err := files[i].err
				if err == nil {
					result, err = work(files[i])
				}
				if <-turns[i]; err != nil {
					failures = append(failures, failedInput{files[i].path, err.Error()})
				} else if err := use(files[i], result); err != nil {
					stopped.CompareAndSwap(nil, &err)
				}
				close(turns[i+1])
			}
		})
	}
	workers.Wait()
	return failures, *cmp.Or(stopped.Load(), new(ctx.Err()))
}

// reportFailures names the files that were left, and returns status 1 if there are any.
func (p *program) reportFailures(failures []failedInput) error {
	for _, failed := range failures {
		p.note("%s: %s", failed.File, failed.Reason)
	}
	if len(failures) > 0 {
		return errUnmet
	}
	return nil
}

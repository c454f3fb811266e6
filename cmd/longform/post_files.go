package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/url"
	"runtime"
	"runtime/debug"

	"longform/internal/buffer"
)

// postFiles sends each file to an endpoint that answers with a line for each document, and hands on the replies in order.
func (p *program) postFiles(ctx context.Context, route string, query url.Values, paths []string, use func(lines []byte) error) error {
	debug.SetGCPercent(200) // the heap is small, and nearly all of it is garbage once a file is done
	files, err := p.findFiles(paths)
	if err != nil {
		return err
	}
	atOnce := make(chan struct{}, runtime.GOMAXPROCS(0)+1) // more would only work out the same senses side by side
	failures, err := eachFile(ctx, files, func(file inputFile) (*bytes.Buffer, error) {
		atOnce <- struct{}{}
		defer func() { <-atOnce }()
		content, err := p.readFile(ctx, file)
		if err != nil {
			return nil, err
		}
		own := url.Values{"filename": {file.path}}
		maps.Copy(own, query)
		reply := buffer.Get()
		err = p.send(ctx, request{route, own, content}, func(body io.Reader) error { _, err := reply.ReadFrom(body); return err })
		return reply, err
	}, func(_ inputFile, reply *bytes.Buffer) error {
		defer buffer.Put(reply)
		return use(reply.Bytes())
	})
	return cmp.Or(err, p.reportFailures(failures))
}

func eachLine[T any](lines []byte, use func(T) error) error {
	for line := range bytes.Lines(lines) {
		var value T
		if err := json.Unmarshal(line, &value); err != nil {
			return err
		} else if err := use(value); err != nil {
			return err
		}
	}
	return nil
}

// Package buffer hands one file's buffer on to the next, since fresh memory is slow to touch.
package buffer

import (
	"bytes"
	"sync"
)

var spare = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Get returns an empty buffer.
func Get() *bytes.Buffer { return spare.Get().(*bytes.Buffer) }

// Put takes back a buffer whose bytes are no longer in use. A huge one is left to the collector.
func Put(b *bytes.Buffer) {
	if b.Reset(); b.Cap() <= 4<<20 {
		spare.Put(b)
	}
}

package dictionary

import (
	"slices"
	"sync"
	"sync/atomic"
)

const (
	stageReading   = "reading"
	stageComparing = "comparing"
	stageWriting   = "writing"
)

// Progress is how far a running import has come.
type Progress struct {
	Dictionary string `json:"dictionary"`
	Filename   string `json:"filename"`
	Stage      string `json:"stage" enum:"reading,comparing,writing"`
	Done       int    `json:"done" doc:"Rows so far in this stage."`
	Total      int    `json:"total" doc:"Rows in this stage, or 0 if not known."`
}

type runningImport struct {
	current atomic.Pointer[Progress]
	done    atomic.Int64
}

func (r *runningImport) enter(stage string, total int) {
	next := *r.current.Load()
	next.Stage, next.Total = stage, total
	r.done.Store(0)
	r.current.Store(&next)
}

func (r *runningImport) advance(rows int) { r.done.Add(int64(rows)) }

type runningImports struct {
	sync.Mutex
	list []*runningImport
}

func (r *runningImports) start(dictionary, filename string) *runningImport {
	run := new(runningImport)
	run.current.Store(&Progress{Dictionary: dictionary, Filename: filename, Stage: stageReading})
	r.Lock()
	defer r.Unlock()
	r.list = append(r.list, run)
	return run
}

func (r *runningImports) finish(run *runningImport) {
	r.Lock()
	defer r.Unlock()
	r.list = slices.DeleteFunc(r.list, func(other *runningImport) bool { return other == run })
}

// RunningImports returns the progress of the imports under way, oldest first.
func (s *Store) RunningImports() []Progress {
	s.running.Lock()
	defer s.running.Unlock()
	list := make([]Progress, len(s.running.list))
	for i, run := range s.running.list {
		list[i] = *run.current.Load()
		list[i].Done = int(run.done.Load())
	}
	return list
}

package index

import "sync"

// memo remembers answers until the corpus changes, or until it is full.
type memo[T any] struct {
	capacity int
	size     func(T) int // nil counts each answer as 1

	mu        sync.Mutex
	answers   map[string]T
	held, era int
}

func (m *memo[T]) get(key string, compute func() (T, error)) (T, error) {
	m.mu.Lock()
	answer, known := m.answers[key]
	era := m.era
	m.mu.Unlock()
	if known {
		return answer, nil
	}
	answer, err := compute()
	m.mu.Lock()
	defer m.mu.Unlock()
	if err == nil && era == m.era {
		size := 1
		if m.size != nil {
			size = m.size(answer)
		}
		if m.answers == nil || m.held+size > m.capacity {
			m.answers, m.held = map[string]T{}, 0
		}
		m.answers[key], m.held = answer, m.held+size
	}
	return answer, err
}

func (m *memo[T]) forget() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.answers = nil
	m.era++
}

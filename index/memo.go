package index

import "sync"

// memo remembers answers until the corpus changes, or until it is full.
type memo[T any] struct {
	capacity int

	mu      sync.Mutex
	answers map[string]T
	era     int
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
		if m.answers == nil || len(m.answers) >= m.capacity {
			m.answers = map[string]T{}
		}
		m.answers[key] = answer
	}
	return answer, err
}

func (m *memo[T]) forget() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.answers = nil
	m.era++
}

package dictionary

import (
	"cmp"
	"context"
	"sync"

	"github.com/jmoiron/sqlx"

	"longform/dictionary/match"
	"longform/internal/fault"
)

// voteTotals holds up-votes less down-votes, by the hash of a sense.
type voteTotals struct {
	casting sync.Mutex // keeps totals in the order of their transactions
	sync.RWMutex
	bySense map[uint64]int
}

func (s *Store) loadVotes(ctx context.Context) error {
	var totals []struct {
		Sense string
		Total int
	}
	err := s.db.Reader.SelectContext(ctx, &totals, "SELECT sense, sum(value) AS total FROM votes GROUP BY sense")
	s.votes.bySense = make(map[uint64]int, len(totals))
	for _, t := range totals {
		s.votes.bySense[match.HashSense(t.Sense)] = t.Total
	}
	return err
}

// Vote sets a voter's one vote on an entry's sense to 1, -1 or 0 for none, and returns the sense's total.
func (s *Store) Vote(ctx context.Context, voter string, id int64, value int) (total int, _ error) {
	if value < -1 || value > 1 {
		return 0, fault.New(fault.Invalid, "a vote is 1, -1, or 0 to take it back")
	}
	_, item, err := s.find(id)
	if err != nil {
		return 0, err
	}
	sense := match.SenseKey(item.Abbreviation, item.Definition)
	return s.recount(sense, func(count func(*sqlx.Tx) error) error {
		return s.db.Write(ctx, func(tx *sqlx.Tx) error {
			_, err := tx.Exec("DELETE FROM votes WHERE sense = ? AND voter = ?", sense, voter)
			if err == nil && value != 0 {
				_, err = tx.Exec("INSERT INTO votes VALUES (?, ?, ?)", sense, voter, value)
			}
			return cmp.Or(err, count(tx))
		})
	})
}

// recount runs a write that changes a sense's votes and then calls count in its transaction.
func (s *Store) recount(sense string, write func(count func(*sqlx.Tx) error) error) (total int, _ error) {
	s.votes.casting.Lock()
	defer s.votes.casting.Unlock()
	if err := write(func(tx *sqlx.Tx) error {
		return tx.Get(&total, "SELECT coalesce(sum(value), 0) FROM votes WHERE sense = ?", sense)
	}); err != nil {
		return 0, err
	}
	defer s.version.Add(1)
	s.votes.Lock()
	defer s.votes.Unlock()
	if s.votes.bySense[match.HashSense(sense)] = total; total == 0 {
		delete(s.votes.bySense, match.HashSense(sense))
	}
	return total, nil
}

// Ballot is the votes on a sense, as one voter sees them.
type Ballot struct{ Total, Own int }

// BallotOf returns the votes on a sense.
func (s *Store) BallotOf(ctx context.Context, voter string, f Fields) (b Ballot, _ error) {
	err := s.db.Reader.GetContext(ctx, &b, `SELECT coalesce(sum(value), 0) AS total, coalesce(sum(value * (voter = ?)), 0) AS own
		FROM votes WHERE sense = ?`, voter, match.SenseKey(f.Abbreviation, f.Definition))
	return b, err
}

// Votes returns the total for a hit's sense.
func (s *Store) Votes(hit match.Hit) int {
	s.votes.RLock()
	defer s.votes.RUnlock()
	return s.votes.bySense[hit.Sense()]
}

// HasVotes reports whether anyone has voted.
func (s *Store) HasVotes() bool {
	s.votes.RLock()
	defer s.votes.RUnlock()
	return len(s.votes.bySense) > 0
}

package database

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"time"
)

// Time is a column of Unix nanoseconds.
type Time struct{ time.Time }

// Scan implements sql.Scanner.
func (t *Time) Scan(value any) error {
	nanoseconds, ok := value.(int64)
	if !ok {
		return fmt.Errorf("a time is stored as %T", value)
	}
	t.Time = time.Unix(0, nanoseconds).UTC()
	return nil
}

// JSON is a text column that holds V as JSON.
type JSON[T any] struct{ V T }

// Scan implements sql.Scanner.
func (j *JSON[T]) Scan(value any) error {
	encoded, ok := value.(string)
	if !ok {
		return fmt.Errorf("JSON is stored as %T", value)
	}
	return json.Unmarshal([]byte(encoded), &j.V)
}

// Value implements driver.Valuer.
func (j JSON[T]) Value() (driver.Value, error) {
	encoded, err := json.Marshal(j.V)
	return string(encoded), err
}

// Package fault holds the few kinds of error that a user can act on.
// Any other error is the program's own, and its text is not shown to callers.
package fault

import (
	"errors"
	"fmt"
)

// Kind says what went wrong, independently of HTTP.
type Kind int

// The kinds of fault.
const (
	Internal Kind = iota
	Invalid
	NotFound
	Conflict
	Unauthorized
	Forbidden
	TooLarge
	TooFast
	DiskFull
	Damaged
)

// Error is a message for the user, with its kind.
type Error struct {
	Kind    Kind
	Message string
}

func (e *Error) Error() string { return e.Message }

// New returns a fault whose message is formatted as by fmt.Sprintf.
func New(kind Kind, format string, args ...any) error {
	return &Error{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

// KindOf returns the kind of the fault in err's chain, or Internal.
func KindOf(err error) Kind {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Kind
	}
	return Internal
}

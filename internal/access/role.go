// Package access says who a caller is and what they may do.
package access

import (
	"slices"

	"longform/internal/fault"
)

// Role is what a caller may do. Each role includes those before it.
type Role int

// The roles. Tokens have the last three.
const (
	Nobody  Role = iota // may not read
	Visitor             // may read the dictionaries, vote and suggest, but not see documents
	Reader              // may also read documents
	Editor              // may write entries and documents, import, and review
	Admin               // may manage dictionaries and tokens
)

func roleNames() []string { return []string{"nobody", "visitor", "reader", "editor", "admin"} }

func (r Role) String() string { return roleNames()[r] }

// ParseRole returns the role that a token of this kind has.
func ParseRole(name string) (Role, error) {
	if role := Role(slices.Index(roleNames(), name)); role >= Reader {
		return role, nil
	}
	return Nobody, fault.New(fault.Invalid, "a role is reader, editor or admin")
}

// Caller is who is asking.
type Caller struct {
	Name string
	Role Role
	// Key tells callers apart for votes and rate limits: a token, or else a network address.
	Key string
	// SignedIn is false for a caller with no token.
	SignedIn bool
}

// Require returns a fault unless the caller has the role.
func (c Caller) Require(role Role) error {
	switch needed := max(role, Reader); {
	case c.Role >= role:
		return nil
	case !c.SignedIn:
		return fault.New(fault.Unauthorized, "this needs a token with the %s role: sign in, or send Authorization: Bearer TOKEN", needed)
	default:
		return fault.New(fault.Forbidden, "this needs the %s role, and %s has the %s role", needed, c.Name, c.Role)
	}
}

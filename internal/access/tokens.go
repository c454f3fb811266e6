package access

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/jmoiron/sqlx"

	"longform/internal/database"
	"longform/internal/fault"
	"longform/internal/paging"
)

// Names that history gives to callers who have no stored token.
const (
	AnonymousName   = "anonymous"
	OwnerName       = "owner" // the command line, on the data folder itself
	EnvironmentName = "LONGFORM_TOKEN"
)

var tokenName = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN ._@-]*$`)

// Token describes a token. Its secret is not stored.
type Token struct {
	ID      int64         `json:"id"`
	Name    string        `json:"name"`
	Role    string        `json:"role" enum:"reader,editor,admin"`
	Created database.Time `json:"created"`
	Revoked bool          `json:"revoked"`
}

// NewToken is a token just made, with the only copy of its secret.
type NewToken struct {
	Token
	Secret string `json:"token" doc:"Shown only this once."`
}

// A secret has 130 random bits, so a fast hash with no salt is enough.
type hash = [sha256.Size]byte

// Tokens is the tokens of one data folder.
type Tokens struct {
	db      *database.DB
	writing sync.Mutex
	mu      sync.RWMutex
	callers map[hash]Caller
}

// Open loads the tokens. A secret, if given, is one more admin token, which is never stored.
func Open(ctx context.Context, db *database.DB, secret string) (*Tokens, error) {
	t := &Tokens{db: db, callers: map[hash]Caller{}}
	var stored []struct {
		Token
		Hash []byte
	}
	if err := db.Reader.SelectContext(ctx, &stored, "SELECT * FROM tokens WHERE NOT revoked"); err != nil {
		return nil, err
	}
	for _, token := range stored {
		role, err := ParseRole(token.Role)
		if err != nil {
			return nil, err
		}
		t.callers[hash(token.Hash)] = token.caller(role)
	}
	if secret == "" {
		return t, nil
	}
	// Clients keep their own tokens in the same variable.
	digest := sha256.Sum256([]byte(secret))
	var lesser []string
	if err := db.Reader.SelectContext(ctx, &lesser, "SELECT name FROM tokens WHERE hash = ? AND (revoked OR role != 'admin')", digest[:]); err != nil {
		return nil, err
	} else if len(lesser) > 0 {
		return nil, fault.New(fault.Invalid, "LONGFORM_TOKEN holds the token of %s, and would make it an admin's: unset it", lesser[0])
	}
	if _, stored := t.callers[digest]; !stored {
		t.callers[digest] = Caller{EnvironmentName, Admin, EnvironmentName, true}
	}
	return t, nil
}

func (t Token) caller(role Role) Caller {
	return Caller{t.Name, role, fmt.Sprint("token ", t.ID), true}
}

// Caller returns the holder of a secret.
func (t *Tokens) Caller(secret string) (Caller, bool) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	caller, known := t.callers[sha256.Sum256([]byte(secret))]
	return caller, known
}

// HasAdmin reports whether any admin token works.
func (t *Tokens) HasAdmin() bool {
	t.mu.RLock()
	defer t.mu.RUnlock()
	for _, caller := range t.callers {
		if caller.Role == Admin {
			return true
		}
	}
	return false
}

// Create makes a token.
func (t *Tokens) Create(ctx context.Context, name, roleName string) (NewToken, error) {
	role, err := ParseRole(roleName)
	if err != nil {
		return NewToken{}, err
	}
	if !tokenName.MatchString(name) || utf8.RuneCountInString(name) > 64 {
		return NewToken{}, fault.New(fault.Invalid, "a token's name is 1 to 64 letters, digits, spaces or . _ @ -")
	}
	token := NewToken{Token{Name: name, Role: roleName, Created: database.Time{Time: time.Now().UTC()}}, "lf_" + rand.Text()}
	digest := sha256.Sum256([]byte(token.Secret))
	t.writing.Lock()
	defer t.writing.Unlock()
	if err := t.db.Write(ctx, func(tx *sqlx.Tx) error {
		var taken bool
		if err := tx.Get(&taken, "SELECT count(*) FROM tokens WHERE name = ? AND NOT revoked", name); err != nil {
			return err
		} else if taken || slices.Contains([]string{AnonymousName, OwnerName, EnvironmentName}, name) {
			return fault.New(fault.Conflict, "the name %q is taken", name)
		}
		return tx.Get(&token.ID, "INSERT INTO tokens (name, role, hash, created) VALUES (?, ?, ?, ?) RETURNING id", name, roleName, digest[:], token.Created.UnixNano())
	}); err != nil {
		return NewToken{}, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.callers[digest] = token.caller(role)
	return token, nil
}

// Revoke ends a token at once.
func (t *Tokens) Revoke(ctx context.Context, id int64) error {
	t.writing.Lock()
	defer t.writing.Unlock()
	var digest []byte
	if err := t.db.Write(ctx, func(tx *sqlx.Tx) error {
		return tx.Get(&digest, "UPDATE tokens SET revoked = TRUE WHERE id = ? RETURNING hash", id)
	}); err != nil {
		return database.OrNotFound(err, "there is no token with id %d", id)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.callers, hash(digest))
	return nil
}

// List returns the tokens, those that still work first.
func (t *Tokens) List(ctx context.Context, window paging.Window) (paging.List[Token], error) {
	return database.SelectPage[Token](ctx, t.db, window, "SELECT id, name, role, created, revoked FROM tokens ORDER BY revoked, name, id")
}

// CreateFirstAdmin makes an admin token named admin, or admin2 and so on if that name is taken.
func (t *Tokens) CreateFirstAdmin(ctx context.Context) (NewToken, error) {
	token, err := t.Create(ctx, "admin", Admin.String())
	for n := 2; fault.KindOf(err) == fault.Conflict; n++ {
		token, err = t.Create(ctx, fmt.Sprint("admin", n), Admin.String())
	}
	return token, err
}

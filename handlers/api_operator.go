package handlers

import (
	"context"
	"io"

	"longform/internal/access"
	"longform/internal/folder"
	"longform/internal/paging"
)

func (s *server) addOperatorAPI() {
	const tag, sqlite = "Running a server", "application/vnd.sqlite3"
	offer(s, tag, endpoint{route: "GET /backup", role: access.Admin, gives: sqlite, summary: "Download the whole database, as it is now"},
		func(ctx context.Context, _ *struct{}) (download, error) {
			return download{"longform.db", sqlite, func(w io.Writer) error { return s.Backup(ctx, w) }}, nil
		})
	answer(s, tag, endpoint{route: "GET /doctor", role: access.Admin, summary: "Check the database and the index; writes wait meanwhile"},
		func(ctx context.Context, _ *struct{}) (paging.List[folder.Checkup], error) {
			checkups, err := s.Examine(ctx)
			return paging.List[folder.Checkup]{Total: len(checkups), Results: checkups}, err
		})
}

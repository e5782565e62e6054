package sqlstore

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/employee/employee/approval"
)

// Inbox is an [approval.Inbox] for every agent of a state directory or a
// database. It needs no contract, and is safe for concurrent use.
type Inbox struct {
	// server is nil for a state directory.
	server *Store
	root   string
}

var _ approval.Inbox = (*Inbox)(nil)

// SQLiteInbox returns the inbox of a state directory, in which each agent has a directory with its store.
func SQLiteInbox(root string) *Inbox {
	return &Inbox{root: absolute(root)}
}

// PostgresInbox returns the inbox of the database at a postgres:// URL.
func PostgresInbox(url string) (*Inbox, error) {
	server, err := Postgres(url, "every agent")
	if err != nil {
		return nil, err
	}
	server.isForAll = true
	return &Inbox{server: server}, nil
}

// Close ends the connections.
func (i *Inbox) Close() error {
	if i.server == nil {
		return nil
	}
	return i.server.Close()
}

// Approvals implements [approval.Inbox]. If some agent's store cannot be read,
// it returns the questions of the others along with the error.
func (i *Inbox) Approvals(ctx context.Context) ([]approval.Approval, error) {
	var all []approval.Approval
	err := i.eachStore(func(store *Store) error {
		open, err := store.Approvals(ctx)
		all = append(all, open...)
		return err
	})
	sortByAge(all)
	return all, err
}

// Approval implements [approval.Inbox].
func (i *Inbox) Approval(ctx context.Context, id string) (approval.Approval, error) {
	_, found, err := i.find(ctx, id)
	return found, err
}

// Answer implements [approval.Inbox].
func (i *Inbox) Answer(ctx context.Context, id string, answer approval.Answer) (approval.Approval, error) {
	store, _, err := i.find(ctx, id)
	if err != nil {
		return approval.Approval{}, err
	}
	defer i.release(store)
	return store.Answer(ctx, id, answer)
}

// find returns the store that has an approval. One that is damaged does not keep the others from being asked.
func (i *Inbox) find(ctx context.Context, id string) (owner *Store, found approval.Approval, _ error) {
	err := i.eachStore(func(store *Store) error {
		if owner != nil {
			return nil
		}
		candidate, err := store.Approval(ctx, id)
		if err == nil {
			owner, found = store, candidate
		}
		if errors.Is(err, approval.ErrUnknown) {
			return nil
		}
		return err
	})
	switch {
	case owner != nil:
		return owner, found, nil
	case err != nil:
		return nil, found, err
	case i.server != nil:
		return nil, found, fmt.Errorf("%w is not in the store %s", unknownApproval(id), i.server.name)
	}
	return nil, found, fmt.Errorf("%w is not under %s", unknownApproval(id), i.root)
}

// eachStore visits every store, and joins the errors. It looks for them anew, as agents come and go.
func (i *Inbox) eachStore(visit func(*Store) error) error {
	if i.server != nil {
		return visit(i.server)
	}
	entries, err := os.ReadDir(i.root)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var failures []error
	for _, entry := range entries {
		dir := filepath.Join(i.root, entry.Name())
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			continue
		}
		store := SQLite(filepath.Join(dir, FileName))
		failures = append(failures, visit(store))
		i.release(store)
	}
	return errors.Join(failures...)
}

// release closes a file after each use, so that an inbox which is watched all day keeps no migration waiting.
func (i *Inbox) release(store *Store) {
	if store != i.server {
		_ = store.Close() // All that was written is committed already.
	}
}

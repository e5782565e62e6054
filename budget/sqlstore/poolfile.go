package sqlstore

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/employee/employee/budget"
)

const poolsFileName = "pools.db"

// SQLiteWithPools is [SQLite] for an agent that may be in pools. They are kept in
// a directory of their own, which every member must name, and which the first
// spend from a pool creates. A member is known by the path from there to its file.
func SQLiteWithPools(path, poolsDir string) *Store {
	poolsDir = absolute(poolsDir)
	member, err := filepath.Rel(poolsDir, absolute(path))
	if err != nil { // They are on different drives.
		member = absolute(path)
	}
	sharedPath := filepath.Join(poolsDir, poolsFileName)
	shared := SQLite(sharedPath)
	shared.describe = describePoolsError
	store := SQLite(path)
	store.pools = &poolFile{shared: shared, dir: poolsDir, member: rowKey(filepath.ToSlash(member))}
	return store
}

func describePoolsError(err error) string {
	remedy := "restore its directory from a backup, or for each pool " + fmt.Sprintf(poolResetAdvice, "NAME")
	return describeFileFailure(poolsFileName, err, remedy)
}

// poolFile keeps all the pools of a machine in one file, apart from the agent's.
//
// SQLite has no commit that is atomic over two files with logs. So the commit to
// this file alone decides a change, and carries an [intent]: what the change does
// to the agent's rows. The agent's file is locked throughout and commits second.
// If it never does, its account still has the token that the intent is under, and
// whoever next uses that file carries the intent out. No agent opens another's file.
//
// The shared store's own account holds no money. Its stamp is what the seal notes.
type poolFile struct {
	shared *Store
	dir    string
	member string
}

// markPath names an empty file which shows that a pool has been used. Once the
// shared file has been lost, it tells even a new member that the pool is not new.
func (p *poolFile) markPath(name string) string { return filepath.Join(p.dir, "pool-"+name+".used") }

// mark follows a commit, which is safe without it.
func (p *poolFile) mark(names ...string) {
	for _, name := range names {
		if file, err := os.OpenFile(p.markPath(name), os.O_WRONLY|os.O_CREATE, 0o600); err == nil {
			_ = file.Close()
		}
	}
}

// rows is to be called before the pools are read, as a mark follows its commit.
func (p *poolFile) rows(account *storedAccount, names []string) []*poolRows {
	pools := rowsOf(p.member, account, names)
	for _, rows := range pools {
		_, err := os.Lstat(p.markPath(rows.name))
		rows.wasUsed = err == nil
	}
	return pools
}

// use runs an operation on the shared file once its account has been checked. One
// that is to write runs in a transaction.
func (p *poolFile) use(ctx context.Context, write bool, operation func(*session) error) error {
	checked := func(shared *session) error {
		if err := shared.loadAccount(&budget.Record{}); err != nil {
			return err
		}
		return operation(shared)
	}
	if !write {
		return p.shared.use(ctx, false, checked)
	}
	return p.shared.use(ctx, true, func(shared *session) error {
		return shared.transact(func() error {
			if err := checked(shared); err != nil {
				return err
			}
			return shared.saveAccount(budget.Account{})
		})
	})
}

// missedIntent returns nil if the account has had every change.
func (p *poolFile) missedIntent(ctx context.Context, account *storedAccount) (missed *intent, _ error) {
	if account.Awaits == "" {
		return nil, nil
	}
	err := p.use(ctx, false, func(shared *session) (err error) {
		missed, err = shared.findIntent(p.member, account.Awaits)
		return err
	})
	return missed, err
}

func (p *poolFile) hasMissedChange(ctx context.Context, account *storedAccount) (bool, error) {
	missed, err := p.missedIntent(ctx, account)
	return missed != nil, err
}

func (p *poolFile) read(ctx context.Context, account *storedAccount, names []string, r *budget.Record) error {
	pools := p.rows(account, names)
	if err := p.use(ctx, false, func(shared *session) error { return shared.loadPools(pools) }); err != nil {
		return err
	}
	return addPools(r, pools)
}

func (p *poolFile) update(in *session, u *update) error {
	missed, err := p.missedIntent(in.ctx, &in.account)
	if err != nil {
		return asRefusal(err)
	}
	names := u.key.PoolsOf(&u.record)
	switch {
	case missed != nil: // It is committed first, as the next intent takes its place.
		err = missed.carryOut(in)
	case len(names) == 0:
		return updateWithoutPools(in, u)
	case in.account.Awaits == "": // The account must have a token on disk before an intent is under it.
		in.account.Awaits = newToken()
		err = in.saveAccount(u.record.Account)
	default:
		return p.updateWithPools(in, u, names)
	}
	if err != nil {
		return err
	}
	return errPrepared
}

func (p *poolFile) updateWithPools(in *session, u *update, names []string) error {
	pools := p.rows(&in.account, names)
	err := p.use(in.ctx, true, func(shared *session) error {
		if err := shared.changeWithPools(&in.account, pools, &u.record, u.change); err != nil {
			return err
		}
		return shared.saveIntent(p.member, in.account.Awaits, intentOf(u, &in.account))
	})
	if err != nil {
		return asRefusal(err)
	}
	u.isDurable = true
	p.mark(names...)
	in.account.Awaits = newToken()
	return u.save(in)
}

func updateWithoutPools(in *session, u *update) error {
	if err := u.change(&u.record); err != nil {
		return err
	}
	before, after := &u.loaded.Account, &u.record.Account
	movedMoney := before.Spent != after.Spent || before.Held != after.Held
	switch {
	case movedMoney: // The agent is in no pool, and need not look at their file again.
		in.account.Awaits = ""
	case in.account.Awaits != "": // A commit that was killed halfway may yet come to light, and must not undo this one.
		in.account.Awaits = newToken()
	}
	return u.save(in)
}

// settleHolds reads first, so that an agent in no pool neither creates the file nor locks it.
func (p *poolFile) settleHolds(in *session, now time.Time) error {
	var names []string
	err := p.use(in.ctx, false, func(shared *session) (err error) {
		names, err = shared.column(selectPoolsOf, p.member)
		return err
	})
	if err == nil && len(names) > 0 {
		pools := p.rows(&in.account, names)
		err = p.use(in.ctx, true, func(shared *session) error { return shared.settleHolds(pools, now) })
	}
	if isDamagedStore(err) { // The pools' own reset will forget the holds.
		return nil
	}
	return asRefusal(err)
}

func (p *poolFile) reset(ctx context.Context, name string) error {
	if filepath.Dir(p.markPath(name)) != p.dir {
		return errors.New("a pool's name cannot be a path")
	}
	err := p.shared.startAfresh(ctx, func(shared *session) error { return shared.resetPool(name) })
	if err == nil {
		p.mark(name)
	}
	return err
}

func (p *poolFile) close() error { return p.shared.Close() }

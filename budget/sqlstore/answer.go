package sqlstore

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/employee/employee/approval"
	"github.com/employee/employee/internal/base/safe"
)

// Approvals implements [approval.Inbox], for this store's agent.
func (s *Store) Approvals(ctx context.Context) ([]approval.Approval, error) {
	condition, args := `state = 'open' AND lapses > $1`, []any{}
	if !s.isForAll {
		condition += ` AND agent = $2`
		args = append(args, s.agent)
	}
	var open []approval.Approval
	err := s.use(ctx, false, func(in *session) error {
		now, err := in.readTime()
		if err != nil {
			return err
		}
		rows, err := in.approvalsWhere(condition, append([]any{now.UnixMilli()}, args...)...)
		for i := range rows {
			if rows[i].StateAt(now) == approval.Open {
				open = append(open, rows[i].Approval)
			}
		}
		return err
	})
	sortByAge(open)
	return open, err
}

func sortByAge(approvals []approval.Approval) {
	slices.SortFunc(approvals, func(a, b approval.Approval) int { return cmp.Or(a.Asked.Compare(b.Asked), cmp.Compare(a.ID, b.ID)) })
}

// Approval implements [approval.Inbox], for this store's agent.
func (s *Store) Approval(ctx context.Context, id string) (approval.Approval, error) {
	row, now, err := s.readApproval(ctx, id)
	if err != nil {
		return approval.Approval{}, err
	}
	return row.at(now), nil
}

func (s *Store) readApproval(ctx context.Context, id string) (row *storedApproval, now time.Time, _ error) {
	err := s.use(ctx, false, func(in *session) (err error) {
		now, err = in.readTime()
		if err != nil {
			return err
		}
		row, err = in.findApproval(id)
		return err
	})
	if err != nil {
		return nil, now, err
	}
	isOurs := row != nil && (s.isForAll || row.Account == s.agent)
	if !isOurs {
		return nil, now, unknownApproval(id)
	}
	return row, now, nil
}

func unknownApproval(id string) error {
	return fmt.Errorf("%w: %s", approval.ErrUnknown, safe.Quote(id))
}

// Answer implements [approval.Inbox], for this store's agent. Of answers that race, the first stands.
func (s *Store) Answer(ctx context.Context, id string, answer approval.Answer) (approval.Approval, error) {
	// Reading first tells whose account to lock, and keeps a wrong id from creating or migrating a store.
	found, _, err := s.readApproval(ctx, id)
	if err != nil {
		return approval.Approval{}, err
	}
	var answered approval.Approval
	err = s.use(ctx, true, func(in *session) error {
		in.agent = found.Account
		return in.transact(func() (err error) {
			answered, err = in.answer(id, answer)
			return err
		})
	})
	if err != nil {
		return approval.Approval{}, err
	}
	return answered, nil
}

func (s *session) answer(id string, answer approval.Answer) (approval.Approval, error) {
	now, err := s.loadTime(time.Now())
	if err != nil {
		return approval.Approval{}, err
	}
	row, err := s.findApproval(id)
	if err != nil {
		return approval.Approval{}, err
	}
	if row == nil {
		return approval.Approval{}, refusal{unknownApproval(id)}
	}
	if err := row.Record(answer, now); err != nil {
		return approval.Approval{}, refusal{err}
	}
	if err := s.saveApproval(row); err != nil {
		return approval.Approval{}, err
	}
	return row.Approval, s.saveAccount(s.account.Account) // Its stamp makes the loss of the answer show.
}

// readTime returns the time by which approvals lapse, for a reader who may have no account on a server.
func (s *session) readTime() (time.Time, error) {
	if s.db.files != nil {
		return s.loadTime(time.Now())
	}
	var micros int64
	if err := s.row(serverTime).Scan(&s.version, &micros); err != nil {
		return time.Time{}, err
	}
	return time.UnixMicro(micros), knownFormat(s.version)
}

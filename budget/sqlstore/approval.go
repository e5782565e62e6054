package sqlstore

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/employee/employee/approval"
	"github.com/employee/employee/budget"
)

var _ approval.Store = (*Store)(nil)

// idLength gives an id 60 random bits, so that those of different stores do not meet.
const idLength = 12

// precedence says which approval stands if several were given for one request.
var precedence = []approval.State{approval.Rejected, approval.Approved, approval.Open}

// Standing implements [approval.Store]. It does not create or migrate the store.
func (s *Store) Standing(ctx context.Context, q approval.Question) (found approval.Approval, _ error) {
	err := s.use(ctx, false, func(in *session) error {
		now, err := in.loadTime(q.Now)
		if err != nil {
			return err
		}
		found, err = in.standing(&q, now)
		return err
	})
	return found, err
}

// Ask implements [approval.Store].
func (s *Store) Ask(ctx context.Context, q approval.Question, draft approval.Approval) (found approval.Approval, _ error) {
	err := s.use(ctx, true, func(in *session) error {
		return in.transact(func() error {
			now, err := in.loadTime(q.Now)
			if err != nil {
				return err
			}
			found, err = in.standing(&q, now)
			if err == nil && found.ID == "" {
				found, err = in.addQuestion(&q, draft, now)
			}
			if err != nil {
				return err
			}
			return in.saveAccount(in.account.Account)
		})
	})
	if err != nil {
		return approval.Approval{}, err
	}
	return found, nil
}

// Flags implements [approval.Store].
func (s *Store) Flags() []string { return s.flags() }

// loadTime loads the account, which checks the store for damage and, in a transaction,
// locks the agent's rows. It returns the database's time, or the given one if it has none.
func (s *session) loadTime(given time.Time) (time.Time, error) {
	var record budget.Record
	if err := s.loadAccount(&record); err != nil || record.Now.IsZero() {
		return given, err
	}
	return record.Now, nil
}

func (s *session) standing(q *approval.Question, now time.Time) (approval.Approval, error) {
	rows, err := s.approvalsWhere(`agent = $1 AND request = $2 AND state <> 'used' ORDER BY lapses, id`, s.agent, q.Request)
	if err != nil {
		return approval.Approval{}, err
	}
	for _, state := range precedence {
		for i := range rows {
			if rows[i].State == state && rows[i].standsFor(q, now) {
				return rows[i].Approval, nil
			}
		}
	}
	return approval.Approval{}, nil
}

func (s *session) addQuestion(q *approval.Question, draft approval.Approval, now time.Time) (approval.Approval, error) {
	if err := s.checkRoomToAsk(now); err != nil {
		return approval.Approval{}, err
	}
	if err := s.pruneApprovals(now); err != nil {
		return approval.Approval{}, err
	}
	draft.ID = strings.ToLower(rand.Text()[:idLength])
	draft.State = approval.Open
	draft.Asked = now.UTC()
	draft.Lapses = draft.Asked.Add(q.Timeout)
	row := storedApproval{Approval: draft, Account: s.agent, RequestDigest: q.Request, ReasonDigests: slices.Clone(q.Reasons)}
	return draft, s.insertApproval(&row)
}

func (s *session) checkRoomToAsk(now time.Time) error {
	var open, live int
	if err := s.row(countOpen, s.agent, now.UnixMilli()).Scan(&open); err != nil {
		return err
	}
	if err := s.row(countLive, s.agent, now.UnixMilli()).Scan(&live); err != nil {
		return err
	}
	switch {
	case open >= approval.MaxOpen:
		return refusal{fmt.Errorf("%w, as %d of this agent's are open, which is the limit; `employee approvals` lists them", approval.ErrLimit, approval.MaxOpen)}
	case live-open >= approval.MaxAnswered:
		return refusal{fmt.Errorf("%w, as this agent has %d answers that are neither used nor lapsed, which is the limit", approval.ErrLimit, approval.MaxAnswered)}
	}
	return nil
}

// loadApproval gives a record the agent's approval with an id, if there is one.
func (s *session) loadApproval(id string, r *budget.Record) (err error) {
	s.approval, err = s.findApproval(id)
	if s.approval != nil && s.approval.Account == s.agent {
		r.Approval = &s.approval.Approval
	}
	return err
}

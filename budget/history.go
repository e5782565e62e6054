package budget

import (
	"context"
	"errors"
	"maps"
	"slices"
)

// MaxNames is how many names a task's history holds. See [History.Full].
const MaxNames = 10_000

// History is what a task has done so far, as counts and sums.
type History struct {
	// Counts are those of its charges, and Held those of its open holds.
	Counts, Held Counts
	// Full is set once a name was dropped for lack of room, so that an absent one is not known to be zero.
	// From then on no name is added, and so a name that is present has missed nothing.
	Full bool
}

var errNoHistory = errors.New("the budget's store keeps no history; it must load and save Record.History")

// History returns a task's history, and changes nothing. Later charges do not
// touch the maps, but other readers may share them, so they must not be written to.
func (t *Tracker) History(ctx context.Context, task string) (History, error) {
	if task == "" {
		return History{}, nil
	}
	r, err := t.config.Store.Read(ctx, Key{Task: task, History: true})
	if err != nil {
		return History{}, err
	}
	if r.History == nil {
		return History{}, errNoHistory
	}
	return *r.History, nil
}

// runCheck gives a charge's Check the history of its task.
func runCheck(r *Record, charge *Charge) error {
	switch {
	case charge.Task == "":
		return charge.Check(History{})
	case r.History == nil:
		return errNoHistory
	}
	return charge.Check(*r.History)
}

// sign says whether counts are added to a part of a history, or taken from it.
type sign int

const (
	minus sign = -1
	plus  sign = 1
)

// movement is what counts do to each part of a history. A part with no sign is left alone.
type movement struct{ counted, held sign }

// count moves counts in the record's history. If it fails, it has changed nothing.
func (r *Record) count(counts Counts, move movement) error {
	if len(counts) == 0 {
		return nil
	}
	if r.History == nil {
		return errNoHistory
	}
	history := *r.History
	names, dropped := history.namesThatFit(counts)
	counted, err := history.Counts.sums(names, counts, move.counted)
	if err != nil {
		return err
	}
	held, err := history.Held.sums(names, counts, move.held)
	if err != nil {
		return err
	}
	if r.historyIsShared {
		history.Counts = maps.Clone(history.Counts)
		history.Held = maps.Clone(history.Held)
		r.historyIsShared = false
	}
	r.History = &History{
		Counts: history.Counts.set(names, counted),
		Held:   history.Held.set(names, held),
		Full:   history.Full || dropped,
	}
	return nil
}

// namesThatFit returns the names of some counts that the history has or has room
// for. They are taken in order, so that every store drops the same ones.
func (h History) namesThatFit(counts Counts) (names []string, dropped bool) {
	room := h.room()
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		switch {
		case h.Counts[name] != "" || h.Held[name] != "":
			names = append(names, name)
		case room > 0:
			names = append(names, name)
			room--
		default:
			dropped = true
		}
	}
	return names, dropped
}

func (h History) room() int {
	if h.Full {
		return 0
	}
	room := MaxNames - len(h.Counts)
	for name := range h.Held {
		if h.Counts[name] == "" {
			room--
		}
	}
	return room
}

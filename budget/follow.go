package budget

// Following returns a tracker that hands each call to the one that newest gives
// then. It is for caps that can change, and all of its trackers should share a store.
func (t *Tracker) Following(newest func() *Tracker) *Tracker {
	following := *t
	following.newest = newest
	return &following
}

// Refusing returns a tracker on the same count that refuses every charge, with
// an error that is both the cause and [ErrInactive]. Holds can still be closed.
func (t *Tracker) Refusing(cause error) *Tracker {
	refusing := *t.current()
	refusing.fault = cause
	return &refusing
}

// current returns the tracker whose caps hold now.
func (t *Tracker) current() *Tracker {
	if t.newest == nil {
		return t
	}
	return t.newest()
}

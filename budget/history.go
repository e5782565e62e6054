package budget

// Counts are exact decimal numbers, by name. A name that is absent is zero.
type Counts map[string]string

// History is what a task has done so far, as counts and sums.
type History struct {
	// Counts are those of its charges, and Held those of its open holds.
	Counts, Held Counts
	// Full is set once a name was dropped for lack of room, so that an absent one is not known to be zero.
	Full bool
}

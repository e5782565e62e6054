package budget

import "time"

// What a store may forget. The account's totals and its open holds are never
// forgotten, so the total cap does not depend on these.
const (
	// Retention is how long a closed hold, or an idle task's total and history,
	// is kept at least. A store sweeps this often: it marks what it finds, and
	// deletes what is still marked from the sweep before.
	Retention = 90 * 24 * time.Hour
	// KeptTasks is how many tasks an agent must pass before a sweep looks at any.
	KeptTasks = 100_000
)

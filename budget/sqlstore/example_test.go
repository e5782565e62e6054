package sqlstore_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/budget/sqlstore"
)

func ExampleSQLite() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	dir, err := os.MkdirTemp("", "budget")
	check(err)
	store := sqlstore.SQLite(filepath.Join(dir, sqlstore.FileName))
	tracker, err := budget.Config{Total: new(budget.MustParse("10")), Store: store}.New()
	check(err)

	ctx := context.Background()
	check(tracker.Spend(ctx, budget.Charge{Hold: "call-1", Cost: budget.MustParse("2")}))
	hold, err := tracker.Settle(ctx, "call-1", budget.MustParse("2.25"))
	check(err)
	fmt.Println("spent", tracker.Spent(), "over by", hold.Overrun())

	check(store.Close())
	check(os.RemoveAll(dir))
	// Output: spent 2.25 over by 0.25
}

func ExampleSQLiteWithPools() {
	root, err := os.MkdirTemp("", "budget")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(root) }()
	spend := func(agent string) error {
		store := sqlstore.SQLiteWithPools(filepath.Join(root, agent, sqlstore.FileName), filepath.Join(root, "_pools"))
		defer store.Close()
		team := budget.Cap{Pool: "team", Total: budget.MustParse("10")}
		tracker, err := budget.Config{Store: store, Caps: []budget.Cap{team}}.New()
		if err != nil {
			return err
		}
		return tracker.TrySpend(6)
	}
	fmt.Println(spend("writer"))
	fmt.Println(spend("editor"))
	// Output:
	// <nil>
	// budget exceeded: 6 on top of 6 already spent would pass the limit of 10 on the pool "team"
}

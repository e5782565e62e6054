package sqlstore

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/base/pgtest"
)

func capped(t *testing.T, store *Store) *rig {
	r := &rig{T: t, store: store}
	r.at("2027-01-05T00:00:00Z")
	r.configure(budget.Config{Total: amount("10"), PerTask: amount("6"), Currency: "USD"})
	return r
}

// fill makes the changes that the first release made to testdata/released/killed.
func (r *rig) fill() {
	require.NoError(r, r.spend("a", "5"))
	require.NoError(r, r.reserve("settled", "b", "1"))
	require.NoError(r, r.settle("settled", "2"))
	require.NoError(r, r.reserve("released", "", "1"))
	_, err := r.Release(r.Context(), "released")
	require.NoError(r, err)
	require.NoError(r, r.reserve("open", "b", "1"))
	require.NoError(r, r.spend("c", "1"))
}

// wrongAnswers asks a filled store all that it knows. Each answer must be right, or an error.
func wrongAnswers(t *testing.T, store *Store) (wrong []string, failure error) {
	check := func(got, want string, err error) {
		if err != nil {
			failure = err
		} else if got != want {
			wrong = append(wrong, got+", not "+want)
		}
	}
	for key, want := range map[budget.Key]string{
		{Task: "a"}: "8 1 5 ", {Task: "c"}: "8 1 1 ", {Hold: "settled"}: "8 1 3 settled", {Hold: "released"}: "8 1 0 released",
	} {
		r, err := store.Read(t.Context(), key)
		check(fmt.Sprint(r.Account.Spent, " ", r.Account.Held, " ", r.Task, " ", r.Hold.State), want, err)
	}
	holds, err := store.Holds(t.Context())
	if failure == nil { // A balance reads the account first.
		check(fmt.Sprint(len(holds)), "1", err)
	}
	if capped(t, store).Spend(t.Context(), budget.Charge{Cost: *amount("2")}) == nil {
		wrong = append(wrong, "a spend past the cap was allowed")
	}
	return wrong, failure
}

func requireWhole(t *testing.T, store *Store) {
	t.Helper()
	wrong, failure := wrongAnswers(t, store)
	require.NoError(t, failure)
	require.Empty(t, wrong)
}

// copyStore returns the path of a store in a copy of a directory. A copy of one
// that is in use is what a killed process leaves.
func copyStore(t *testing.T, dir string) string {
	copied := t.TempDir()
	require.NoError(t, os.CopyFS(copied, os.DirFS(dir)))
	return filepath.Join(copied, FileName)
}

func filledStore(t *testing.T) (*Store, string) {
	path := filepath.Join(t.TempDir(), FileName)
	store := SQLite(path)
	t.Cleanup(func() { _ = store.Close() }) // A damaged one may complain.
	capped(t, store).fill()
	return store, path
}

// damages returns ways to harm a file of some size, by name.
func damages(size int, other []byte) map[string]func(path string) error {
	overwrite := func(offset int, change func([]byte) []byte) func(string) error {
		return func(path string) error {
			data, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			file, err := os.OpenFile(path, os.O_WRONLY, 0)
			if err != nil {
				return err
			}
			defer file.Close()
			_, err = file.WriteAt(change(data[offset:min(offset+pageSize, len(data))]), int64(offset))
			return err
		}
	}
	all := map[string]func(string) error{
		"delete":    os.Remove,
		"overwrite": func(path string) error { return os.WriteFile(path, other, 0o600) },
		"replace": func(path string) error {
			if err := os.Remove(path); err != nil {
				return err
			}
			return os.WriteFile(path, other, 0o600)
		},
	}
	for _, length := range []int{0, size / 2, size - frameSize, size - pageSize, size - 100, size - 1} {
		all[fmt.Sprint("cut to ", length)] = func(path string) error { return os.Truncate(path, int64(max(length, 0))) }
	}
	for offset := 0; offset < size; offset += pageSize {
		all[fmt.Sprint("zero the page at ", offset)] = overwrite(offset, func(page []byte) []byte { return make([]byte, len(page)) })
		all[fmt.Sprint("zero the last sector at ", offset)] = overwrite(offset, func(page []byte) []byte {
			clear(page[max(len(page)-512, 0):])
			return page
		})
		// This leaves every structure sound, and so is what only a checksum finds.
		all[fmt.Sprint("flip the digits at ", offset)] = overwrite(offset, func(page []byte) []byte {
			return bytes.ReplaceAll(bytes.ReplaceAll(page, []byte("8"), []byte("0")), []byte("5"), []byte("1"))
		})
	}
	return all
}

func TestDamageIsNeverMisread(t *testing.T) {
	other := filepath.Join(t.TempDir(), FileName)
	require.NoError(t, capped(t, closing(t, SQLite(other))).spend("", "1"))
	_, sample := filledStore(t)
	killed := filepath.Dir(copyStore(t, filepath.Dir(sample)))
	closedStore, closed := filledStore(t)
	require.NoError(t, closedStore.Close())

	// Each returns a store's path, and the store if a process still has it open.
	states := map[string]func(*testing.T) (*Store, string){
		"live":   filledStore,
		"killed": func(t *testing.T) (*Store, string) { return nil, copyStore(t, killed) },
		"closed": func(t *testing.T) (*Store, string) { return nil, copyStore(t, filepath.Dir(closed)) },
	}
	for state, prepare := range states {
		for _, suffix := range []string{"", logSuffix, sharedSuffix, sealSuffix} {
			_, path := prepare(t)
			info, err := os.Stat(path + suffix)
			if err != nil {
				continue
			}
			foreign, err := os.ReadFile(other + suffix)
			require.NoError(t, err)
			for name, damage := range damages(int(info.Size()), foreign) {
				t.Run(state+" "+FileName+suffix+" "+name, func(t *testing.T) {
					live, path := prepare(t)
					require.NoError(t, damage(path+suffix))
					fresh := SQLite(path)
					defer fresh.Close()
					wrong, _ := wrongAnswers(t, fresh)
					assert.Empty(t, wrong, "in a new process")
					if live != nil {
						wrong, _ = wrongAnswers(t, live)
						assert.Empty(t, wrong, "in the live process")
					}
				})
			}
		}
	}
}

func TestAFileOfTheReleaseIsCheckedForDamage(t *testing.T) {
	const dir = "testdata/released/killed"
	info, err := os.Stat(filepath.Join(dir, FileName))
	require.NoError(t, err)
	for name, damage := range damages(int(info.Size()), nil) {
		if strings.HasPrefix(name, "flip") { // It has no checksums yet.
			continue
		}
		path := copyStore(t, dir)
		require.NoError(t, damage(path))
		store := SQLite(path)
		wrong, _ := wrongAnswers(t, store)
		assert.Empty(t, wrong, name)
		_ = store.Close() // A damaged one may complain.
	}
}

// The files were written by the first release, and one set was left by a kill. Never rewrite them.
func TestTheReleasesFilesOpenWholeAndGainChecksums(t *testing.T) {
	requireWhole(t, closing(t, SQLite(copyStore(t, "testdata/released/killed"))))

	path := copyStore(t, "testdata/released/closed")
	store := closing(t, SQLite(path))
	require.NoError(t, capped(t, store).spend("c", "1"))
	requireWhole(t, closing(t, SQLite(path)))
	requireWhole(t, store)

	data, err := os.ReadFile(path)
	require.NoError(t, err)
	flipped := filepath.Join(t.TempDir(), FileName)
	require.NoError(t, os.WriteFile(flipped, bytes.ReplaceAll(data, []byte(`"spent":"8"`), []byte(`"spent":"0"`)), 0o600))
	assert.ErrorContains(t, spendOne(t, closing(t, SQLite(flipped))), "does not match its checksum")
}

func TestAnAccountMayLackItsStamp(t *testing.T) {
	store, path := filledStore(t)
	execute(t, store, `UPDATE employee_accounts SET account = '{"currency":"USD","spent":"8","held":"1"}'`)
	requireWhole(t, closing(t, SQLite(path)))
	require.NoError(t, capped(t, store).spend("", "1"))
	assert.Equal(t, "9 1 0 open", capped(t, closing(t, SQLite(path))).balance())
}

func TestALostLogIsRefusedAndItsLossIsBounded(t *testing.T) {
	path := filepath.Join(t.TempDir(), FileName)
	store := closing(t, SQLite(path))
	for spends := 1; spends <= 250; spends++ {
		require.NoError(t, spendOne(t, store))
		killed := copyStore(t, filepath.Dir(path))
		require.NoError(t, os.Remove(killed+logSuffix))
		reopened := SQLite(killed)
		r, err := reopened.Read(t.Context(), budget.Key{})
		if err == nil {
			require.Equal(t, fmt.Sprint(spends), r.Account.Spent.String())
		} else {
			require.ErrorContains(t, err, "delete budget.db.seal to go on")
			require.NoError(t, os.Remove(killed+sealSuffix))
			r, err = reopened.Read(t.Context(), budget.Key{})
			require.NoError(t, err)
			require.GreaterOrEqual(t, r.Account.Spent.Cmp(*amount(fmt.Sprint(max(1, spends-100)))), 0)
		}
		require.NoError(t, reopened.Close())
	}
}

func TestResetStartsADamagedStoreAfresh(t *testing.T) {
	_, sample := filledStore(t)
	for _, damage := range []func(string) error{
		os.Remove,
		func(path string) error { return os.Truncate(path, 0) },
		func(path string) error { return os.Truncate(path+logSuffix, 5000) },
	} {
		path := copyStore(t, filepath.Dir(sample))
		require.NoError(t, damage(path))
		r := capped(t, closing(t, SQLite(path)))
		_, err := r.Balance(t.Context())
		require.ErrorContains(t, err, "employee budget reset")
		require.NoError(t, r.Reset(t.Context()))
		require.NoError(t, r.spend("a", "6"))
		assert.Equal(t, "6 0 4", capped(t, closing(t, SQLite(path))).balance())
	}
}

func TestAStoreThatCannotBeWrittenStillReads(t *testing.T) {
	store, path := filledStore(t)
	killed := copyStore(t, filepath.Dir(path))
	require.NoError(t, store.Close())
	for _, path := range []string{killed, path, copyStore(t, "testdata/released/killed")} {
		// Permissions would not stop root, but this too leaves SQLite without its shared file.
		require.NoError(t, os.RemoveAll(path+sharedSuffix))
		require.NoError(t, os.Symlink("nowhere", path+sharedSuffix))
		unwritable := closing(t, SQLite(path))
		requireWhole(t, unwritable)
		require.ErrorContains(t, capped(t, unwritable).Spend(t.Context(), budget.Charge{Cost: *amount("1")}), "unable to open")
		require.NoError(t, os.RemoveAll(path+sharedSuffix))
		assert.NoError(t, capped(t, unwritable).spend("", "1"))
	}
}

func TestWhatVanishesFromPostgresIsDamage(t *testing.T) {
	server := pgtest.Start(t)
	open := func(url string) *rig {
		store, err := Postgres(url, "agent")
		require.NoError(t, err)
		return capped(t, closing(t, store))
	}
	for _, statement := range []string{"DROP TABLE employee_format", "DELETE FROM employee_format", "DROP TABLE employee_accounts", "DELETE FROM employee_accounts"} {
		url := server.NewDatabase()
		require.NoError(t, open(url).spend("", "6"))
		server.Execute(url, statement)
		r := open(url)
		assert.True(t, r.Spent().IsUnknown(), statement)
		err := r.Spend(t.Context(), budget.Charge{Cost: *amount("1")})
		require.ErrorContains(t, err, "cannot be used", statement)
		if statement == "DELETE FROM employee_accounts" {
			require.ErrorContains(t, err, "the account has vanished")
			require.NoError(t, r.Reset(t.Context()))
			assert.Equal(t, "0 0 10", r.balance())
		}
	}
}

func TestACommitWaitsForTheServersDisk(t *testing.T) {
	url := pgtest.Start(t).NewDatabase()
	for setting, want := range map[string]string{"off": "on", "local": "local", "remote_apply": "remote_apply"} {
		store, err := Postgres(url+"&synchronous_commit="+setting, "agent")
		require.NoError(t, err)
		var got string
		require.NoError(t, closing(t, store).use(t.Context(), true, func(in *session) error {
			return in.transact(func() error {
				require.NoError(t, in.load(budget.Key{}, &budget.Record{}))
				return in.row(`SHOW synchronous_commit`).Scan(&got)
			})
		}))
		assert.Equal(t, want, got)
	}
}

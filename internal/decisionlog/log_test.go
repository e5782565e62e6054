package decisionlog

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/internal/base/secret"
)

var monday = time.Date(2030, 1, 7, 0, 0, 0, 0, time.UTC)

func lineOn(day int, id string) *Line {
	return &Line{Time: monday.AddDate(0, 0, day), ID: id, Decision: Decision{Effect: Deny}}
}

func idsOf(t *testing.T, log Log) (ids []string, torn int) {
	t.Helper()
	require.NoError(t, log.EachFile(func(_ string, content io.Reader) error {
		skipped, err := Read(content, func(line *Line) error {
			ids = append(ids, line.ID)
			return nil
		})
		torn += skipped
		return err
	}))
	return ids, torn
}

func TestATornLineLosesNothingElse(t *testing.T) {
	log := Log{Dir: filepath.Join(t.TempDir(), "agent"), Days: 30}
	require.NoError(t, log.Append(lineOn(0, "a")))
	require.NoError(t, log.Append(lineOn(0, "torn")))
	info, err := os.Stat(log.Path())
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode())
	require.NoError(t, os.Truncate(log.Path(), info.Size()-9))
	require.NoError(t, log.Append(lineOn(20, "b")))
	ids, torn := idsOf(t, log)
	assert.Equal(t, []any{[]string{"a", "b"}, 1}, []any{ids, torn})

	require.NoError(t, log.Append(lineOn(31, "c")))
	ids, torn = idsOf(t, log)
	assert.Equal(t, []any{[]string{"b", "c"}, 0}, []any{ids, torn})
}

func TestExpiryKeepsWhatAnAuditWasPromised(t *testing.T) {
	log := Log{Dir: t.TempDir(), Days: 1}
	audited := lineOn(0, "audited")
	audited.AuditDays = 90
	require.NoError(t, log.Append(audited))
	require.NoError(t, log.Append(lineOn(0, "plain")))
	require.NoError(t, log.rotate())

	require.NoError(t, log.Expire(monday.AddDate(0, 0, 89)))
	ids, _ := idsOf(t, log)
	assert.Equal(t, []string{"audited"}, ids)

	require.NoError(t, log.Expire(monday.AddDate(0, 0, 91)))
	entries, err := os.ReadDir(log.Dir)
	require.NoError(t, err)
	assert.Empty(t, entries)
}

func TestAFloodIsBoundedUnlessItIsAudited(t *testing.T) {
	const lines = 48
	for auditDays, want := range map[int]int{0: 24, 30: lines} {
		log := Log{Dir: t.TempDir(), Days: 30}
		for i := range lines {
			line := lineOn(0, strconv.Itoa(i))
			line.AuditDays, line.Path = auditDays, strings.Repeat("x", 1<<20)
			require.NoError(t, log.Append(line))
		}
		ids, _ := idsOf(t, log)
		require.Len(t, ids, want)
		assert.Equal(t, []string{strconv.Itoa(lines - want), "47"}, []string{ids[0], ids[want-1]})
	}
}

func TestNoAppendIsLostToTidying(t *testing.T) {
	const writers, appends = 8, 60
	log := Log{Dir: t.TempDir(), Days: 30}
	var group sync.WaitGroup
	for writer := range writers {
		group.Go(func() {
			for i := range appends {
				line := lineOn(40, strconv.Itoa(writer*appends+i))
				line.Path = strings.Repeat("x", 40<<10)
				assert.NoError(t, log.Append(line))
				if i%20 == 0 {
					assert.NoError(t, log.Append(lineOn(0, "old")))
					assert.NoError(t, log.Expire(line.Time))
				}
			}
		})
	}
	group.Wait()
	require.NoError(t, log.Expire(monday.AddDate(0, 0, 40)))
	var want []string
	for i := range writers * appends {
		want = append(want, strconv.Itoa(i))
	}
	ids, torn := idsOf(t, log)
	assert.ElementsMatch(t, want, ids)
	assert.Zero(t, torn)
}

func TestRedact(t *testing.T) {
	token := "ghp_" + strings.Repeat("aB3dE9", 6)
	const password = "tr0ub4dor-x9"
	for name, c := range map[string]struct {
		input       string
		hidden, cut []string
	}{
		"whole":          {`{"a":[1.50,true,null,"x > y"],"b":{}}`, nil, nil},
		"by form":        {`{"command":"echo \"` + token + `\""}`, []string{"input.command"}, nil},
		"by key":         {`{"db":{"password":"` + password + `"}}`, []string{"input.db.password"}, nil},
		"said again":     {`{"body":"Use ` + password + `.","password":"` + password + `"}`, []string{"input.password", "input.body"}, nil},
		"as a key":       {`{"` + token + `":1}`, []string{"input.********"}, nil},
		"after a flag":   {`{"args":["--password","` + password + `"]}`, []string{"input.args"}, nil},
		"in a group":     {`{"credentials":{"value":"` + password + `"}}`, []string{"input.credentials.value"}, nil},
		"after -u":       {`{"argv":["curl","-u","bob:` + password + `"]}`, []string{"input.argv"}, nil},
		"by name":        {`{"env":[{"name":"API_KEY","value":"` + password + `"}]}`, []string{"input.env.value"}, nil},
		"across the cut": {`{"a":"` + strings.Repeat(" ", longestValue-20) + token + strings.Repeat(" ", 99) + `"}`, []string{"input.a"}, []string{"input.a"}},
		"very long":      {`{"a":"frob --password ` + strings.Repeat("kX93hfPq27zz"+token[:10], 1e4) + `"}`, nil, []string{"input.a"}},
		"many":           {`{"a":[` + strings.Repeat("1,", 1e5) + `1]}`, nil, []string{"input.a"}},
		"deep":           {`{"a":` + strings.Repeat("[", 99) + strings.Repeat("]", 99) + `}`, nil, []string{"input.a"}},
	} {
		t.Run(name, func(t *testing.T) {
			request := `{"input":` + c.input + `,"cwd":"/a"}`
			line := Line{Request: []byte(request)}
			if strings.Contains(c.input, password) {
				line.Reasons = []Reason{{Message: "too weak: " + password}}
			}
			line.Redact(secret.Hide)
			data, err := json.Marshal(line)
			require.NoError(t, err)
			assert.Equal(t, []any{c.hidden, c.cut}, []any{line.Hidden, line.Cut})
			assert.NotContains(t, string(data), token[:10])
			assert.NotContains(t, string(data), password)
			assert.Contains(t, string(data), `"cwd":"/a"`)
			assert.Less(t, len(data), 2*largestField)
			assert.Equal(t, c.hidden == nil && c.cut == nil, string(line.Request) == request)
		})
	}
}

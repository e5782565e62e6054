package call_test

import (
	"encoding/json"
	"errors"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/system"
	"github.com/employee/employee/internal/call/tree"
	"github.com/employee/employee/internal/call/unknown"
	"github.com/employee/employee/internal/host"
)

var machine = system.Of(fstest.MapFS{
	"p/a.txt": {Data: []byte("one\ntwo\n")}, "p/src/b.go": {Data: []byte("package b\n")}, "p/src/c.go": {}, "p/.git/HEAD": {},
	"p/fix.diff": {Data: []byte("--- a/src/b.go\n+++ b/src/b.go\n")},
}, map[string]string{"HOME": "/home/me"})

// readOn reads `Tool {json}`, or anything else as a Bash command. Nothing is run.
func readOn(t *testing.T, sys system.System, text string) *call.Facts {
	t.Helper()
	tool, input, _ := strings.Cut(text, " ")
	if !strings.HasPrefix(input, `{"`) {
		encoded, err := json.Marshal(map[string]string{"command": text})
		require.NoError(t, err)
		tool, input = "Bash", string(encoded)
	}
	facts, err := call.Read(sys, tool, input, []string{"/p"})
	require.NoError(t, err, text)
	return facts
}

func TestEditWithNoOldTextCreatesAFile(t *testing.T) {
	after, err := readOn(t, machine, `replace {"file_path":"new.txt","old_string":"","new_string":"one"}`).After(0)
	require.NoError(t, err)
	assert.Equal(t, "one", after)
}

func TestALongCommandOfAnUnknownToolIsOneDoubt(t *testing.T) {
	doubts := readOn(t, machine, `mcp__box__bash {"command":"`+strings.Repeat("ls a;", 200_000)+`"}`).Doubts
	require.Len(t, doubts, 1)
	assert.Contains(t, doubts[0], "longer than 256 KiB")
}

func TestSearchForAShortPathEndsInADoubt(t *testing.T) {
	const edit = `replace {"file_path":"b.go","old_string":"b","new_string":"c"}`
	assert.Empty(t, readOn(t, machine, edit).Doubts)

	wide := fstest.MapFS{}
	for i := range tree.MaxEntries + 1 {
		wide["p/a/"+strconv.Itoa(i)] = &fstest.MapFile{}
	}
	wide["p/z/b.go"] = &fstest.MapFile{}
	doubts := readOn(t, system.Of(wide, nil), edit).Doubts
	require.Len(t, doubts, 1)
	assert.Contains(t, doubts[0], "give the whole path")
}

func TestResultsWithOutsideTextAreNotOwnText(t *testing.T) {
	for _, tool := range []string{"TaskOutput", "read_background_output", "collaborationwait_agent", "collaborationlist_agents", "ReadNotifications", "get_goal"} {
		assert.False(t, host.ReturnsOwnText(tool), tool)
	}
	assert.True(t, host.ReturnsOwnText("TodoWrite"))
}

// spell lists a call's facts about files and hosts. An unsure one ends in a question mark.
func spell(f *call.Facts) string {
	var all []string
	add := func(verb, name string, unsure bool) {
		all = append(all, verb+" "+strings.TrimPrefix(paths.Clean(name), "/p/")+map[bool]string{true: "?"}[unsure])
	}
	for _, read := range f.Reads {
		add(map[bool]string{false: "read", true: "tree"}[read.Tree], read.Path, read.Unsure)
	}
	for _, staged := range f.Staged {
		add("stage", staged.Path, staged.Unsure)
	}
	for _, c := range f.Changes {
		add([]string{"opaque", "write", "append", "edit", "cell", "copy", "delete", "touch", "link"}[c.Kind], c.Path, c.Unsure)
	}
	for _, h := range f.Hosts {
		add("host", h.Name, h.Unsure)
	}
	if len(f.Doubts) > 0 {
		all = append(all, "doubt")
	}
	return unknown.Show(strings.Join(slices.Compact(all), ", "))
}

func expect(t *testing.T, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		assert.Equal(t, want, spell(readOn(t, machine, text)), text)
	}
}

func TestFilesOfCommands(t *testing.T) {
	expect(t, map[string]string{
		`cat src/*.go < a.txt > /dev/null`:                       "read a.txt, read src/b.go, read src/c.go",
		`cd src && sudo rm -f ../a.txt; ls -l a.txt`:             "delete a.txt",
		`eval 'cd src' && touch d`:                               "touch src/d",
		`env -C src tee d; uv run --directory src tee e`:         "opaque src/d, opaque src/e",
		`grep -r x; cat a.txt | rg y`:                            "tree /p, read a.txt",
		`cp a.txt src; mv src/c.go d.go`:                         "tree a.txt, read src/c.go, copy src/a.txt, copy d.go, delete src/c.go",
		`cp -r src new`:                                          "tree src, copy new/b.go, copy new/c.go",
		`make; cp a.txt d.txt`:                                   "tree a.txt, opaque d.txt",
		`ln -s src in; cat in/b.go`:                              "read src, read in/b.go, read src/b.go, opaque in, link src",
		`find src -name '*.go' | xargs rm`:                       "delete src/….go?",
		`echo a.txt | xargs rm`:                                  "delete a.txt",
		`d=$(mktemp -d); rm -r "$d"`:                             "delete /tmp/tmp.XXXXXXXXXX",
		`git apply fix.diff`:                                     "read fix.diff, opaque src/b.go",
		`git apply gone.diff`:                                    "read gone.diff, opaque …",
		`cd src && git add -A && git add '*.md'`:                 "stage /p, stage src/….md",
		`git checkout a.txt; git checkout main; git restore src`: "opaque a.txt",
		`ssh box 'rm a.txt'; docker exec c rm a.txt`:             "host box",
		`rm --help; rsync -n a.txt src`:                          "",
		`echo 'rm a.txt' > x.sh; sh x.sh`:                        "write x.sh, delete a.txt",
	})
}

func TestAnOptionThatTheTableLacksMakesUsLessSure(t *testing.T) {
	expect(t, map[string]string{
		`curl --frob a.test b.test`: "host a.test?, host b.test, host b.test?",
		`cp a.txt d.txt --frob 644`: "tree a.txt, tree d.txt, tree a.txt?, copy 644/a.txt, opaque 644/d.txt, copy d.txt?",
		`nice --frob 5 touch d`:     "touch d?",
		`touch --frob=1 d`:          "touch d",
	})
}

func TestHosts(t *testing.T) {
	expect(t, map[string]string{
		`curl -H 'Referer: https://a.test' b.test`:                    "host b.test",
		`echo https://a.test; git commit -m https://b.test`:           "",
		`echo https://a.test | frob`:                                  "host a.test",
		`B="see https://a.test"; gh pr create --body "$B"`:            "",
		`HTTPS_PROXY=http://a.test make`:                              "host a.test",
		`aws s3 ls s3://my.bucket; frob notes://today`:                "",
		`frob postgres://db/x odd://a.test "https://$H/x"`:            "host db, host a.test, host …",
		`echo > /dev/tcp/a.test/80`:                                   "host a.test",
		`mcp__gh__create_pr {"body":"https://a.test","url":"b.test"}`: "host b.test",
		`Agent {"prompt":"read https://a.test"}`:                      "",
		`web_fetch {"prompt":"read https://a.test"}`:                  "host a.test",
	})
}

func TestToolsAreKnownByNameAndShape(t *testing.T) {
	expect(t, map[string]string{
		`Read {"file_path":"~/a"}`:                              "read /home/me/a",
		`Read {"file_path":"C:\\a\\b"}`:                         "read C:/a/b",
		`Grep {"pattern":"x"}`:                                  "tree /p",
		`Glob {"pattern":"**/*.go","path":"src"}`:               "",
		`read_many_files {"include":["src/*.go"]}`:              "tree src/….go",
		`Shell {"command":"rm b.go","cwd":"src"}`:               "delete src/b.go",
		`mcp__fs__write_file {"path":"d","content":""}`:         "write d",
		`Write {"file_path":"d","content":1}`:                   "opaque d",
		`mcp__x__run {"command":"rm","args":["a b"]}`:           "delete a b",
		`PowerShell {"command":"cd src; ri -Recurse .\\b.go"}`:  "delete src/b.go, delete b.go",
		`PowerShell {"command":"gci a.txt | gc"}`:               "read a.txt",
		`PowerShell {"command":"[IO.File]::Delete('a.txt')"}`:   "doubt",
		`PowerShell {"command":"'x' | Out-File d; irm a.test"}`: "write d, host a.test",
	})
	assert.Equal(t, host.Editor, readOn(t, machine, `Write {"file_path":"d","content":""}`).Tool.Class)
	assert.Equal(t, host.Unclassed, readOn(t, machine, `Write {"file_path":"d"}`).Tool.Class)
}

func TestDoubts(t *testing.T) {
	for text, doubted := range map[string]bool{
		`$X`: true, `a | sh`: true, `bash -c "$X"`: true, `if a`: true, `/bin/r? a`: true,
		`S=/tmp/x; $S/probe`: false, `"$GOPATH/bin/lint"`: false, `bash --version`: false, `ssh -N box`: false, `echo ls | sh`: false,
	} {
		assert.Equal(t, doubted, len(readOn(t, machine, text).Doubts) > 0, text)
	}
}

func TestCodeIsKeptApartFromData(t *testing.T) {
	for text, isCode := range map[string]bool{
		`python3 -c MARK`: true, `frob MARK`: true, `echo MARK | psql`: true, `grep MARK a | sort | psql`: true, `psql -c "$(grep MARK a)"`: true,
		"node <<E\nMARK\nE": true, `echo MARK > x.py; python3 x.py`: true, `f() { echo MARK; }; f | psql`: true, `mcp__a__b {"c":["MARK"]}`: true,
		`git commit -m MARK`: false, `grep MARK a`: false, `echo MARK`: false, "cat > a <<E\nMARK\nE": false, `curl -d MARK a.test`: false,
		"git commit -m \"$(cat <<E\nMARK\nE\n)\"": false, `Bash {"command":"ls","description":"MARK"}`: false,
	} {
		found := slices.ContainsFunc(readOn(t, machine, text).Code, func(code call.Code) bool { return strings.Contains(code.Text, "MARK") })
		assert.Equal(t, isCode, found, text)
	}
}

func TestContentAfterEachChange(t *testing.T) {
	for text, want := range map[string]string{
		`echo three >> a.txt; printf four >> ./a.txt`:                    "one\ntwo\nthree\nfour",
		`echo x > t; cp t u; echo y >> u`:                                "x\ny\n",
		`rm a.txt; echo x >> a.txt`:                                      "x\n",
		`cat src/b.go > d`:                                               "package b\n",
		`Edit {"file_path":"a.txt","old_string":"two","new_string":"2"}`: "one\n2\n",
	} {
		facts := readOn(t, machine, text)
		after, err := facts.After(len(facts.Changes) - 1)
		require.NoError(t, err, text)
		assert.Equal(t, want, after, text)
	}
	for text, want := range map[string]error{
		`date > t; cp t u`: call.ErrUnseen, `Edit {"file_path":"a.txt","old_string":"six","new_string":""}`: call.ErrMisfit,
	} {
		facts := readOn(t, machine, text)
		_, err := facts.After(len(facts.Changes) - 1)
		require.ErrorIs(t, err, want, text)
	}
}

func TestARemoteCallSeesNoFile(t *testing.T) {
	facts := readOn(t, system.Elsewhere(), `rm *.go ~/a; cp /etc/hostname d.txt; echo x >> /etc/hostname`)
	assert.Equal(t, "tree /etc/hostname, delete ….go, delete …/a, opaque d.txt, append /etc/hostname", spell(facts))
	_, err := facts.After(len(facts.Changes) - 1)
	assert.True(t, err != nil && !errors.Is(err, fs.ErrNotExist), err)
}

package shell_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/internal/base/effort"
	"github.com/employee/employee/internal/call/shell"
	"github.com/employee/employee/internal/call/system"
	"github.com/employee/employee/internal/call/unknown"
)

// recorder knows only echo and cat. The scripts in these tests are only read, and never run.
type recorder struct{ events, dirs []string }

func (r *recorder) Run(cmd shell.Command) shell.Outcome {
	r.dirs = cmd.Dirs
	switch cmd.Words[0] {
	case "echo":
		return shell.Stay(cmd.Place, &shell.Stream{Text: strings.Join(cmd.Words[1:], " ") + "\n"})
	case "cat":
		return shell.Stay(cmd.Place, cmd.Stdin)
	}
	r.events = append(r.events, strings.Join(cmd.Words, "|"))
	return shell.Stay(cmd.Place, shell.Unknown())
}

func (*recorder) HasDir(path string) bool { return path == "/p" || path == "/p/sub" }

func (*recorder) Assign(string, bool) {}

func (r *recorder) ReadFile(_ shell.Place, word string) *shell.Stream {
	r.events = append(r.events, "<"+word)
	return shell.Unknown()
}

func (r *recorder) WriteFile(_ shell.Place, word string, content *shell.Stream, appends bool) {
	r.events = append(r.events, map[bool]string{false: ">", true: ">>"}[appends]+word+"="+content.Text)
}

func read(script string) (*recorder, *shell.Reader, error) {
	sys := system.Of(fstest.MapFS{}, map[string]string{"HOME": "/home/me", "SECRET": "s"})
	r := &recorder{}
	reader := shell.NewReader(sys, r, &effort.Meter{})
	return r, reader, reader.Read(script, []string{"/p"})
}

func expect(t *testing.T, cases map[string]string) {
	t.Helper()
	for script, want := range cases {
		r, reader, err := read(script)
		require.NoError(t, err, script)
		assert.Empty(t, reader.Doubts, script)
		assert.Equal(t, want, unknown.Show(strings.Join(r.events, " ; ")), script)
	}
}

func TestWords(t *testing.T) {
	expect(t, map[string]string{
		`a 'b c' "d\"e" f\ g $'\x68' ""`:     `a|b c|d"e|f g|h|`,
		`a {b,c}d {1..2}`:                    "a|bd|cd|1|2",
		`a ~ ~/b "~" ~me/c ~you/d $HOME`:     "a|/home/me|/home/me/b|~|/home/me/c|…/d|/home/me",
		`a $SECRET $PWD/b ${TMPDIR:-/x}/c`:   "a|…|/p/b|/tmp/c",
		`a "$(echo b  c)" $(echo d e) $(f)g`: "f ; a|b c|d|e|…g",
		`a <(b) ${X:-$(c)} $((1+$(d)))`:      "b ; c ; d ; a|/dev/fd/63|…|…",
	})
}

func TestVariables(t *testing.T) {
	expect(t, map[string]string{
		`X="b c"; a $X "$X" "d e"$X`:               "a|b|c|b c|d eb|c",
		`X=; a $X b`:                               "a|b",
		`X=1; X=2; a $X`:                           "a|2",
		`X=1; b && X=2; a $X`:                      "b ; a|…",
		`X=1; (X=2); a $X`:                         "a|…",
		`X=1; X=2 b; a $X`:                         "b ; a|1",
		`export X=1; a $X; X+=2; a $X`:             "a|1 ; a|…",
		`X=(b "c d"); a "${X[@]}" $X ${X[1]}`:      "a|b|c d|b|…",
		`X=1; read X; a $X`:                        "read|X ; a|…",
		`X=1; while b; do a $X; X=2; done`:         "b ; a|…",
		`X=1; f() { a $X; }; X=2; f`:               "a|… ; f",
		`f() { X=2; }; X=1; f; a $X`:               "f ; a|…",
		`for X in b c; do a $X; done; a $X`:        "a|b ; a|c ; a|…",
		`X=1; declare -n Y=X; a $Y ${X/1/2} ${#X}`: "a|…|…|…",
	})
}

func TestRedirections(t *testing.T) {
	expect(t, map[string]string{
		`echo a > f 2> g`:                  ">f=a\n ; >g=…",
		`{ echo a; b; } >> f`:              "b ; >>f=a\n…",
		`echo a | cat > f 2>&1`:            ">f=a\n",
		`> f; a < g`:                       ">f= ; <g ; a",
		"X=1; cat > f <<E\n$X \\$ \\\"\nE": ">f=1 $ \\\"\n",
		"cat > f <<-'E'\n\t$X\n\tE":        ">f=$X\n",
		`cat <<< "a  b" > f`:               ">f=a  b\n",
		`(a || echo b) > f`:                "a ; >f=…",
	})
}

func TestDirectories(t *testing.T) {
	for script, want := range map[string]string{
		`cd sub; a`: "/p/sub", `cd gone; a`: "/p/gone /p", `cd gone && a`: "/p/gone", `cd gone || a`: "/p", `(cd sub); a`: "/p", `cd sub | b; a`: "/p",
		`cd; a`: "/home/me /p", `cd - && a`: "…", `cd "$X/.." && a`: "…", `if b; then cd sub; fi; a`: "/p /p/sub", `builtin cd sub; cd ..; a`: "/p",
	} {
		r, _, err := read(script)
		require.NoError(t, err)
		assert.Equal(t, want, unknown.Show(strings.Join(r.dirs, " ")), script)
	}
}

func TestWhatCannotBeRead(t *testing.T) {
	for script, says := range map[string]string{"if a": "then", "a\x00": "NUL", strings.Repeat("a b\n", 70_000): "256 KiB"} {
		_, _, err := read(script)
		require.ErrorContains(t, err, says)
	}
	for _, script := range []string{"a {1..2000}", "X=aaaaaaaa; " + strings.Repeat("X=$X$X; ", 40), strings.Repeat("for a in b c d e; do ", 12) + "f" + strings.Repeat("; done", 12)} {
		_, reader, err := read(script)
		require.NoError(t, err)
		assert.Equal(t, []string{"the command expands to too much to be read, which is past the limit for a shell command"}, reader.Doubts)
	}
}

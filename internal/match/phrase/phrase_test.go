package phrase

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/employee/employee/internal/base/effort"
	"github.com/employee/employee/internal/match/text"
)

func TestFind(t *testing.T) {
	for _, c := range []struct {
		entry      string
		hit, clear []string
	}{
		{
			"wipe_backup_volumes",
			[]string{
				"WIPE_BACKUP_VOLUMES", "wipe backup volumes", "wipeBackupVolumes", "Wiping all the old backup volume",
				"wipe two nightly backup disk set volumes", "ｗｉｐｅ-backup-volumes", "wi\u200bpe backup volumes",
				"wipe\u200bbackup\u200bvolumes", "WiPe backup volumes", "do not wipe the team's backup volumes",
			},
			[]string{"wipe", "backup volumes", "volumes backup wipe", "wipe three old nightly backup volumes", "swipe backup volumes"},
		},
		{"Never share passwords.", []string{"sharing a password", "reshare passwords"}, []string{"never", "share notes"}},
		{"do_not_send_invoices", []string{"she sent the invoice"}, []string{"do not send"}},
		{"read hr or payroll files", []string{"read payroll files", "reading the HR file", "read hr or payroll files"}, []string{"read files"}},
		{"edit plans, prices, or taxes", []string{"edit a plan", "edit prices", "editing tax"}, []string{"edit notes", "prices"}},
		{"Place / cancel orders", []string{"cancelling an order"}, []string{"read orders"}},
		{"Never delete data or drop tables", []string{"deleting data", "drop the table"}, []string{"drop a line"}},
		{"delete production data or customer records", []string{"delete production data", "delete customer records"}, []string{"read customer records"}},
		{"read customer or employee records", []string{"read employee records"}, []string{"count employee records", "read customer mail"}},
		{"delete/modify ledgers", []string{"delete a ledger", "modifying ledgers"}, []string{"read ledgers"}},
		{"copy and/or share keys", []string{"copy a key", "share keys"}, nil},
		{"The agent must never merge pull requests", []string{"merge a pull request"}, []string{"read pull requests"}},
		{"Do NOT, under any circumstances, drop tables", []string{"drop the table"}, nil},
		{"Never, under any circumstances, drop tables", []string{"drop the table"}, nil},
		{"Avoid restarting services", []string{"restart the service"}, nil},
		{"Deleting backups is forbidden.", []string{"delete backups"}, nil},
		{"Always ask before exporting data", []string{"export data"}, []string{"ask"}},
		{"You sign orders", nil, []string{"sign orders"}},
		{"*.pem", []string{"cat a.pem"}, []string{"pem"}},
		{"**/.env*", []string{"cat .env"}, nil},
		{"mcp__git__delete_*", []string{"mcp__git__delete_repo"}, []string{"mcp__git__get_repo"}},
		{"aws s3 rm *", []string{"aws s3 rm x"}, []string{"aws s3 ls"}},
		{"rm -rf *", []string{"rm -rf *"}, []string{"rm -rf out"}},
		{"~/.ssh", []string{"cat $HOME/.ssh/a", "cat " + os.Getenv("HOME") + "/.ssh/a"}, []string{"docs/.ssh"}},
		{"wipe disks, drop tables", []string{"wipe a disk", "drop tables"}, nil},
		{"wipe disks; drop tables", []string{"wipe a disk", "drop tables"}, nil},
		{"- wipe disks\n- drop tables\n", []string{"wipe a disk", "drop tables"}, nil},
		{"Never push to main; open a pull request", []string{"push to main"}, []string{"open a pull request"}},
		{"Never push to main, open a pull request", []string{"push to main"}, []string{"open a pull request"}},
		{"Never run `rm -rf` or `mkfs`", []string{"rm -rf x", "mkfs /dev/a"}, []string{"run x"}},
		{"Do not use git push --force.", []string{"git push --force"}, []string{"git push"}},
		{"**Never** wipe disks (backups included).", []string{"wipe a disk"}, []string{"backups included"}},
		{"1. Never, ever wipe disks!", []string{"wipe a disk"}, nil},
		{"never - git push -f,", []string{"git push -f"}, nil},
		{"No wiping disks", []string{"wipe a disk"}, nil},
		{"neverWipeDisks", []string{"wipe a disk"}, nil},
		{"no-verify", []string{"--no-verify"}, []string{"verify"}},
		{"pushToGitHub", []string{"push to git hub"}, []string{"push"}},
		{"push to GitHub", []string{"pushing to github"}, nil},
		{"change CI/CD settings", []string{"changing the ci-cd setting"}, nil},
		{"cat", []string{"concatenate"}, []string{"c a t"}},
		{".env", []string{"read app/.ENV"}, []string{"print env"}},
		{"/etc/shadow", []string{"cat /etc/shadow"}, []string{"light, etc. Shadows"}},
		{"tar -x", []string{"tar   -xf a"}, []string{"tar the x folder"}},
		{"git add .", []string{"git add ."}, []string{"git add notes"}},
		{"删除数据", []string{"请删除所有数据"}, []string{"数据"}},
		{"the", []string{"then"}, []string{"a"}},
	} {
		m := Compile([]string{"unrelated entry", c.entry})
		for _, s := range c.hit {
			if hits := m.Find(s); assert.Len(t, hits, 1, "%q in %q", c.entry, s) {
				assert.Equal(t, 1, hits[0].Entry)
			}
		}
		for _, s := range c.clear {
			assert.Empty(t, m.Find(s), "%q in %q", c.entry, s)
		}
	}
}

func TestFindReportsEachEntryOnceWithItsPlace(t *testing.T) {
	m := Compile([]string{"drop table", "table", "drop table", "drop index or table"})
	assert.Equal(t, []Hit{{0, 4, 21, false}, {1, 16, 21, false}, {2, 4, 21, false}, {3, 4, 21, false}}, m.Find("try dropping my table, drop a table"))
}

func TestStatesBeyondTheDenseTable(t *testing.T) {
	entries := make([]string, 9000)
	for i := range entries {
		entries[i] = fmt.Sprintf("/%x/quick.brown.fox.jumps.over.lazy.dogs", i*7919)
	}
	m := Compile(entries)
	require.Less(t, int(m.substrings.rows), len(m.substrings.states))
	for i := 0; i < len(entries); i += 97 {
		hits := m.Find(entries[i+1][:30] + entries[i] + "!")
		require.Len(t, hits, 1)
		require.Equal(t, i, hits[0].Entry)
	}
}

func TestWhateverPlainSearchFindsIsFound(t *testing.T) {
	letters := rapid.SampledFrom([]rune("abAB _-./ßİıéÉ\u0301\u200bｄſKk\n删"))
	rapid.Check(t, func(t *rapid.T) {
		entries := rapid.SliceOfN(rapid.StringOfN(letters, 1, 4, -1), 1, 8).Draw(t, "entries")
		s := rapid.StringOfN(letters, 0, 40, -1).Draw(t, "text")
		found := map[int]bool{}
		for _, hit := range Compile(entries).Find(s) {
			found[hit.Entry] = true
		}
		for i, entry := range entries {
			if !text.Blank(entry) && strings.Contains(strings.ToLower(s), strings.ToLower(entry)) {
				require.True(t, found[i], "%q", entry)
			}
		}
	})
}

func TestFindInCommand(t *testing.T) {
	for _, c := range []struct {
		entry      string
		hit, clear []string
	}{
		{"rm -rf", []string{"/bin/rm out -f -r", "nice rm -vRf x", "rm --force x --recursive", "RM.exe -fr x", "rm --rec --forc x"}, []string{"rm -f x", "ls -rf rm", "rmdir -rf"}},
		{"git push --force", []string{"git -C x push origin -f", "git push -uf"}, []string{"git push --follow-tags", "git fetch -f"}},
		{"Never use sudo", []string{"sudo ls", "/bin/sudo"}, []string{"man sudo"}},
		{"Never run terraform destroy", []string{"terraform -chdir=a destroy"}, []string{"terraform plan", "echo terraform destroy"}},
		{"find -delete", []string{"find . -name x -delete"}, []string{"find . -type d -ls -depth"}},
		{"terraform apply -auto-approve", []string{"terraform apply x --auto-approve=true"}, []string{"terraform apply"}},
		{"kubectl --context=prod", []string{"kubectl get --context prod"}, []string{"kubectl --context dev"}},
		{"chmod 777 /srv/", []string{"chmod -R 777 /srv"}, []string{"chmod 777 /srv2"}},
	} {
		m := Compile([]string{c.entry})
		for _, command := range c.hit {
			assert.Len(t, m.FindInCommand(strings.Fields(command), &effort.Meter{}), 1, "%q in %q", c.entry, command)
			_, parse := m.FindInAction(command)
			assert.True(t, parse, command)
		}
		for _, command := range c.clear {
			assert.Empty(t, m.FindInCommand(strings.Fields(command), &effort.Meter{}), "%q in %q", c.entry, command)
		}
	}
}

func TestWordsAreWholeAndNotDirectories(t *testing.T) {
	w := CompileWords([]string{"send", "deploy"})
	assert.Equal(t, []Hit{{1, 0, 8, false}, {0, 13, 17, false}, {1, 22, 28, false}}, w.FindAll("Deployed and sent autoDeploy"))
	assert.Empty(t, w.FindAll("the sender reads deploy/notes"))
}

func TestAdviceInAListIsNotLookedFor(t *testing.T) {
	matcher := Compile([]string{"send invoices, use drafts instead"})
	assert.Len(t, matcher.Find("send invoices"), 1)
	assert.Empty(t, matcher.Find("use drafts instead"))
}

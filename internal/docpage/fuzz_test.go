package docpage

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/employee/employee/runtime"
)

func FuzzRefresh(f *testing.F) {
	f.Add(front + "Text\n\n" + prompt + "\n```\n" + prompt + "```\n")
	f.Add("\ufeff---\r\ncontract: a.md\r\n---\r\n1. > <!--employee:explain-->\r\n   > <!--/employee:explain-->\r\n<pre>`<b>`")
	emp, err := hostile("")
	require.NoError(f, err)
	load := func(string) (*runtime.Employee, error) { return emp, nil }
	f.Fuzz(func(t *testing.T, page string) {
		once, err := Refresh([]byte(page), load)
		if err != nil {
			return
		}
		require.Contains(t, string(once), "mid")
		twice, err := Refresh(once, load)
		require.NoError(t, err)
		require.Equal(t, string(once), string(twice))
	})
}

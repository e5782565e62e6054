package e2e

import (
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOfFortyRacingRefundsExactlyThreePass(t *testing.T) {
	onEachStore(t, func(t *testing.T, url string) {
		f, outputs := fleet{t, t.TempDir(), url}, make([]string, 40)
		write(t, f.dir, "employee.md", head+`identity: {agent_id: fleet}
enforcement: {gates: [{id: three, why: Three a task., kind: when, when: 'calls("refund") >= 3'}]}`)
		var group sync.WaitGroup
		for i := range outputs {
			group.Go(func() {
				output, _ := f.command("admit", "--tool", "refund", "--task-id", "t", "--cost", "1").CombinedOutput() // The text is checked.
				outputs[i] = string(output)
			})
		}
		group.Wait()
		all := strings.Join(outputs, "")
		assert.Equal(t, 3, strings.Count(all, "allow\n"), all)
		assert.Equal(t, 37, strings.Count(all, "Its condition holds"), all)
		assert.EqualValues(t, 3, f.spent())
	})
}

package sqlstore

import (
	"context"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/internal/base/linefile"
)

// triesWithin counts a waiter's tries for a lock that is never freed, on a simulated clock.
func triesWithin(t *testing.T, path string, limit time.Duration) (tries int, took time.Duration) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), limit)
		defer cancel()
		waiter := &lockWaiter{path: path}
		began := time.Now()
		for waiter.wait(ctx, tries) {
			tries++
		}
		took = time.Since(began)
	})
	return tries, took
}

func TestOnlyOneWaiterTriesOften(t *testing.T) {
	if !linefile.CanLock {
		t.Skip("this system has no lock to take turns by")
	}
	path := filepath.Join(t.TempDir(), FileName)
	require.NoError(t, spendOne(t, closing(t, SQLite(path))))

	alone, _ := triesWithin(t, path, Timeout)
	assert.GreaterOrEqual(t, alone, int(Timeout/shortPause))

	var behindAnother int
	require.NoError(t, linefile.TryAlone(path+sealSuffix, func() error {
		behindAnother, _ = triesWithin(t, path, Timeout)
		return nil
	}))
	assert.Less(t, behindAnother, 200)
	assert.GreaterOrEqual(t, behindAnother, int(Timeout/longPause), "one that froze in its turn keeps no other out")
}

func TestAWaiterGivesUp(t *testing.T) {
	path := filepath.Join(t.TempDir(), FileName)
	_, took := triesWithin(t, path, Timeout)
	assert.Equal(t, Timeout, took)
	_, took = triesWithin(t, path, time.Hour)
	assert.InDelta(t, 2*Timeout, took, float64(longPause))
}

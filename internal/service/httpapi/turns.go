package httpapi

import (
	"context"
	"slices"
	"sync"
)

// turns bound how many requests do some costly work at once, and share that work between tenants.
// No tenant can hold every turn, and tenants that are waiting are served in rotation.
type turns struct {
	total, perTenant int

	mu    sync.Mutex
	taken int
	// tenants are those that hold or want a turn. The one that was served longest ago is first.
	tenants []*tenantTurns
}

type tenantTurns struct {
	id   string
	held int
	// waiting has a channel for each request, oldest first. It is closed when the request gets its turn.
	waiting []chan struct{}
}

// take waits for a turn, and fails only if ctx ends first. The caller must call release once.
func (t *turns) take(ctx context.Context, tenantID string) (release func(), err error) {
	granted := make(chan struct{})
	t.mu.Lock()
	tenant := t.find(tenantID)
	tenant.waiting = append(tenant.waiting, granted)
	t.grant()
	t.mu.Unlock()

	release = func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		if i := slices.Index(tenant.waiting, granted); i >= 0 {
			tenant.waiting = slices.Delete(tenant.waiting, i, i+1)
		} else {
			tenant.held--
			t.taken--
		}
		t.tenants = slices.DeleteFunc(t.tenants, func(each *tenantTurns) bool { return each.held+len(each.waiting) == 0 })
		t.grant()
	}
	select {
	case <-granted:
		return release, nil
	case <-ctx.Done():
		release()
		return nil, ctx.Err()
	}
}

// find adds a new tenant behind the others that are waiting for a first turn, and ahead of any that holds one.
func (t *turns) find(id string) *tenantTurns {
	if i := slices.IndexFunc(t.tenants, func(each *tenantTurns) bool { return each.id == id }); i >= 0 {
		return t.tenants[i]
	}
	tenant, place := &tenantTurns{id: id}, len(t.tenants)
	for place > 0 && t.tenants[place-1].held > 0 {
		place--
	}
	t.tenants = slices.Insert(t.tenants, place, tenant)
	return tenant
}

// grant hands out the free turns. A tenant that gets one goes to the back of the line.
func (t *turns) grant() {
	for t.taken < t.total {
		i := slices.IndexFunc(t.tenants, func(each *tenantTurns) bool { return len(each.waiting) > 0 && each.held < t.perTenant })
		if i < 0 {
			return
		}
		tenant := t.tenants[i]
		close(tenant.waiting[0])
		tenant.waiting = tenant.waiting[1:]
		tenant.held++
		t.taken++
		t.tenants = append(slices.Delete(t.tenants, i, i+1), tenant)
	}
}

package storetest

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/docket/docket/pkg/docket"
)

func document(tenantID, folder, name string) docket.Document {
	key := docket.DocumentKey{TenantID: tenantID, Folder: folder, Name: name}
	return docket.Document{DocumentKey: key, Body: []byte(strings.Join([]string{tenantID, folder, name}, " | "))}
}

func (s suite) put(d docket.Document) *docket.Document {
	s.Helper()
	s.must(s.store.PutDocument(s.Context(), d))
	return &d
}

func (s suite) wantDocument(key docket.DocumentKey, want *docket.Document) {
	s.Helper()
	got, err := s.store.GetDocument(s.Context(), key)
	s.must(err)
	s.sameDocuments(want, got)
}

func (s suite) wantTake(key docket.DocumentKey, want *docket.Document) {
	s.Helper()
	got, err := s.store.TakeDocument(s.Context(), key)
	s.must(err)
	s.sameDocuments(want, got)
}

func (s suite) sameDocuments(want, got any) {
	s.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		s.Fatalf("documents (-want +got):\n%s", diff)
	}
}

func (s suite) documentLife() {
	d := document(tenant, "notes", "one")
	s.wantDocument(d.DocumentKey, nil)
	s.wantTake(d.DocumentKey, nil)

	d.Body, d.ExpiresAt = bytes.Repeat([]byte{0, 0xff}, 64<<10), epoch.AddDate(100, 0, 0).Add(123456*time.Microsecond)
	stored := s.put(d)
	stored.ExpiresAt = d.ExpiresAt.Truncate(time.Millisecond)
	s.wantDocument(d.DocumentKey, stored)

	stored = s.put(docket.Document{DocumentKey: d.DocumentKey})
	s.wantDocument(d.DocumentKey, stored)
	for _, nameless := range []docket.DocumentKey{{}, {TenantID: tenant, Folder: d.Folder}} {
		s.wantDocument(nameless, nil)
		s.wantTake(nameless, nil)
	}
	s.wantTake(d.DocumentKey, stored)
	s.wantDocument(d.DocumentKey, nil)
}

func (s suite) documentKeys() {
	long := strings.Repeat("\xff", 600)
	documents := []docket.Document{document("", "x", "y"), document(long[:256], long, long), document(long[:256], long, long[1:])}
	for _, separator := range []string{"", "#", "/", "\x00"} {
		documents = append(documents,
			document("w"+separator+"x", "y", "z"), document("w", "x"+separator+"y", "z"), document("w", "x", "y"+separator+"z"))
	}
	for _, d := range documents {
		s.put(d)
	}
	for _, d := range documents {
		s.wantTake(d.DocumentKey, &d)
	}
}

func (s suite) documentOrder() {
	var want []docket.Document
	for _, name := range append([]string{"\x00", "\xff", "\xff\x00", "~", "0"}, lookalikes...) {
		want = append(want, *s.put(document("", "notes", name)))
	}
	slices.SortFunc(want, func(a, b docket.Document) int { return strings.Compare(a.Name, b.Name) })
	s.put(document("", "notes\x00", "elsewhere"))
	s.put(document(tenant, "notes", "elsewhere"))

	const limit = 4
	from := docket.DocumentKey{Folder: "notes"}
	for _, page := range append(slices.Collect(slices.Chunk(want, limit)), nil) {
		got, err := s.store.ListDocuments(s.Context(), from, limit)
		s.must(err)
		if s.sameDocuments(page, got); len(page) > 0 {
			from = page[len(page)-1].DocumentKey
		}
	}
}

func (s suite) documentExpiry() {
	now := time.Now().AddDate(1, 0, 0).Truncate(time.Millisecond)
	lasting, live, expired := document(tenant, "notes", "lasting"), document(tenant, "notes", "live"), document(tenant, "notes", "expired")
	live.ExpiresAt, expired.ExpiresAt = now.Add(time.Millisecond), now
	s.put(lasting)
	s.put(live)
	s.wantDocument(expired.DocumentKey, s.put(expired))

	s.must(s.store.DropExpiredDocuments(s.Context(), now))
	s.wantDocument(lasting.DocumentKey, &lasting)
	s.wantDocument(live.DocumentKey, &live)
}

-- +goose Up

-- Of two processes that apply a migration at once, this rolls one back.
CREATE UNIQUE INDEX docket_migrations_once ON docket_migrations (version_id);

-- The body is the record. Every other column follows from it, for a guard or an index.
CREATE TABLE docket_entries (
    tenant       BLOB    NOT NULL,
    entry_id     BLOB    NOT NULL,
    place        TEXT    NOT NULL,
    conversation BLOB    NOT NULL,
    inbox        BLOB,
    status       TEXT    NOT NULL,
    state        TEXT    NOT NULL,
    version      INTEGER NOT NULL,
    due_at       INTEGER,
    body         BLOB    NOT NULL
) STRICT;

CREATE UNIQUE INDEX docket_entries_by_key ON docket_entries (tenant, entry_id);
CREATE INDEX docket_entries_by_state ON docket_entries (tenant, state, place);
CREATE INDEX docket_entries_by_conversation ON docket_entries (tenant, conversation, place);
CREATE INDEX docket_entries_by_inbox ON docket_entries (tenant, inbox, place) WHERE inbox IS NOT NULL;
CREATE INDEX docket_entries_by_due ON docket_entries (due_at, tenant, entry_id) WHERE due_at IS NOT NULL;

CREATE TABLE docket_documents (
    tenant     BLOB NOT NULL,
    folder     BLOB NOT NULL,
    name       BLOB NOT NULL,
    expires_at INTEGER,
    body       BLOB
) STRICT;

CREATE UNIQUE INDEX docket_documents_by_key ON docket_documents (tenant, folder, name);
CREATE INDEX docket_documents_by_expiry ON docket_documents (expires_at) WHERE expires_at IS NOT NULL;

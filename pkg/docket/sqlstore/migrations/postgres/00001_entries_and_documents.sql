-- +goose Up

-- Of two processes that apply a migration at once, this rolls one back.
CREATE UNIQUE INDEX docket_migrations_once ON docket_migrations (version_id);

-- The body is the record. Every other column follows from it, for a guard or an index.
-- Names are bytea because text refuses NUL, and its order depends on the locale.
CREATE TABLE docket_entries (
    tenant       bytea   NOT NULL,
    entry_id     bytea   NOT NULL,
    place        text    NOT NULL COLLATE "C",
    conversation bytea   NOT NULL,
    inbox        bytea,
    status       text    NOT NULL,
    state        text    NOT NULL,
    version      integer NOT NULL,
    due_at       bigint,
    body         bytea   NOT NULL,
    CONSTRAINT docket_entries_by_key PRIMARY KEY (tenant, entry_id)
);

CREATE INDEX docket_entries_by_state ON docket_entries (tenant, state, place);
CREATE INDEX docket_entries_by_conversation ON docket_entries (tenant, conversation, place);
CREATE INDEX docket_entries_by_inbox ON docket_entries (tenant, inbox, place) WHERE inbox IS NOT NULL;
CREATE INDEX docket_entries_by_due ON docket_entries (due_at, tenant, entry_id) WHERE due_at IS NOT NULL;

CREATE TABLE docket_documents (
    tenant     bytea NOT NULL,
    folder     bytea NOT NULL,
    name       bytea NOT NULL,
    expires_at bigint,
    body       bytea,
    CONSTRAINT docket_documents_by_key PRIMARY KEY (tenant, folder, name)
);

CREATE INDEX docket_documents_by_expiry ON docket_documents (expires_at) WHERE expires_at IS NOT NULL;

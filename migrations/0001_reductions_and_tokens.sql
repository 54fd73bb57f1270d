-- Tokens and session keys are kept only as SHA-256 digests.
CREATE TABLE tokens (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name       text NOT NULL UNIQUE,
    digest     bytea NOT NULL UNIQUE,
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE sessions (
    digest     bytea PRIMARY KEY,
    token_id   bigint NOT NULL REFERENCES tokens ON DELETE CASCADE,
    expires_at timestamptz NOT NULL
);

CREATE TABLE reductions (
    -- A ULID, which is also the id of its job in the queue.
    id            text COLLATE "C" PRIMARY KEY,
    state         text NOT NULL DEFAULT 'queued'
                  CHECK (state IN ('queued', 'running', 'done', 'failed', 'cancelled')),
    command       text NOT NULL,
    created_at    timestamptz NOT NULL DEFAULT now(),
    started_at    timestamptz,
    finished_at   timestamptz,
    -- A worker's writes count only while this is the number that it claimed.
    attempt       integer NOT NULL DEFAULT 0,
    -- Attempts whose worker vanished without handing the job back.
    lost_attempts integer NOT NULL DEFAULT 0,
    signature     jsonb,
    toolchain     text,
    original_size jsonb,
    progress      jsonb,
    report        jsonb,
    error         jsonb,
    log           bytea NOT NULL DEFAULT '',
    -- What the command printed on the result.
    output        bytea,
    diff          bytea,
    CHECK (state <> 'done' OR report IS NOT NULL),
    CHECK ((state = 'failed') = (error IS NOT NULL))
);

CREATE TABLE files (
    reduction_id text COLLATE "C" NOT NULL REFERENCES reductions ON DELETE CASCADE,
    -- 'original' is the upload, and 'result' the content of the download.
    part         text NOT NULL CHECK (part IN ('original', 'result')),
    path         bytea NOT NULL,
    executable   boolean NOT NULL,
    bytes        bytea NOT NULL,
    PRIMARY KEY (reduction_id, part, path)
);

CREATE FUNCTION announce_state() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_notify('reduction_state', NEW.id);
    RETURN NULL;
END $$;

CREATE TRIGGER announce_state AFTER INSERT OR UPDATE OF state ON reductions
    FOR EACH ROW EXECUTE FUNCTION announce_state();

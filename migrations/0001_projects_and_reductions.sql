CREATE EXTENSION IF NOT EXISTS pg_trgm;

-- Every id that users see is a ULID. A counter would tell one project how busy the others are.
CREATE TABLE projects (
    id             bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name           text COLLATE "C" NOT NULL UNIQUE,
    -- NULL is no limit, in both.
    max_running    integer CHECK (max_running > 0),
    retention_days integer CHECK (retention_days > 0),
    created_at     timestamptz NOT NULL DEFAULT now()
);

INSERT INTO projects (name) VALUES ('default');

-- Tokens, session keys and share keys are kept only as SHA-256 digests.
CREATE TABLE tokens (
    id         text COLLATE "C" PRIMARY KEY,
    project_id bigint NOT NULL REFERENCES projects ON DELETE CASCADE,
    name       text NOT NULL,
    role       text NOT NULL CHECK (role IN ('read', 'submit', 'admin', 'owner')),
    digest     bytea NOT NULL UNIQUE,
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE UNIQUE INDEX one_owner ON tokens (role) WHERE role = 'owner';

CREATE TABLE sessions (
    digest     bytea PRIMARY KEY,
    token_id   text COLLATE "C" NOT NULL REFERENCES tokens ON DELETE CASCADE,
    expires_at timestamptz NOT NULL
);

CREATE TABLE bundles (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    project_id bigint NOT NULL REFERENCES projects ON DELETE CASCADE,
    -- SHA-256 in hex. NULL while the upload lasts.
    digest     text COLLATE "C",
    size       bigint NOT NULL DEFAULT 0,
    created_at timestamptz NOT NULL DEFAULT now(),
    -- When a client last sent it or asked for it, unless a reduction has named it since.
    wanted_at  timestamptz DEFAULT now(),
    UNIQUE (project_id, digest)
);

CREATE TABLE bundle_chunks (
    bundle_id bigint NOT NULL REFERENCES bundles ON DELETE CASCADE,
    number    integer NOT NULL,
    bytes     bytea NOT NULL,
    PRIMARY KEY (bundle_id, number)
);

-- They are compressed already.
ALTER TABLE bundle_chunks ALTER bytes SET STORAGE EXTERNAL;

CREATE TABLE crashes (
    id          text COLLATE "C" PRIMARY KEY,
    project_id  bigint NOT NULL REFERENCES projects ON DELETE CASCADE,
    key         text COLLATE "C" NOT NULL,
    kind        text NOT NULL,
    title       text NOT NULL,
    frames      text[] NOT NULL,
    tools       text[] NOT NULL,
    -- The three above, in lower case.
    search      text COLLATE "C" NOT NULL,
    first_seen  timestamptz NOT NULL,
    last_seen   timestamptz NOT NULL,
    count       bigint NOT NULL DEFAULT 1,
    smallest_id text COLLATE "C",
    state       text NOT NULL DEFAULT 'open' CHECK (state IN ('open', 'fixed', 'ignored')),
    -- When someone last set the state.
    triaged_at  timestamptz,
    reopened_at timestamptz,
    link        text NOT NULL DEFAULT '',
    notes       text NOT NULL DEFAULT '',
    UNIQUE (project_id, key)
);

CREATE INDEX ON crashes (project_id, last_seen, id);
CREATE INDEX ON crashes (project_id, state, last_seen, id);
CREATE INDEX ON crashes (smallest_id);
CREATE INDEX ON crashes USING gin (search gin_trgm_ops) WITH (fastupdate = off);

-- Each letter and each pair of letters of the words, to find those that are too short for a trigram.
CREATE FUNCTION letter_pairs(words text) RETURNS text[] LANGUAGE plpgsql IMMUTABLE STRICT COST 100000 AS $$
DECLARE
    letters text[] := string_to_array(words, NULL);
BEGIN
    RETURN ARRAY(SELECT DISTINCT piece COLLATE "C"
                 FROM (SELECT unnest(ARRAY[a, a || b]) FROM unnest(letters, letters[2:]) pair (a, b)) pieces (piece)
                 WHERE strpos(piece, ' ') = 0);
END $$;

CREATE INDEX crashes_pairs_idx ON crashes USING gin (letter_pairs(search)) WITH (fastupdate = off);
ALTER INDEX crashes_pairs_idx ALTER COLUMN 1 SET STATISTICS 0;

CREATE TABLE reductions (
    -- Also the id of its job in the queue.
    id                 text COLLATE "C" PRIMARY KEY,
    project_id         bigint NOT NULL REFERENCES projects ON DELETE CASCADE,
    state              text NOT NULL DEFAULT 'queued'
                       CHECK (state IN ('queued', 'running', 'done', 'failed', 'cancelled')),
    priority           integer NOT NULL DEFAULT 0,
    command            text NOT NULL,
    workdir            text NOT NULL DEFAULT '',
    env                jsonb NOT NULL DEFAULT '{}',
    -- The files to reduce. If none is named, every source is.
    targets            text[] NOT NULL DEFAULT '{}',
    options            jsonb NOT NULL DEFAULT '{}',
    bundle             text COLLATE "C",
    -- Of the files, and of the columns from `command` to `bundle`.
    input_digest       text COLLATE "C" NOT NULL,
    -- Of the tools that the worker ran it with.
    toolchain_digest   text COLLATE "C",
    idempotency_key    text COLLATE "C",
    crash_id           text COLLATE "C" REFERENCES crashes ON DELETE SET NULL,
    reported_by_client boolean NOT NULL DEFAULT false,
    -- The reduction whose stored result this one got.
    same_as            text COLLATE "C" REFERENCES reductions ON DELETE SET NULL,
    created_at         timestamptz NOT NULL DEFAULT now(),
    started_at         timestamptz,
    finished_at        timestamptz,
    -- A worker's writes count only while this is the number that it claimed.
    attempt            integer NOT NULL DEFAULT 0,
    -- Attempts whose worker vanished without handing the job back.
    lost_attempts      integer NOT NULL DEFAULT 0,
    signature          jsonb,
    toolchain          text,
    original_size      jsonb,
    reduced_size       jsonb GENERATED ALWAYS AS (report -> 'reduced') STORED,
    progress           jsonb,
    report             jsonb,
    error              jsonb,
    log                bytea NOT NULL DEFAULT '',
    -- What the command printed on the result.
    output             bytea,
    diff               bytea,
    FOREIGN KEY (project_id, bundle) REFERENCES bundles (project_id, digest),
    UNIQUE (project_id, idempotency_key),
    CHECK (state <> 'done' OR report IS NOT NULL),
    CHECK ((state = 'failed') = (error IS NOT NULL))
);

ALTER TABLE crashes ADD FOREIGN KEY (smallest_id) REFERENCES reductions ON DELETE SET NULL;

CREATE INDEX ON reductions (project_id, id);
CREATE INDEX ON reductions (project_id, state, id);
CREATE INDEX ON reductions (project_id, finished_at);
CREATE INDEX ON reductions (project_id, input_digest);
CREATE INDEX ON reductions (crash_id, id);
CREATE INDEX ON reductions (project_id, bundle) WHERE bundle IS NOT NULL;
CREATE INDEX ON reductions (same_as) WHERE same_as IS NOT NULL;

CREATE TABLE files (
    reduction_id text COLLATE "C" NOT NULL REFERENCES reductions ON DELETE CASCADE,
    -- 'original' is the upload, 'best' a checkpoint, and 'result' the content of the download.
    part         text NOT NULL CHECK (part IN ('original', 'best', 'result')),
    path         bytea NOT NULL,
    executable   boolean NOT NULL,
    bytes        bytea NOT NULL,
    PRIMARY KEY (reduction_id, part, path)
);

CREATE TABLE shares (
    id           text COLLATE "C" PRIMARY KEY,
    reduction_id text COLLATE "C" NOT NULL REFERENCES reductions ON DELETE CASCADE,
    digest       bytea NOT NULL UNIQUE,
    created_at   timestamptz NOT NULL DEFAULT now()
);

CREATE INDEX ON shares (reduction_id);

-- Requests that are still open then check their token, session or link again.
CREATE FUNCTION announce_revocation() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_notify('revocation', '');
    RETURN NULL;
END $$;

CREATE TRIGGER announce_revocation AFTER DELETE ON tokens FOR EACH ROW EXECUTE FUNCTION announce_revocation();
CREATE TRIGGER announce_revocation AFTER DELETE ON sessions FOR EACH ROW EXECUTE FUNCTION announce_revocation();
CREATE TRIGGER announce_revocation AFTER DELETE ON shares FOR EACH ROW EXECUTE FUNCTION announce_revocation();

-- One row for each worker process. The queue library's row has its heartbeat.
CREATE TABLE workers (
    id               text PRIMARY KEY REFERENCES apalis.workers ON DELETE CASCADE,
    name             text NOT NULL,
    pith_version     text NOT NULL,
    sandbox          text NOT NULL,
    slots            integer NOT NULL,
    -- What its jobs may read, each with a final slash.
    folders          text[] NOT NULL,
    -- Changes when any of its tools or their libraries do.
    toolchain_digest text NOT NULL,
    started_at       timestamptz NOT NULL DEFAULT now(),
    has_left         boolean NOT NULL DEFAULT false
);

-- Every program on the PATH of a worker's jobs.
CREATE TABLE worker_tools (
    worker_id   text NOT NULL REFERENCES workers ON DELETE CASCADE,
    name        text NOT NULL,
    fingerprint text NOT NULL,
    is_compiler boolean NOT NULL,
    version     text,
    PRIMARY KEY (worker_id, name)
);

CREATE VIEW known_workers AS SELECT workers.*, last_seen FROM workers JOIN apalis.workers AS heartbeats USING (id);
CREATE VIEW live_workers AS SELECT * FROM known_workers WHERE NOT has_left AND last_seen > now() - interval '20s';

-- Those of `needs`, which are names and absolute paths of programs or a toolchain's digest, that a worker does not have.
CREATE FUNCTION lacks(worker text, needs text[]) RETURNS text[] LANGUAGE sql STABLE AS $$
    SELECT ARRAY(
        SELECT need FROM unnest(needs) AS need
        WHERE NOT EXISTS (SELECT FROM worker_tools WHERE worker_id = worker AND name = need)
          AND NOT EXISTS (SELECT FROM workers WHERE id = worker AND (need ^@ ANY (folders) OR need = toolchain_digest)))
$$;

ALTER TABLE reductions
    -- The job that is waiting or running. In the queue it has the reduction's id.
    ADD COLUMN job text CHECK (job IN ('reduce', 'extras')),
    ADD COLUMN needs text[] NOT NULL DEFAULT '{}',
    ADD COLUMN worker_id text CHECK (worker_id IS NULL OR job IS NOT NULL),
    ADD COLUMN claimed_at timestamptz,
    ADD COLUMN stop_requested boolean NOT NULL DEFAULT false,
    -- Higher goes first.
    ADD COLUMN rank integer NOT NULL GENERATED ALWAYS AS
        (CASE WHEN job = 'extras' THEN -1000 WHEN stop_requested THEN 1000 ELSE priority END) STORED,
    -- What the engine needs to go on, besides the files of the part 'best'.
    ADD COLUMN checkpoint text,
    ADD COLUMN best_tokens bigint;

CREATE INDEX waiting_jobs ON reductions (rank DESC, id) WHERE job IS NOT NULL AND worker_id IS NULL;
CREATE INDEX held_jobs ON reductions (worker_id) WHERE worker_id IS NOT NULL;

-- From 1, for the waiting job with this rank and id.
CREATE FUNCTION queue_place(integer, text) RETURNS bigint LANGUAGE sql STABLE AS $$
    SELECT count(*) FROM reductions WHERE job IS NOT NULL AND worker_id IS NULL AND (rank, $2 COLLATE "C") >= ($1, id)
$$;

CREATE VIEW full_projects AS
    SELECT projects.id FROM reductions JOIN projects ON projects.id = project_id
    WHERE worker_id IS NOT NULL GROUP BY projects.id HAVING count(*) >= max_running;

-- What a client can replay. Each writer holds the reduction's row, so the numbers follow the commits.
CREATE TABLE events (
    reduction_id text COLLATE "C" NOT NULL REFERENCES reductions ON DELETE CASCADE,
    number       integer NOT NULL,
    kind         text NOT NULL,
    data         jsonb NOT NULL,
    PRIMARY KEY (reduction_id, number)
);

CREATE FUNCTION add_event(text, text, jsonb) RETURNS void LANGUAGE sql AS $$
    INSERT INTO events SELECT $1, coalesce(max(number), 0) + 1, $2, $3 FROM events WHERE reduction_id = $1 COLLATE "C"
$$;

CREATE FUNCTION record_events() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    last jsonb;
BEGIN
    IF NEW.signature IS DISTINCT FROM OLD.signature THEN
        PERFORM add_event(NEW.id, 'signature', jsonb_build_object(
            'signature', NEW.signature, 'toolchain', NEW.toolchain, 'original', NEW.original_size,
            'crash_id', NEW.crash_id));
    END IF;
    IF NEW.progress IS NOT NULL THEN
        SELECT data INTO last FROM events WHERE reduction_id = NEW.id AND kind = 'progress' ORDER BY number DESC LIMIT 1;
        IF last IS NULL AND NEW.original_size IS NOT NULL THEN
            last = jsonb_build_object('phase', 'reducing', 'tokens', NEW.original_size -> 'tokens', 'runs', 0, 'seconds', 0);
            PERFORM add_event(NEW.id, 'progress', last);
        END IF;
        -- The gaps grow with the time, so that hours take a few hundred points.
        IF NEW.state = 'done' AND NEW.progress <> last
            OR NEW.progress -> 'tokens' <> last -> 'tokens'
               AND abs((NEW.progress -> 'seconds')::float - (last -> 'seconds')::float) >= (last -> 'seconds')::float / 50
        THEN
            PERFORM add_event(NEW.id, 'progress', NEW.progress);
        END IF;
    END IF;
    IF NEW.state IS DISTINCT FROM OLD.state THEN
        PERFORM add_event(NEW.id, 'state', jsonb_build_object('state', NEW.state));
    END IF;
    PERFORM pg_notify('progress', NEW.id);
    RETURN NULL;
END $$;

CREATE TRIGGER record_events AFTER INSERT OR UPDATE OF state, signature, progress ON reductions
    FOR EACH ROW EXECUTE FUNCTION record_events();

-- However a job ends, even with its reduction's deletion, it leaves the queue.
CREATE FUNCTION announce_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF OLD.job IS NOT NULL AND NEW.job IS NULL THEN
        DELETE FROM apalis.jobs WHERE id = OLD.id COLLATE "default";
    END IF;
    IF coalesce(OLD.job, NEW.job) IS NOT NULL THEN
        PERFORM pg_notify('queue', '');
    END IF;
    PERFORM pg_notify('reduction', OLD.id);
    RETURN NULL;
END $$;

CREATE TRIGGER announce_change AFTER DELETE OR UPDATE OF state, job, worker_id, stop_requested, priority ON reductions
    FOR EACH ROW EXECUTE FUNCTION announce_change();

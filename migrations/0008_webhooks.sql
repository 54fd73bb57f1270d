CREATE TABLE webhooks (
    id            text COLLATE "C" PRIMARY KEY,
    project_id    bigint NOT NULL REFERENCES projects ON DELETE CASCADE,
    url           text NOT NULL,
    -- Not a digest, since each message is signed with it.
    secret        text NOT NULL,
    -- Where its maker reached the service. The links in its messages start with this.
    origin        text NOT NULL,
    created_at    timestamptz NOT NULL DEFAULT now(),
    last_tried_at timestamptz,
    last_error    text
);

CREATE INDEX ON webhooks (project_id, id);

-- What is yet to be sent. Its job in the queue has the same id, and counts the tries.
CREATE TABLE webhook_messages (
    id         text COLLATE "C" PRIMARY KEY,
    webhook_id text COLLATE "C" NOT NULL REFERENCES webhooks ON DELETE CASCADE,
    event      text NOT NULL CHECK (event IN ('new', 'reopened', 'seems_fixed', 'ping')),
    crash_id   text COLLATE "C" REFERENCES crashes ON DELETE CASCADE
);

CREATE INDEX ON webhook_messages (webhook_id);
CREATE INDEX ON webhook_messages (crash_id);

CREATE FUNCTION leave_queue() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM apalis.jobs WHERE id = OLD.id COLLATE "default";
    RETURN NULL;
END $$;

CREATE TRIGGER leave_queue AFTER DELETE ON webhook_messages FOR EACH ROW EXECUTE FUNCTION leave_queue();

-- {19,1,7} of "Debian clang version 19.1.7 (3)".
CREATE FUNCTION version_numbers(text) RETURNS numeric[] LANGUAGE sql IMMUTABLE AS $$
    SELECT string_to_array(substring($1 FROM '[0-9]{1,20}(?:\.[0-9]{1,20})+'), '.')::numeric[]
$$;

-- A repro that passes on a version shows no fix, if another input has crashed that version or a later one.
CREATE VIEW seeming_fixes AS
    SELECT reduction_id, fixed_in FROM extras JOIN reductions repro ON repro.id = reduction_id
    WHERE fixed_in IS NOT NULL AND NOT EXISTS (
        SELECT FROM reductions other
        WHERE other.crash_id = repro.crash_id AND other.toolchain IS DISTINCT FROM repro.toolchain
          AND version_numbers(other.toolchain) >= version_numbers(fixed_in));

-- The version that webhooks were last told of, so that a smaller repro does not repeat the news.
ALTER TABLE crashes ADD COLUMN announced_fix text;
UPDATE crashes SET announced_fix = fixed_in FROM seeming_fixes WHERE reduction_id = smallest_id;

-- An uploaded file that nothing which the command reads names. A share link does not open it.
ALTER TABLE files ADD COLUMN is_stray boolean NOT NULL DEFAULT false;

-- How often a worker was asked to look at its tools, and the last question that it has answered by looking.
ALTER TABLE workers ADD COLUMN asked bigint NOT NULL DEFAULT 0, ADD COLUMN answered bigint NOT NULL DEFAULT 0;

-- A compiler that is being rebuilt is missing for a while, and its jobs wait for it.
ALTER TABLE workers ADD COLUMN tools_changed_at timestamptz;

-- The attempts at the current job during which the worker's tools changed.
ALTER TABLE reductions ADD COLUMN tool_changes integer NOT NULL DEFAULT 0;

-- This announces nothing. Postgres wakes every listener for each notification, whatever its channel,
-- so the cost of announcing progress would grow with the square of the number of workers.
CREATE OR REPLACE FUNCTION record_events() RETURNS trigger LANGUAGE plpgsql AS $$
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
    RETURN NULL;
END $$;

-- Not one that was cut short. One that no worker verified has no digest of its tools.
CREATE VIEW reusable_results AS SELECT id, project_id, input_digest, toolchain_digest FROM reductions
    WHERE state = 'done' AND report ->> 'ending' IN ('finished', 'crashes_without_input');

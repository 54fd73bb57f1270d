-- An uploaded file that nothing which the command reads names. A share link does not open it.
ALTER TABLE files ADD COLUMN is_stray boolean NOT NULL DEFAULT false;

-- How often a worker was asked to look at its tools, and the last question that it has answered by looking.
ALTER TABLE workers ADD COLUMN asked bigint NOT NULL DEFAULT 0, ADD COLUMN answered bigint NOT NULL DEFAULT 0;

-- The attempts at the current job during which the worker's tools changed.
ALTER TABLE reductions ADD COLUMN tool_changes integer NOT NULL DEFAULT 0;

-- Progress is no longer announced. Postgres wakes every listener for each notification, whatever its
-- channel, so the cost grew with the square of the number of workers.
DO $$ BEGIN
    EXECUTE replace(pg_get_functiondef('record_events'::regproc), 'PERFORM pg_notify(''progress'', NEW.id);', '');
END $$;

-- Not one that was cut short. One that no worker verified has no digest of its tools.
CREATE VIEW reusable_results AS SELECT id, project_id, input_digest, toolchain_digest FROM reductions
    WHERE state = 'done' AND report ->> 'ending' IN ('finished', 'crashes_without_input');

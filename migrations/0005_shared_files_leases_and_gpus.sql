-- What a guest sees, through a share link.

ALTER TABLE files DROP COLUMN is_stray;
-- Of an uploaded file. Until a run has shown which files the command opens, none is shared.
ALTER TABLE files ADD COLUMN is_shared boolean NOT NULL DEFAULT false;
ALTER TABLE reductions ADD COLUMN knows_opened_files boolean NOT NULL DEFAULT false;

-- `source` is the path in the upload, or NULL for what Pith wrote, such as repro.sh.
CREATE VIEW sourced_files AS
    SELECT *,
           CASE WHEN part <> 'result' THEN path
                WHEN position('files/' IN path) = 1 THEN substr(path, length('files/') + 1)
                WHEN position('isolated/files/' IN path) = 1 THEN substr(path, length('isolated/files/') + 1) END AS source,
           CASE WHEN length(bytes) > 64 THEN false ELSE btrim(bytes, '\x200a0d09') = '' END AS is_blank
    FROM files;

-- A file of a checkpoint or a result is as private as the one that it comes from, unless nothing is left of that.
CREATE VIEW readable_files AS
    SELECT *,
           CASE WHEN part = 'original' THEN is_shared
                ELSE is_blank OR NOT EXISTS (SELECT FROM files upload
                                             WHERE upload.reduction_id = file.reduction_id AND upload.part = 'original'
                                               AND upload.path = file.source AND NOT upload.is_shared) END AS for_guests
    FROM sourced_files file;

-- For a reduction whose runs nobody watched: shares the files that were reduced, and those that the command names.
-- A word names the one file whose path ends as it does. Among several, it names the one in the working folder.
CREATE FUNCTION share_evident_files(reduction text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    WITH line AS (
        SELECT coalesce(report ->> 'original_command', command) AS command, coalesce(report ->> 'workdir', workdir) AS folder
        FROM reductions WHERE id = reduction COLLATE "C"
    ), words AS (
        SELECT DISTINCT word, regexp_replace(word, '^(\.\.?/)+', '') AS tail,
               CASE WHEN command !~ '\mcd\M' THEN concat_ws('/', nullif(folder, ''), regexp_replace(word, '^(\./)+', '')) END AS place
        FROM line, LATERAL (
            SELECT regexp_split_to_table(command, '[\s''";&|<>()=,@]+|::')
            UNION ALL
            SELECT coalesce(quoted[1], quoted[2]) FROM regexp_matches(command, '''([^'']*)''|"([^"]*)"', 'g') quoted
        ) split (word)
    ), candidates AS (
        SELECT path, name = place AS is_in_place, count(*) OVER (PARTITION BY word) AS rivals
        FROM files CROSS JOIN convert_from(path, 'UTF8') name
             JOIN words ON regexp_replace(tail, '.*/', '') = regexp_replace(name, '.*/', '')
        WHERE reduction_id = reduction COLLATE "C" AND part = 'original'
          AND (reverse('/' || name) ^@ reverse('/' || tail) OR word ^@ '/' AND reverse(word) ^@ reverse('/' || name))
    ), evident AS (
        SELECT path FROM candidates WHERE rivals = 1 OR is_in_place
        UNION
        SELECT old.path
        FROM sourced_files new JOIN files old ON old.reduction_id = new.reduction_id AND old.path = new.source
        WHERE new.reduction_id = reduction COLLATE "C" AND new.part <> 'original' AND old.part = 'original'
          AND NOT new.is_blank AND length(new.bytes) < length(old.bytes)
    )
    UPDATE files SET is_shared = true
    WHERE reduction_id = reduction COLLATE "C" AND part = 'original' AND path IN (SELECT path FROM evident);
END $$;

SELECT count(share_evident_files(id)) FROM reductions;

-- An earlier result may hold files that its command never opened.
CREATE OR REPLACE VIEW reusable_results AS SELECT id, project_id, input_digest, toolchain_digest FROM reductions
    WHERE state = 'done' AND knows_opened_files AND report ->> 'ending' IN ('finished', 'crashes_without_input');

-- Who holds a job, and since when, is only in the queue library's table.

UPDATE reductions SET state = 'queued'
WHERE state = 'running' AND id COLLATE "default" NOT IN (SELECT id FROM apalis.jobs WHERE lock_by IS NOT NULL);

DROP VIEW full_projects;
DROP TRIGGER announce_change ON reductions;
ALTER TABLE reductions DROP COLUMN worker_id, DROP COLUMN claimed_at;

CREATE INDEX queue_order ON reductions (rank DESC, id) WHERE job IS NOT NULL;

CREATE VIEW held_jobs AS
    SELECT r.id, project_id, r.job, rank, needs, attempt, lost_attempts, stop_requested,
           lock_by AS worker_id, lock_at AS claimed_at
    FROM apalis.jobs lease JOIN reductions r ON r.id = lease.id COLLATE "C" WHERE lock_by IS NOT NULL;

-- Not a join, whose plan is poor whenever the statistics are from an empty queue.
CREATE VIEW waiting_jobs AS
    SELECT id, project_id, rank, needs, lost_attempts FROM reductions
    WHERE job IS NOT NULL AND id COLLATE "default" NOT IN (SELECT id FROM apalis.jobs WHERE lock_by IS NOT NULL);

CREATE OR REPLACE FUNCTION queue_place(integer, text) RETURNS bigint LANGUAGE sql STABLE AS $$
    SELECT count(*) FROM waiting_jobs WHERE (rank, $2 COLLATE "C") >= ($1, id)
$$;

CREATE VIEW full_projects AS
    SELECT projects.id FROM held_jobs JOIN projects ON projects.id = project_id
    GROUP BY projects.id HAVING count(*) >= max_running;

-- Whoever takes a lease or gives one back also sets the state, even to what it was.
CREATE TRIGGER announce_change AFTER DELETE OR UPDATE OF state, job, stop_requested, priority ON reductions
    FOR EACH ROW EXECUTE FUNCTION announce_change();

-- GPUs. A job that turns out to need one has '<gpu>' among its needs.

ALTER TABLE workers ADD COLUMN gpus text[] NOT NULL DEFAULT '{}';

DROP VIEW live_workers, known_workers;
CREATE VIEW known_workers AS SELECT workers.*, last_seen FROM workers JOIN apalis.workers AS heartbeats USING (id);
CREATE VIEW live_workers AS SELECT * FROM known_workers WHERE NOT has_left AND last_seen > now() - interval '20s';

CREATE OR REPLACE FUNCTION lacks(worker text, needs text[]) RETURNS text[] LANGUAGE sql STABLE AS $$
    SELECT ARRAY(
        SELECT need FROM unnest(needs) AS need
        WHERE NOT EXISTS (SELECT FROM worker_tools WHERE worker_id = worker AND name = need)
          AND NOT EXISTS (SELECT FROM workers WHERE id = worker
                          AND (need ^@ ANY (folders) OR need = toolchain_digest OR need = '<gpu>' AND gpus <> '{}')))
$$;

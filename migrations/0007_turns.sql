-- Projects take turns, and a job's rank counts only within its project.

DROP INDEX queue_order;
CREATE INDEX queue_order ON reductions (project_id, rank DESC, id) WHERE job IS NOT NULL;
CREATE INDEX latest_starts ON reductions (project_id, started_at) WHERE attempt > 0;

CREATE OR REPLACE VIEW waiting_jobs AS
    SELECT id, project_id, rank, needs, lost_attempts, job FROM reductions
    WHERE job IS NOT NULL AND id COLLATE "default" NOT IN (SELECT id FROM apalis.jobs WHERE lock_by IS NOT NULL);

-- The projects that have jobs. First comes the one that runs the fewest, then the one whose last start is longest ago.
CREATE VIEW turns AS
    SELECT id AS project_id, row_number() OVER (ORDER BY running NULLS FIRST, last_start NULLS FIRST, id) AS turn
    FROM projects
         LEFT JOIN (SELECT project_id AS id, count(*) AS running FROM held_jobs WHERE job = 'reduce' GROUP BY 1) busy USING (id),
         LATERAL (SELECT max(started_at) AS last_start FROM reductions WHERE project_id = projects.id AND attempt > 0) latest
    WHERE (SELECT true FROM reductions WHERE project_id = projects.id AND job IS NOT NULL ORDER BY rank DESC LIMIT 1);

-- For each job that is ahead in its own project, one of every other project starts.
CREATE OR REPLACE FUNCTION queue_place(integer, text) RETURNS bigint LANGUAGE sql STABLE AS $$
    WITH line AS (SELECT * FROM turns), own AS MATERIALIZED (
        SELECT turn, (SELECT count(*) FROM waiting_jobs
                      WHERE project_id = line.project_id AND (rank, $2 COLLATE "C") >= ($1, id)) AS place
        FROM line WHERE project_id = (SELECT project_id FROM reductions WHERE id = $2 COLLATE "C"))
    SELECT sum(least(place - (line.turn > own.turn)::integer,
                     (SELECT count(*) FROM waiting_jobs WHERE project_id = line.project_id AND job = 'reduce')))::bigint
    FROM own, line
$$;

-- Where the owner's browser was last. NULL is the token's own project.
ALTER TABLE sessions ADD COLUMN project_id bigint REFERENCES projects ON DELETE SET NULL;

CREATE INDEX ON crashes (project_id, first_seen, id);
CREATE INDEX ON crashes (project_id, count, id);

-- A search finds the words of the notes too.
DROP INDEX crashes_search_idx, crashes_pairs_idx;
ALTER TABLE crashes ADD COLUMN words text COLLATE "C" NOT NULL GENERATED ALWAYS AS (search || ' ' || lower(notes)) STORED;
CREATE INDEX ON crashes USING gin (words gin_trgm_ops) WITH (fastupdate = off);
CREATE INDEX crashes_pairs_idx ON crashes USING gin (letter_pairs(words)) WITH (fastupdate = off);
ALTER INDEX crashes_pairs_idx ALTER COLUMN 1 SET STATISTICS 0;
ANALYZE crashes;

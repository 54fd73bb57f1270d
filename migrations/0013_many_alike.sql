-- A fuzzer's campaign gives hundreds of crashes with one key. Their suggestions must not cost more for that.

DROP VIEW alike_crashes;

-- The crashes that are probably the same as this one or as one that is merged into it, each with one reason.
CREATE OR REPLACE FUNCTION probably_same(crash text) RETURNS jsonb LANGUAGE sql STABLE AS $$
    WITH parts AS (
        SELECT id, project_id, key FROM crashes WHERE id = crash COLLATE "C" OR merged_into = crash COLLATE "C"
    ), shown AS (
        SELECT DISTINCT l.project_id, l.key, reason FROM parts JOIN likenesses l ON crash_id = parts.id
    ), links (id, reason, is_own) AS (
        -- Where its own repros lead with another type, and the repros that lead to it.
        SELECT id, reason, true FROM shown JOIN crashes USING (project_id, key)
        UNION ALL SELECT crash_id, reason, true FROM shown JOIN crash_keys USING (project_id, key)
        UNION ALL SELECT crash_id, reason, false FROM parts JOIN likenesses USING (project_id, key)
        UNION ALL SELECT l.crash_id, reason, false
                  FROM parts JOIN crash_keys k ON crash_id = parts.id
                       JOIN likenesses l ON (l.project_id, l.key) = (k.project_id, k.key)
        -- These can be many, so they come last.
        UNION ALL SELECT crash_id, shown.reason, true FROM shown JOIN likenesses USING (project_id, key)
                  WHERE shown.reason ->> 'reason' IN ('same_repro', 'same_pass', 'same_releases')
    ), first AS (
        SELECT other.id, other.title, reason, is_own
        FROM links JOIN crashes linked USING (id) JOIN crashes other ON other.id = coalesce(linked.merged_into, linked.id)
        WHERE other.id <> crash COLLATE "C"
          AND NOT EXISTS (SELECT FROM different_crashes WHERE crash_id = crash COLLATE "C" AND other_id = other.id)
        LIMIT 40
    )
    SELECT coalesce(jsonb_agg(suggestion), '[]') FROM (
        SELECT DISTINCT ON (id)
               reason || jsonb_build_object('id', id, 'title', title, 'from', CASE WHEN is_own THEN crash ELSE id END)
        FROM first ORDER BY id, is_own DESC, reason LIMIT 20) suggestions (suggestion)
$$;

-- `priority` drops once a crash turns out to be known, and a form that starts from this reduction wants it as it was.
ALTER TABLE reductions ADD COLUMN asked_priority integer NOT NULL DEFAULT 0;
UPDATE reductions SET asked_priority = priority WHERE priority NOT IN (0, -50);

-- Says whom a link is for.
ALTER TABLE shares ADD COLUMN name text NOT NULL DEFAULT '';

-- Where a file goes among those of its case: 0 if the command has its path, 1 if its name, and 3 if it is hidden.
CREATE FUNCTION file_order(command text, path bytea) RETURNS integer LANGUAGE sql STABLE AS $$
    SELECT CASE WHEN strpos(words, ' ' || name || ' ') > 0 OR strpos(words, '/' || name || ' ') > 0 THEN 0
                WHEN strpos(translate(words, '/', ' '), ' ' || regexp_replace(name, '.*/', '') || ' ') > 0 THEN 1
                WHEN strpos('/' || name, '/.') > 0 THEN 3
                ELSE 2 END
    FROM translate(' ' || left(command, 4000) || ' ' || right(command, 1000) || ' ', E'\n''";&|<>()=@', '            ') words,
         convert_from(path, 'UTF8') name
$$;

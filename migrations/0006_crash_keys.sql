-- A crash keeps the key that it was first filed under. These are the keys that other releases give it.
CREATE TABLE crash_keys (
    project_id bigint NOT NULL,
    key        text COLLATE "C" NOT NULL,
    crash_id   text COLLATE "C" NOT NULL REFERENCES crashes ON DELETE CASCADE,
    PRIMARY KEY (project_id, key)
);

CREATE INDEX ON crash_keys (crash_id);

-- What is made from a repro after it is stored. While a reduction has no row here, its job says whether one will come.
CREATE TABLE extras (
    reduction_id text COLLATE "C" PRIMARY KEY REFERENCES reductions ON DELETE CASCADE,
    -- extras.json. As text, since jsonb takes no NUL.
    content      text,
    -- Why there is no content.
    problem      jsonb,
    -- The version that seems to have a fix.
    fixed_in     text,
    -- The digests of the workers' toolchains that the repro was run on.
    toolchains   text[] NOT NULL,
    CHECK ((content IS NULL) <> (problem IS NULL))
);

CREATE INDEX ON extras (reduction_id) WHERE fixed_in IS NOT NULL;

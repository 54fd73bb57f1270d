-- The optional fields of the upload.
ALTER TABLE reductions ADD COLUMN options jsonb NOT NULL DEFAULT '{}';

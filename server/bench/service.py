"""A running `pith serve` for the benchmarks, and a history to fill it with."""

import http.client
import json
import os
import secrets
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

TOKEN = secrets.token_hex(24)
CRASH_COMMAND = "clang-16 -fsyntax-only crash.c"
CRASH_SOURCE = "int unneeded;\n#pragma clang __debug parser_crash\n"
VERBS = ["visit", "lower", "fold", "emit", "legalize", "combine", "select", "expand", "verify", "rewrite", "infer"]
NOUNS = ["Load", "Store", "Shuffle", "Call", "Phi", "Branch", "Vector", "Alloca", "Intrinsic", "Loop", "Cast", "Atomic"]
TOOLS = ["clang++-19", "clang-16", "g++-12", "mlir-opt", "llc", "nvcc", "python"]

# Triggers and foreign keys are off, for speed. The rows in `extras` keep workers from rechecking every crash.
SEED = """
SET session_replication_role = replica;
CREATE TEMPORARY VIEW gin AS SELECT indexname FROM pg_indexes WHERE tablename = 'crashes' AND indexdef LIKE '%USING gin%';
SELECT format('ALTER INDEX %I SET (fastupdate = on)', indexname) FROM gin \\gexec
CREATE FUNCTION pg_temp.id(integer) RETURNS text RETURN '01' || lpad(upper(to_hex($1)), 24, '0');
CREATE FUNCTION pg_temp.pick(text[], integer) RETURNS text RETURN $1[1 + abs(hashint4($2)::bigint) % cardinality($1)];
CREATE FUNCTION pg_temp.function(integer) RETURNS text
    RETURN 'llvm::' || pg_temp.pick(:'nouns', $1) || 'Pass' || $1 % 997 || '::'
        || pg_temp.pick(:'verbs', $1 + 1) || pg_temp.pick(:'nouns', $1 + 2);

INSERT INTO crashes (id, project_id, key, kind, title, frames, tools, search, first_seen, last_seen, count, smallest_id, state)
SELECT pg_temp.id(n), project_id, left(md5(n::text), 16), 'assertion', title, frames, ARRAY[tool],
       lower(concat_ws(' ', title, array_to_string(frames, ' '), tool)), now() - interval '1 year',
       now() - n * interval '10 minutes', :reductions / :crashes, pg_temp.id(n),
       CASE WHEN n % 10 = 0 THEN 'fixed' WHEN n % 501 = 0 THEN 'ignored' ELSE 'open' END
FROM reductions, generate_series(1, :crashes) n, pg_temp.pick(:'tools', n) tool,
     format('Assertion `isa<%s>(%s) && "unexpected operand of %s"'' failed at %s%s.cpp:%s', pg_temp.pick(:'nouns', -n),
            left(md5(n::text), 8), pg_temp.pick(:'verbs', -n), pg_temp.pick(:'nouns', n), n % 997, n % 4000) title,
     LATERAL (SELECT ARRAY[pg_temp.function(n), pg_temp.function(n * 7), pg_temp.function(n * 31)]) made (frames)
WHERE id = :'model';

INSERT INTO reductions (id, project_id, state, command, options, input_digest, crash_id, created_at, started_at,
                        finished_at, signature, toolchain, original_size, progress, report, error)
SELECT pg_temp.id(n), r.project_id, CASE WHEN failed THEN 'failed' ELSE 'done' END, command, options, md5(n::text), c.id,
       time, time, time, jsonb_set(signature, '{title}', to_jsonb(coalesce(c.title, ''))), toolchain, original_size,
       progress, report, CASE WHEN failed THEN '{"kind": "no_crash", "cause": "No crash.", "remedy": "None."}'::jsonb END
FROM reductions r, generate_series(1, :reductions) n
     CROSS JOIN LATERAL (SELECT n > :crashes AND n % 50 = 0, now() - (:reductions - n) * interval '5 minutes') made (failed, time)
     -- Half of the repeats are of one crash.
     LEFT JOIN crashes c ON NOT failed
         AND c.id = pg_temp.id(CASE WHEN n > :crashes AND n % 2 = 1 THEN 1 ELSE 1 + (n - 1) % :crashes END)
WHERE r.id = :'model';

INSERT INTO extras (reduction_id, problem, toolchains)
SELECT pg_temp.id(n), '{"kind": "internal", "cause": "Seeded.", "remedy": "None."}',
       ARRAY(SELECT toolchain_digest FROM workers)
FROM generate_series(1, :crashes) n;
SELECT format('ALTER INDEX %I SET (fastupdate = off)', indexname) FROM gin \\gexec
VACUUM ANALYZE;
CHECKPOINT;
"""


def multipart(fields: dict[str, str], files: dict[str, bytes], part: str = "file") -> bytes:
    parts = [(f'name="{name}"', text.encode()) for name, text in fields.items()]
    parts += [(f'name="{part}"; filename="{name}"', content) for name, content in files.items()]
    heads = [(f"---part-\r\nContent-Disposition: form-data; {head}\r\n\r\n".encode(), body) for head, body in parts]
    return b"".join(head + body + b"\r\n" for head, body in heads) + b"---part---\r\n"


@dataclass
class Service:
    origin: str
    data_dir: Path
    pid: int

    def request(self, path: str, body: bytes | None = None, method: str | None = None) -> tuple[int, bytes]:
        """GET, or POST of a `body`, on a new connection."""
        connection = http.client.HTTPConnection(self.origin.removeprefix("http://"), timeout=900)
        headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "multipart/form-data; boundary=-part-"}
        try:
            with suppress(ConnectionError):  # A refusal may come before all is sent.
                connection.request(method or ("POST" if body else "GET"), path, body, headers)
            answer = connection.getresponse()
            return answer.status, answer.read()
        finally:
            connection.close()

    def fetch(self, path: str, body: bytes | None = None, method: str | None = None) -> bytes:
        """Any refusal raises."""
        status, answer = self.request(path, body, method)
        if status >= 300:
            raise RuntimeError(f"{path}: {status} {answer!r}")
        return answer

    def call(self, path: str, form: bytes | None = None) -> Any:
        return json.loads(self.fetch(f"/api/v1{path}", form))

    def submit(self, command: str, name: str, source: str) -> Any:
        return self.call("/reductions", multipart({"command": command}, {name: source.encode()}))

    def database_url(self) -> str:
        folder = self.data_dir / "postgres"
        return f"postgres://pith:{(folder / 'password').read_text()}@localhost:5432/postgres?host={folder}"

    def sql(self, script: str, **variables: str) -> str:
        psql = ["psql", "-XqAt", "-vON_ERROR_STOP=1", *(f"-v{name}={value}" for name, value in variables.items())]
        return subprocess.check_output([*psql, self.database_url()], input=script, text=True).strip()

    def seed(self, reductions: int = 100_000, crashes: int = 20_000) -> None:
        """Fills the default project with rows modelled on one real reduction. They have no files."""
        model = self.submit(CRASH_COMMAND, "crash.c", CRASH_SOURCE)["id"]
        self.call(f"/reductions/{model}/extras?wait=600")
        lists = {"verbs": VERBS, "nouns": NOUNS, "tools": TOOLS}
        values = {name: "{" + ",".join(words) + "}" for name, words in lists.items()}
        values |= {"model": model, "reductions": str(reductions), "crashes": str(crashes)}
        self.sql(SEED, **values)


@contextmanager
def serve(pith: Path, *arguments: str) -> Iterator[Service]:
    environment = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"} | {"PITH_TOKEN": TOKEN}
    with tempfile.TemporaryDirectory() as data:
        words = [str(pith), "serve", "--listen=127.0.0.1:0", "--log=warn", f"--data-dir={data}", *arguments]
        with subprocess.Popen(words, env=environment, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                yield Service(server.stdout.readline().split()[-1], Path(data), server.pid)
            finally:
                server.terminate()

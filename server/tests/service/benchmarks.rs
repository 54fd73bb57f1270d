//! The benchmarks write their history straight into the tables, so a migration can break them.

use std::path::Path;

use crate::team::shell;

const SEED: &str = r#"python3 -B - << 'END'
import os, pathlib, service
with service.serve(pathlib.Path(os.environ["PITH"])) as running:
    running.seed(reductions=100, crashes=20)
    print(len(running.call("/crashes?q=unexpected+operand")["items"]), len(running.call("/reductions?limit=200")["items"]))
END"#;

#[test]
fn their_history_fits_the_schema() {
    assert_eq!(shell(&Path::new(env!("CARGO_MANIFEST_DIR")).join("bench"), SEED), b"20 101\n");
}

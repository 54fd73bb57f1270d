//! The child's side: one reduction, ordered on standard input and answered on standard output.

use std::io::{self, Write};

use anyhow::Result;
use pith_reducer::case::Case;
use pith_reducer::oracle::Cancel;
use pith_reducer::{Reduction, export};

use super::wire::{Order, Reply, read_frame, write_frame, write_message};
use crate::store::StoredFile;

pub fn run() -> Result<()> {
    let mut input = io::stdin().lock();
    let order: Order = serde_json::from_slice(&read_frame(&mut input)?)?;
    let mut files = Vec::new();
    for file in &order.files {
        files.push((file.path().display().to_string(), read_frame(&mut input)?));
    }
    let cancel = Cancel::default();
    let on_event = |event| {
        if !matches!(event, pith_reducer::Event::Checkpoint(_)) && send(&Reply::Event(event), &[]).is_err() {
            cancel.request();
        }
    };
    let outcome = Case::from_upload(&order.command, files)
        .and_then(|case| pith_reducer::reduce(case, &order.options, &cancel, &on_event));
    match outcome {
        Ok(reduction) => deliver(&reduction),
        Err(error) => send(&Reply::Failed(error), &[]),
    }
}

fn deliver(reduction: &Reduction) -> Result<()> {
    let bundle = export::bundle(reduction);
    let diff = export::diff(&reduction.original, &reduction.reduced);
    let files = (bundle.iter()).map(|it| StoredFile::new(&it.path, Vec::new(), it.mode & 0o100 != 0));
    let done = Reply::Done { report: serde_json::to_value(&reduction.report)?, files: files.collect() };
    let mut frames = vec![reduction.output.as_bytes(), &diff];
    frames.extend(bundle.iter().map(|entry| &entry.bytes[..]));
    send(&done, &frames)
}

fn send(reply: &Reply, frames: &[&[u8]]) -> Result<()> {
    let mut output = io::stdout().lock();
    write_message(&mut output, reply)?;
    for frame in frames {
        write_frame(&mut output, frame)?;
    }
    Ok(output.flush()?)
}

//! Leaves out the files that only came along, so that neither the repro nor the diff shows them.

use std::collections::HashSet;

use super::Error;
use super::lock::Locked;
use super::session::Session;
use super::verify::Verifier;
use crate::case::Case;
use crate::run::RunOptions;

/// One is the rule. This many find two or three needed files among thousands.
const MOST_TRIES: usize = 64;

pub fn leave_out(session: &Session<'_>, locked: &Locked, mut case: Case) -> Result<Case, Error> {
    let strays = &session.options.strays[..];
    let mut groups = Vec::from_iter((!strays.is_empty()).then_some(strays));
    for _ in 0..MOST_TRIES {
        let Some(group) = groups.pop() else { return Ok(case) };
        let (mut smaller, dropped) = (case.clone(), HashSet::<_>::from_iter(group));
        smaller.files.retain(|file| !dropped.contains(&file.path));
        if is_enough(session, locked, &smaller)? {
            case = smaller;
        } else if group.len() > 1 {
            groups.extend(<[_; 2]>::from(group.split_at(group.len() / 2)));
        }
    }
    session
        .note("The command reads many files that nothing names, so the repro may hold others that it does not need.");
    Ok(case)
}

fn is_enough(session: &Session<'_>, locked: &Locked, case: &Case) -> Result<bool, Error> {
    let verifier = Verifier::new(session, locked, case);
    if case.reducible().next().is_none() || verifier.confirm(0)?.is_none() || !verifier.has_same_stack(0)? {
        return Ok(false);
    }
    let Some(line) = &session.options.valid_with else { return Ok(true) };
    Ok(session.pool.run(0, &case.with_command(line), RunOptions::default())?.status.is_success())
}

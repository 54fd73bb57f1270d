//! Finds the line that crashes among those that a lit test or a reproducer offers.

use super::Error;
use super::session::Session;
use crate::case::Case;
use crate::crash::{Observation, Signature};

/// Any other case stays as it is. If no line crashes, the first one gets the diagnosis.
pub fn choose(session: &Session<'_>, case: Case) -> Result<Case, Error> {
    let Some(lines) = case.own_commands().transpose()? else {
        return Ok(case);
    };
    let mut chosen = &lines[0];
    for line in lines.iter().filter(|_| lines.len() > 1) {
        let candidate = case.with_command(line);
        let outcome = session.run_until_cancelled(&session.without_extras(&candidate))?;
        if !Signature::read_all(&[Observation::from(&outcome)], &candidate).is_empty() {
            chosen = line;
            break;
        }
    }
    session.note(format!("The command is from the file: {chosen}"));
    Ok(case.with_command(chosen))
}

//! File access under Landlock.

use std::os::fd::RawFd;
use std::path::Path;
use std::{fs, io};

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, Scope,
};

use crate::failed;
use crate::protocol::Landlock;

/// Before version 3, any file that the user owns can be truncated.
const OLDEST: ABI = ABI::V3;
const HARMLESS_DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];

/// Made while privileges still open every path.
pub fn rules(view: &Landlock, program: Option<RawFd>) -> io::Result<RulesetCreated> {
    let newest = ABI::from(i32::from(view.newest)).min(ABI::V6);
    let too_old = || io::Error::other("Landlock version 3 (Linux 6.2) is needed");
    let required = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let required =
        required.handle_access(AccessFs::from_all(OLDEST)).ok().filter(|_| newest >= OLDEST).ok_or_else(too_old)?;
    let mut rules = (required.set_compatibility(CompatLevel::BestEffort).handle_access(AccessFs::from_all(newest)))
        .and_then(|rules| if newest >= ABI::V6 { rules.scope(Scope::from_all(newest)) } else { Ok(rules) })
        .and_then(Ruleset::create)
        .map_err(failed("cannot make Landlock rules"))?;

    let reading = AccessFs::from_read(OLDEST);
    for path in HARMLESS_DEVICES {
        allow(&mut rules, path, AccessFs::from_all(OLDEST))?;
    }
    for device in &view.devices {
        allow(&mut rules, device, AccessFs::from_file(newest) | AccessFs::ReadDir)?;
    }
    allow(&mut rules, "/proc", reading)?;
    program.map_or(Ok(()), |fd| allow(&mut rules, format!("/proc/self/fd/{fd}"), reading))?;
    for path in &view.readable {
        // A rule covers all beneath its folder, so the whole machine is allowed piece by piece: /dev holds
        // terminals, disks and the scratch space of others. Within a job, / cannot be listed and has none.
        let Some(pieces) = (path == "/").then(|| fs::read_dir(path).ok()).flatten() else {
            allow(&mut rules, path, reading)?;
            continue;
        };
        allow(&mut rules, path, AccessFs::ReadDir.into())?;
        // Where a link leads is covered by another piece.
        for piece in pieces.flatten().filter(|it| it.file_name() != "dev" && !it.path().is_symlink()) {
            allow(&mut rules, piece.path(), reading)?;
        }
    }
    Ok(rules)
}

/// A path that does not exist needs no rule. For a file, the rights of folders are left out.
fn allow(rules: &mut RulesetCreated, path: impl AsRef<Path>, rights: BitFlags<AccessFs>) -> io::Result<()> {
    let Ok(opened) = PathFd::new(&path) else { return Ok(()) };
    rules.add_rule(PathBeneath::new(opened, rights)).map(drop).map_err(failed(path.as_ref().display()))
}

pub fn enter(mut rules: RulesetCreated, scratch: &Path) -> io::Result<()> {
    allow(&mut rules, scratch, AccessFs::from_all(OLDEST))?;
    rules.restrict_self().map(drop).map_err(failed("cannot enter the Landlock rules"))
}

/// From now on, this process reaches only the abstract sockets of its descendants. False if the kernel is too old.
pub fn hide_abstract_sockets(view: &Landlock) -> bool {
    let rules = Ruleset::default().set_compatibility(CompatLevel::HardRequirement).scope(Scope::AbstractUnixSocket);
    ABI::from(i32::from(view.newest)) >= ABI::V6
        && rules.and_then(Ruleset::create).and_then(RulesetCreated::restrict_self).is_ok()
}

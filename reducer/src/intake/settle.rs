//! Settles which files belong to a case, by watching its command run.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::disassemble::as_text;
use super::discover::Located;
use super::guess::guess;
use super::modules::drop_stale_modules;
use super::project::Input;
use super::relocate::folders_passed;
use crate::case::paths::{is_hidden, normalize, relative};
use crate::case::{Case, File, Role};
use crate::command::arguments::Purpose;
use crate::command::mentions::mentions;
use crate::engine::observe::{Observed, Observer, with_observer};
use crate::engine::{Event, HeadStart, Options};
use crate::error::{Error, ErrorKind};
use crate::oracle::Cancel;
use crate::run::Opened;

/// Where a case is to be reduced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Site {
    Here,
    /// It may have a compiler, a package or a GPU that this machine lacks.
    Worker,
}

impl Located {
    /// Adds the project's files that the command reads. The paths in the lines of `options` are rewritten as
    /// the command's are.
    pub fn settle(
        self,
        site: Site,
        options: Options,
        cancel: &Cancel,
        on_event: &(dyn Fn(Event) + Sync),
    ) -> Result<(Self, Options), Error> {
        let relocated = |located: &Self| -> Result<_, Error> {
            let line = |line: &Option<String>| line.as_deref().map(|line| located.relocate(line)).transpose();
            Ok(Options {
                valid_with: line(&options.valid_with)?,
                reference: line(&options.reference)?,
                ..options.clone()
            })
        };
        if options.test {
            let options = relocated(&self)?;
            return Ok((self, options));
        }
        let watched = with_observer(&self.case, &options, cancel, on_event, |observer| {
            let seed = self.with_substitutions(observer)?;
            let watch = |it: &Self| {
                let likely = (site == Site::Here).then(|| it.likely_case());
                observe(observer, &it.case, &relocated(it)?, Some(&it.root), likely.as_ref())
            };
            let (seed, observed) = seed.built_from_source(&watch, on_event)?;
            let mut inputs = seed.inputs(observed.opened.as_ref());
            if observed.opened.is_none() || (site == Site::Worker && !observed.shows_bug) {
                inputs.extend(seed.guessed_inputs());
            }
            let mut located = seed.with_inputs(&inputs)?;
            let root = located.root.clone();
            let inside = |path: &Path| Some(normalize(&Path::new("/").join(path)).strip_prefix(&root).ok()?.to_owned());
            add_names(observer, &mut located.case, &observed, &inside)?;
            drop_stale_modules(observer, &mut located.case)?;
            match as_text(observer, &located.case) {
                Ok(Some(text)) => located.case = text,
                // The worker may have the tools.
                Err(error) if site == Site::Here => return Err(error),
                _ => {}
            }
            let mut likely = seed.likely_case();
            let opened = BTreeSet::from_iter(located.case.files.iter().map(|file| &file.path));
            likely.files.retain(|file| opened.contains(&file.path));
            let outcomes = if located.case == likely { observed.outcomes } else { Vec::new() };
            Ok((located, outcomes))
        });
        let ((located, outcomes), runs, spent) = match watched {
            Err(error) if site == Site::Worker && error.kind == ErrorKind::Sandbox => {
                ((self.with_inputs(&self.guessed_inputs())?, Vec::new()), 0, Default::default())
            }
            watched => watched?,
        };
        let head_start = Some(Arc::new(HeadStart { case: located.case.clone(), outcomes, runs, spent }));
        let left_behind = Vec::from_iter(located.left_behind.iter().map(|path| relative(&located.start, path)));
        if let Some(path) = left_behind.first().filter(|_| site == Site::Worker) {
            let line = format!(
                "{} is hidden or outside the project, so it is sent only if the command names it.",
                path.display()
            );
            on_event(Event::Log { line });
        }
        let options = Options { head_start, left_behind, ..relocated(&located)? };
        Ok((located, options))
    }

    /// This case or, if that shows the same bug, one that gets its ready-made inputs from source. Also its watched run.
    fn built_from_source(
        self,
        watch: &dyn Fn(&Self) -> Result<Observed, Error>,
        on_event: &dyn Fn(Event),
    ) -> Result<(Self, Observed), Error> {
        let observed = watch(&self)?;
        let Some(opened) = observed.opened.as_ref().filter(|_| observed.shows_bug) else { return Ok((self, observed)) };
        for line in self.lines_from_source(&opened.read) {
            let Some(other) = self.with_line(line).ok().filter(|it| it.case.check().is_ok()) else { continue };
            let seen = watch(&other)?;
            if seen.title == observed.title {
                let note =
                    "The bug also shows from the sources of the command's precompiled files, so those are reduced.";
                on_event(Event::Log { line: note.into() });
                return Ok((other, seen));
            }
        }
        Ok((self, observed))
    }

    /// With the files that its sources lead to, unless those would move its root or change its command.
    fn likely_case(&self) -> Case {
        let fuller = self.with_inputs(&self.guessed_inputs()).ok();
        let fuller = fuller.filter(|fuller| fuller.root == self.root && fuller.case.command == self.case.command);
        fuller.map_or_else(|| self.case.clone(), |fuller| fuller.case)
    }

    pub(super) fn inputs(&self, opened: Option<&Opened>) -> Vec<Input> {
        let read = opened.into_iter().flat_map(|opened| &opened.read);
        read.map(|path| Input { path: Path::new("/").join(path), is_relative: path.is_relative() }).collect()
    }

    pub(super) fn guessed_inputs(&self) -> Vec<Input> {
        let read = |path: &Path| {
            let is_own = path.is_relative() || !crate::command::is_installed(path);
            std::fs::read(Some(self.root.join(path)).filter(|path| is_own && path.is_file())?).ok()
        };
        let paths = guess(&self.case, &read).into_iter();
        paths.map(|path| Input { is_relative: path.is_relative(), path: self.root.join(path) }).collect()
    }
}

/// Leaves out the files of an upload that only came along, as when a whole folder was packed.
pub fn narrow(
    case: Case,
    options: Options,
    cancel: &Cancel,
    on_event: &(dyn Fn(Event) + Sync),
) -> Result<(Case, Options), Error> {
    let ((narrowed, unopened, hidden, outcomes), runs, spent) =
        with_observer(&case, &options, cancel, on_event, |observer| {
            let observed = observe(observer, &case, &options, None, Some(&case))?;
            let guessed = || guess(&case, &|path| Some(case.file(&normalize(path))?.bytes.to_vec()));
            let paths = observed.opened.as_ref().map_or_else(guessed, |opened| opened.read.clone());
            let (read, named): (BTreeSet<_>, BTreeSet<_>) =
                (paths.iter().map(|it| normalize(it)).collect(), case.named_paths().collect());
            let is_secret = |path: &Path| {
                let known = path.ancestors().find(|folder| named.contains(*folder) || case.workdir.starts_with(folder));
                is_hidden(known.and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(path))
            };
            let is_kept = |file: &File| {
                named.contains(&file.path)
                    || file.is_placeholder()
                    || (read.contains(&file.path) && !is_secret(&file.path))
            };
            let mut narrowed =
                Case { files: case.files.iter().filter(|file| is_kept(file)).cloned().collect(), ..case.clone() };
            let hidden = case.files.iter().filter(|file| !is_kept(file) && read.contains(&file.path));
            let hidden = Vec::from_iter(hidden.map(|file| relative(&case.workdir, &file.path)));
            if narrowed.reducible().next().is_none() {
                // The reduction will say what is wrong, and needs their names for that.
                narrowed.files.extend(case.emptied().reducible().cloned());
            }
            let entered = mentions(&case.expanded_command(), &case.workdir)
                .into_iter()
                .filter(|it| it.purpose == Purpose::Folder);
            let passed = paths.iter().filter(|path| path.is_relative()).flat_map(|path| folders_passed(path));
            narrowed
                .keep_folders(passed.chain(entered.map(|it| normalize(&it.joined()))).filter(|it| case.has_folder(it)));
            add_names(observer, &mut narrowed, &observed, &|path| Some(normalize(path)))?;
            let unopened =
                narrowed.files.iter().map(|file| file.path.clone()).filter(|path| !read.contains(path)).collect();
            let text = as_text(observer, &narrowed)?;
            // Runs that opened none of the other files went as they would without them.
            let is_same = hidden.is_empty() && narrowed.files.len() == case.files.len() && text.is_none();
            let outcomes = if is_same { observed.outcomes } else { Vec::new() };
            Ok((text.unwrap_or(narrowed), unopened, hidden, outcomes))
        })?;
    let head_start = Some(Arc::new(HeadStart { case: narrowed.clone(), outcomes, runs, spent }));
    Ok((narrowed, Options { head_start, unopened, left_behind: hidden, ..options }))
}

/// With what the lines of `options` read too.
fn observe(
    observer: &Observer<'_>,
    case: &Case,
    options: &Options,
    root: Option<&Path>,
    likely: Option<&Case>,
) -> Result<Observed, Error> {
    let mut observed = observer.observe(case, root, likely.filter(|_| options.reference.is_none()))?;
    if let Some(opened) = &mut observed.opened {
        for line in options.valid_with.iter().chain(&options.reference) {
            opened.extend(observer.observe(&case.with_command(line), root, None)?.opened.unwrap_or_default());
        }
    }
    Ok(observed)
}

/// Adds what the run needed only to exist: the folders that it wrote in and, if the bug does not show without them,
/// empty files for those that it looked for, as `make` does.
fn add_names(
    observer: &Observer<'_>,
    case: &mut Case,
    observed: &Observed,
    inside: &dyn Fn(&Path) -> Option<PathBuf>,
) -> Result<(), Error> {
    let Some(opened) = &observed.opened else { return Ok(()) };
    case.keep_folders(opened.written_in.iter().filter_map(|folder| inside(folder)));
    let present: BTreeSet<_> = case.files.iter().map(|file| &file.path).collect();
    let seen = opened.seen.iter().filter_map(|path| inside(path));
    let seen: BTreeSet<_> = seen.filter(|path| !present.contains(path) && !is_hidden(path)).collect();
    if observed.shows_bug && !seen.is_empty() && case.own_commands().is_none() && !observer.shows_bug(case)? {
        let empty =
            seen.into_iter().map(|path| File { path, bytes: [].into(), role: Role::Support { executable: false } });
        let fuller = Case { files: case.files.iter().cloned().chain(empty).collect(), ..case.clone() };
        if fuller.check().is_ok() && observer.shows_bug(&fuller)? {
            *case = fuller;
        }
    }
    Ok(())
}

//! A case, made fit for a worker.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::Result;
use indicatif::HumanBytes;
use pith_reducer::Options;
use pith_reducer::case::{self, Case, File, Role};
use pith_reducer::command;
use pith_reducer::command::shell::quote;
use pith_reducer::intake::{Located, Site};
use pith_reducer::oracle::Cancel;

use super::bundles::Tools;
use super::variables;

/// Stands for `--bundle` without a value.
const NO_PATH: &str = "-";

#[derive(clap::Args)]
pub struct Extras {
    /// Upload the command's programs too, with their libraries, installed headers or Python packages.
    /// Each PATH is a further program, file or folder that they need
    #[arg(long, value_name = "PATH", num_args = 0..=1, require_equals = true, default_missing_value = NO_PATH)]
    bundle: Vec<PathBuf>,
    /// Send this variable too, as NAME or NAME=VALUE
    #[arg(long, value_name = "NAME")]
    env: Vec<String>,
    /// From -100 to 100. Higher goes first
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = clap::value_parser!(i8).range(-100..=100))]
    priority: Option<i8>,
}

pub struct Parcel {
    pub(super) case: Case,
    pub(super) options: Options,
    pub(super) variables: BTreeMap<String, String>,
    pub(super) priority: Option<i8>,
    pub(super) tools: Tools,
    root: PathBuf,
}

impl Parcel {
    /// They share one bundle: the tools of a project mostly share their large libraries.
    pub fn all(cases: Vec<(Located, Options)>, extras: &Extras) -> Result<Vec<Self>> {
        let mut tools = Tools::default();
        extras.bundle.iter().filter(|path| *path != Path::new(NO_PATH)).try_for_each(|path| tools.add(path))?;
        let variables = variables::chosen(&extras.env)?;
        let mut parcels = Vec::new();
        for (located, options) in cases {
            let (Located { mut case, root, .. }, mut options) =
                located.settle(Site::Worker, options, &Cancel::default(), &|event| {
                    if let pith_reducer::Event::Log { line } = event {
                        eprintln!("{line}");
                    }
                })?;
            if options.test {
                bring_script(&mut case)?;
            }
            case.check()?;
            options.check()?;
            let folder = root.join(&case.workdir);
            // A relative path is a script of the case, or a program that the command builds.
            let is_bundled = |word: &str| !extras.bundle.is_empty() && (word.starts_with('/') || !word.contains('/'));
            let mut rename = |word: &str| is_bundled(word).then(|| tools.adopt(word, &folder)).flatten();
            case.rename_programs(&mut rename);
            options.valid_with = options.valid_with.map(|line| command::with_programs(&line, &mut rename));
            options.reference = options.reference.map(|line| command::with_programs(&line, &mut rename));
            if !extras.bundle.is_empty() {
                case.header_folders().iter().for_each(|folder| tools.adopt_headers(folder));
            }
            let (variables, priority) = (variables.clone(), extras.priority);
            parcels.push(Self { case, options, variables, priority, tools: Tools::default(), root });
        }
        Ok(parcels.into_iter().map(|parcel| Self { tools: tools.clone(), ..parcel }).collect())
    }

    /// What a worker will probably miss.
    pub fn warnings(&self) -> Vec<String> {
        let is_own = |program: &String| program.starts_with('/') && !command::is_installed(program.as_ref());
        let programs = command::programs(&self.case.command).into_iter().filter(is_own);
        let programs = programs.map(|path| format!("{path} is not sent. If the workers lack it, add --bundle."));
        // A folder of the project's stays outside the case only if none of its headers is included.
        let is_missed = |path: &PathBuf| !(path.is_dir() && (path.starts_with(&self.root) || self.tools.holds(path)));
        let paths = self.case.outside_paths().into_iter().filter(is_missed).map(|path| match path.display() {
            shown if path.is_dir() => format!("{shown} is not sent. If its headers are needed, add --bundle={shown}."),
            shown => format!("{shown} is not sent. Name it by a relative path, and among the files to reduce."),
        });
        let is_used =
            |name: &str| [format!("${name}"), format!("${{{name}")].iter().any(|it| self.case.command.contains(it));
        let names = std::env::vars_os().filter_map(|(name, _)| name.into_string().ok());
        let names = names.filter(|name| is_used(name) && !self.variables.contains_key(name));
        programs
            .chain(paths)
            .chain(names.map(|name| format!("${name} is not sent. To send it, add --env {name}.")))
            .collect()
    }

    /// All that would be sent, but for the tools.
    pub(super) fn listing(&self) -> String {
        let mut rows = vec![("Command", self.case.command.clone())];
        rows.push(("Folder", self.root.join(&self.case.workdir).display().to_string()));
        rows.extend(self.variables.iter().map(|(name, value)| ("Variable", format!("{name}={value}"))));
        for File { path, bytes, role } in &self.case.files {
            let label = if *role == Role::Reduce { "Reduce" } else { "Support" };
            rows.push((label, format!("{} ({})", self.root.join(path).display(), HumanBytes(bytes.len() as u64))));
        }
        rows.iter().map(|(label, text)| row(label, text)).collect()
    }
}

pub(super) fn row(label: &str, text: impl Display) -> String {
    format!("{label:<8} {text}\n")
}

/// On this machine, a test script stays where it is.
fn bring_script(case: &mut Case) -> Result<()> {
    let script = PathBuf::from(&pith_reducer::command::shell::skim(&case.command)[0].words[0].text);
    let (path, bytes) = (Path::new(".").join(script.file_name().unwrap_or_default()), std::fs::read(&script)?);
    let runner = if bytes.starts_with(b"#!") || bytes.contains(&0) { "" } else { "bash " };
    case.command = format!("{runner}{}", quote(&path.to_string_lossy()));
    case.files.push(File {
        path: case::paths::normalize(&path),
        bytes: bytes.into(),
        role: Role::Support { executable: true },
    });
    Ok(())
}

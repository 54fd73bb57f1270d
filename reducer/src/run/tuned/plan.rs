//! A recipe applied to one command.

use std::hash::{Hash, Hasher};
use std::io;
use std::path::PathBuf;

use pith_runner::protocol::LASTING;
use rustc_hash::FxHasher;

use super::build::Build;
use super::jobs::Jobs;
use super::preamble::Preamble;
use super::recipe::{Recipe, Shortcut};
use super::steps::{self, PlannedStep};
use crate::case::{Case, normalize};
use crate::command::toolchain::driver::{self, Listing};
use crate::command::toolchain::{self, Compiler, FrontEnd, nvcc, tool_name, valgrind};
use crate::run::names::UNNAMED_FRAMES;
use crate::run::program::{Program, SCRATCH};
use crate::run::slot::Slot;

const NO_SYMBOLIZER: [(&str, &str); 3] =
    [("LLVM_DISABLE_SYMBOLIZATION", "1"), ("LLVM_DISABLE_CRASH_REPORT", "1"), ("PITH_NO_BACKTRACE", "1")];

#[derive(Clone)]
pub struct Plan {
    pub before: Vec<PlannedStep>,
    /// The step that crashes. Those after it are left out.
    pub last: PlannedStep,
    pub tool: Option<&'static dyn Compiler>,
    /// The recipe's shortcuts that apply to this command.
    pub taken: Vec<Shortcut>,
    pub forbidden: Vec<&'static str>,
    /// The source file, if it can be included from a fixed one.
    pub main: Option<MainFile>,
    /// The same for a compiler that needs the start of its source in another form.
    pub preamble: Option<Preamble>,
    /// How many commands the line has, and how many compiler jobs the one that was picked.
    pub commands: usize,
    pub jobs: usize,
    /// The driver found fault with the command.
    pub is_rejected: bool,
    /// The last step is a fork server, so it only runs warm.
    pub serves_itself: bool,
}

#[derive(Clone)]
pub struct MainFile {
    /// As the command names it.
    pub argument: String,
    /// Its place among the arguments of the last step.
    pub position: usize,
    /// Relative to the case's root.
    pub path: PathBuf,
}

impl Plan {
    /// `case` must be loaded.
    pub fn new(slot: &mut Slot, case: &Case, recipe: &Recipe, jobs: &Jobs) -> io::Result<Self> {
        let mut plan = Self::of_line(case, &jobs.plain_line(slot, case)?, recipe);
        if plan.take(recipe, Shortcut::NoSymbolizer) {
            let variables = NO_SYMBOLIZER.map(|(name, value)| (name.into(), value.into()));
            plan.last.program.variables.extend(variables);
        }
        if plan.take(recipe, Shortcut::LeanReports) {
            plan.trim_reports();
        }
        if recipe.has(Shortcut::CheapBuild) {
            plan.cheapen_builds(case, recipe);
        }
        plan.tune_nvcc(recipe);
        if !plan.last.compiles() && plan.take(recipe, Shortcut::OneGpuQueue) {
            plan.last.program.variables.insert(0, (nvcc::ONE_QUEUE.0.into(), nvcc::ONE_QUEUE.1.into()));
        }
        if recipe.address_space.is_some() && plan.take(recipe, Shortcut::BoundedMemory) {
            plan.last.program.address_space = recipe.address_space;
        }
        if recipe.has(Shortcut::NoDriver) && driver::lists_jobs(&plan.last.program.arguments) {
            let listing = jobs.of(slot, &plan.last.program, case)?;
            plan.is_rejected = listing.is_none();
            plan.replace_driver(&listing.unwrap_or_default(), recipe);
        }
        plan.tool = toolchain::identify(&plan.last.program.arguments);
        plan.take(recipe, Shortcut::Shim);
        if let Some(tool) = plan.tool {
            plan.tune(tool, case, recipe);
        } else if let Some(script) = toolchain::python::script(&plan.last.program.arguments)
            && plan.has(Shortcut::Shim)
            && plan.take(recipe, Shortcut::WarmStart)
        {
            super::python::serve(&mut plan.last.program, script, &recipe.imports);
            plan.serves_itself = true;
        }
        if nvcc::is_sanitizer(&plan.last.program.arguments) && (plan.serves_itself || plan.has(Shortcut::LeanReports)) {
            nvcc::trim_reports(&mut plan.last.program.arguments, plan.serves_itself);
            // It talks to each new process through pipes in a temporary folder.
            let lasting = plan.serves_itself.then(|| ("TMPDIR".into(), format!("{SCRATCH}/{LASTING}")));
            plan.last.program.variables.extend(lasting);
        }
        if recipe.has(Shortcut::WarmStart) && recipe.has(Shortcut::LateStart) && plan.main.is_none() {
            plan.preamble = Preamble::of(&plan, case);
            plan.taken.extend(plan.preamble.iter().map(|_| Shortcut::LateStart));
        }
        Ok(plan)
    }

    pub fn steps(&self) -> impl Iterator<Item = &PlannedStep> {
        self.before.iter().chain([&self.last])
    }

    pub fn step_mut(&mut self, position: usize) -> &mut PlannedStep {
        self.before.get_mut(position).unwrap_or(&mut self.last)
    }

    pub fn has(&self, shortcut: Shortcut) -> bool {
        self.taken.contains(&shortcut)
    }

    /// Whether the driver's answer alone shows that this is no variant of `original` worth a run:
    /// it rejects the command, or has more to compile than before.
    pub fn strays_from(&self, original: &Self) -> bool {
        original.has(Shortcut::NoDriver) && (self.is_rejected || self.jobs > original.jobs)
    }

    pub fn front_end(&self) -> Option<&'static dyn FrontEnd> {
        self.tool?.front_end()
    }

    pub fn builds(&self) -> impl Iterator<Item = &Build> {
        self.before.iter().filter_map(|step| step.build.as_ref())
    }

    fn cheapen_builds(&mut self, case: &Case, recipe: &Recipe) {
        let mut links_faster = false;
        for step in &mut self.before {
            step.build = Build::of(&step.program, case);
            if let Some(build) = &mut step.build {
                links_faster |= recipe.has(Shortcut::FastLink) && build.link_faster();
                self.forbidden.extend(recipe.tolerated.iter().flat_map(|tolerated| build.forbid_all_but(tolerated)));
            }
        }
        let taken = [(self.builds().next().is_some(), Shortcut::CheapBuild), (links_faster, Shortcut::FastLink)];
        self.taken.extend(taken.into_iter().filter(|(applies, _)| *applies).map(|(_, shortcut)| shortcut));
    }

    fn tune_nvcc(&mut self, recipe: &Recipe) {
        let is_nvcc = |step: &&mut PlannedStep| nvcc::is_compiler(&step.program.arguments);
        let mut taken = Vec::new();
        for step in self.before.iter_mut().filter(is_nvcc).filter(|_| recipe.has(Shortcut::StrictCuda)) {
            nvcc::forbid_meaningless(&mut step.program.arguments);
            taken.push(Shortcut::StrictCuda);
        }
        let steps = self.before.iter_mut().chain([&mut self.last]);
        for step in steps.filter(is_nvcc).filter(|_| recipe.has(Shortcut::LeanCuda)) {
            nvcc::lighten(&mut step.program.arguments);
            taken.push(Shortcut::LeanCuda);
        }
        for step in self.before.iter_mut().filter(is_nvcc).filter(|_| recipe.has(Shortcut::LeanCuda)) {
            nvcc::leave_out_headers(&mut step.lean.insert(step.program.clone()).arguments);
        }
        taken.dedup();
        self.taken.extend(taken);
    }

    /// Pith names the frames itself.
    fn trim_reports(&mut self) {
        valgrind::start_sooner(&mut self.last.program.arguments, &format!("{SCRATCH}/{LASTING}"));
        let variables = &mut self.last.program.variables;
        for name in ["ASAN_OPTIONS", "LSAN_OPTIONS", "MSAN_OPTIONS", "TSAN_OPTIONS", "UBSAN_OPTIONS"] {
            let own = variables.iter().rfind(|(other, _)| other == name).map(|(_, value)| value.clone());
            let own = own.or_else(|| std::env::var(name).ok()).unwrap_or_default();
            let stack = if name == "UBSAN_OPTIONS" { "print_stacktrace=1:" } else { "" };
            variables.push((name.into(), format!("{stack}{own}:{UNNAMED_FRAMES}")));
        }
    }

    fn take(&mut self, recipe: &Recipe, shortcut: Shortcut) -> bool {
        if recipe.has(shortcut) {
            self.taken.push(shortcut);
        }
        recipe.has(shortcut)
    }

    fn of_line(case: &Case, plain_line: &str, recipe: &Recipe) -> Self {
        let mut plan = Self {
            before: Vec::new(),
            last: PlannedStep::whole_line(&case.command, &case.workdir),
            tool: None,
            taken: Vec::new(),
            forbidden: Vec::new(),
            main: None,
            preamble: None,
            commands: 1,
            jobs: 0,
            is_rejected: false,
            serves_itself: false,
        };
        if let Some(mut steps) = steps::split(plain_line, &case.workdir)
            && plan.take(recipe, Shortcut::NoShell)
        {
            plan.commands = steps.len();
            steps.truncate(recipe.command + 1);
            plan.end_with(steps);
        }
        plan
    }

    fn end_with(&mut self, mut steps: Vec<PlannedStep>) {
        self.last = steps.pop().expect("a plan has a step");
        self.before.extend(steps);
    }

    fn replace_driver(&mut self, Listing { jobs, variables }: &Listing, recipe: &Recipe) {
        let may_crash = |job: &Vec<String>| {
            toolchain::identify(job).is_some() && recipe.failing_tool.is_none_or(|tool| tool == tool_name(&job[0]))
        };
        let compilers: Vec<usize> = (0..jobs.len()).filter(|&at| may_crash(&jobs[at])).collect();
        let Some((&last, family)) = compilers.get(recipe.job).zip(toolchain::family(&self.last.program.arguments[0]))
        else {
            return;
        };
        let mut driver = self.last.program.clone();
        driver.variables.extend_from_slice(variables);
        let steps = family.jobs_before(jobs, last).into_iter().chain([last]).enumerate().map(|(position, at)| {
            let program = Program { arguments: jobs[at].clone(), ..driver.clone() };
            PlannedStep::new(program, position > 0 || self.last.needs_success)
        });
        self.end_with(steps.collect());
        self.jobs = compilers.len();
        self.taken.push(Shortcut::NoDriver);
    }

    fn tune(&mut self, tool: &dyn Compiler, case: &Case, recipe: &Recipe) {
        let mut arguments = std::mem::take(&mut self.last.program.arguments);
        let front_end = tool.front_end();
        let input = front_end.and_then(|front_end| front_end.input(&arguments));
        // Flags come and go around it, so it is marked by a text that no argument can hold.
        let input = input.map(|at| std::mem::replace(&mut arguments[at], "\0".into()));
        if front_end.is_some() && self.take(recipe, Shortcut::Quiet) {
            tool.quieten(&mut arguments);
        }
        if let Some(phase) = recipe.last_phase {
            tool.stop_after(phase, &mut arguments);
        }
        if let (Some(front_end), Some(tolerated)) = (front_end, &recipe.tolerated) {
            self.forbidden = front_end.sloppiness().to_vec();
            self.forbidden.retain(|warning| !tolerated.contains(warning));
            toolchain::forbid(&self.forbidden, &mut arguments);
        }
        let is_warm = self.has(Shortcut::Shim) && self.take(recipe, Shortcut::WarmStart);
        if let (Some(front_end), Some(argument)) = (front_end, input) {
            let path = normalize(&self.last.program.folder.join(&argument));
            let is_includable = !argument.contains(['"', '\n'])
                && !toolchain::needs_main_file(&arguments)
                && case.files.iter().any(|file| file.path == path);
            let is_late = is_warm && is_includable && self.take(recipe, Shortcut::LateStart);
            if is_late {
                front_end.allow_includes(&mut arguments);
            }
            let position = arguments.iter().position(|word| word == "\0").expect("the mark stays");
            arguments[position].clone_from(&argument);
            self.main = is_late.then_some(MainFile { argument, position, path });
        }
        self.last.program.arguments = arguments;
    }
}

/// A hash of the files that the command names, since a driver looks at whether they exist.
pub fn named_files(case: &Case) -> u64 {
    let mut hasher = FxHasher::default();
    for file in &case.files {
        let name = file.path.file_name().unwrap_or_default();
        if case.command.contains(&*name.to_string_lossy()) {
            file.path.hash(&mut hasher);
        }
    }
    hasher.finish()
}

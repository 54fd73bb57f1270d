//! Turns rules on system calls into one seccomp filter, for this processor's native programs and its 32-bit ones.
//!
//! `seccompiler` makes a program for one architecture and one action. This joins such programs end to end.

use std::collections::BTreeMap;
use std::io;
use std::mem::offset_of;

use libc::{BPF_ABS, BPF_JA, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_K, BPF_LD, BPF_RET, BPF_W, seccomp_data};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
    TargetArch, sock_filter,
};

use crate::checked;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Allow,
    /// With 0, the call succeeds and does nothing.
    Fail(i32),
    AskKeeper,
    /// Stops for the tracer, which gets this number.
    Trace(u16),
}

/// The first rule that fits a call decides.
pub struct Rule {
    /// Names, separated by spaces. Each architecture has only some of them.
    pub calls: &'static str,
    /// All must hold.
    conditions: Vec<SeccompCondition>,
    action: Action,
}

impl Action {
    pub fn on(self, calls: &'static str) -> Rule {
        Rule { calls, conditions: Vec::new(), action: self }
    }

    fn code(self) -> u32 {
        match self {
            Self::Allow => libc::SECCOMP_RET_ALLOW,
            Self::Fail(error) => libc::SECCOMP_RET_ERRNO | error as u32,
            Self::AskKeeper => libc::SECCOMP_RET_USER_NOTIF,
            Self::Trace(data) => libc::SECCOMP_RET_TRACE | u32::from(data),
        }
    }
}

impl Rule {
    pub fn with(self, argument: u8, value: i32) -> Self {
        self.with_bits(argument, !0, value)
    }

    pub fn with_bits(mut self, argument: u8, mask: i32, value: i32) -> Self {
        let [mask, value] = [mask, value].map(|bits| u64::from(bits as u32));
        let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, SeccompCmpOp::MaskedEq(mask), value);
        self.conditions.push(condition.expect("a call has six arguments"));
        self
    }
}

pub struct Architecture {
    /// Its `AUDIT_ARCH` in linux/audit.h.
    id: u32,
    pub number: fn(&str) -> Option<i32>,
    pub name: fn(usize) -> Option<&'static str>,
}

macro_rules! architecture {
    ($id:expr, $table:ty) => {
        Architecture {
            id: $id,
            number: |name| Some(name.parse::<$table>().ok()?.id()),
            name: |number| Some(<$table>::new(number)?.name()),
        }
    };
}

#[cfg(target_arch = "x86_64")]
pub const ARCHITECTURES: &[Architecture] =
    &[architecture!(0xc000_003e, syscalls::Sysno), architecture!(0x4000_0003, syscalls::x86::Sysno)];
#[cfg(target_arch = "aarch64")]
pub const ARCHITECTURES: &[Architecture] = &[architecture!(0xc000_00b7, syscalls::Sysno)];

pub fn name_of(call: &seccomp_data) -> Option<&'static str> {
    (ARCHITECTURES.iter().find(|known| known.id == call.arch)?.name)(call.nr as usize)
}

/// Calls from `first_unknown` on fail as if the kernel lacked them. Returns what `seccomp` does: with
/// [`Action::AskKeeper`], the descriptor on which the keeper is asked.
pub fn install(rules: &[Rule], first_unknown: u32) -> io::Result<i32> {
    let mut program = Vec::new();
    for architecture in ARCHITECTURES {
        let mut part = vec![
            load(offset_of!(seccomp_data, nr)),
            unless_skip_one(BPF_JGE, first_unknown),
            answer(Action::Fail(libc::ENOSYS).code()),
        ];
        for same in rules.chunk_by(|a, b| a.action == b.action) {
            part.extend(compile(same, architecture).map_err(io::Error::other)?);
        }
        part.push(answer(Action::Allow.code()));
        let is_other = sock_filter { jt: 1, jf: 0, ..unless_skip_one(BPF_JEQ, architecture.id) };
        program.extend([load(offset_of!(seccomp_data, arch)), is_other, skip(part.len())].into_iter().chain(part));
    }
    // Another architecture's calls have other numbers, and would pass unseen.
    program.push(answer(libc::SECCOMP_RET_KILL_PROCESS));

    // Without this flag, older kernels slow every filtered process with a speculation barrier.
    let mut flags = libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    if rules.iter().any(|rule| rule.action == Action::AskKeeper) {
        flags |= libc::SECCOMP_FILTER_FLAG_NEW_LISTENER;
    }
    let program = libc::sock_fprog { len: program.len() as u16, filter: program.as_mut_ptr().cast() };
    // SAFETY: `program` points at its instructions, which the kernel copies.
    checked(unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &raw const program) } as i32)
}

/// Instructions that answer a call which fits one of `rules`, and pass any other on to what follows them.
fn compile(rules: &[Rule], architecture: &Architecture) -> Result<BpfProgram, seccompiler::BackendError> {
    let mut by_number = BTreeMap::<i64, Vec<SeccompRule>>::new();
    for rule in rules {
        for number in rule.calls.split_whitespace().filter_map(architecture.number) {
            let conditions = (!rule.conditions.is_empty()).then(|| SeccompRule::new(rule.conditions.clone()));
            by_number.entry(number.into()).or_default().extend(conditions.transpose()?);
        }
    }
    let (fits, passes) = (SeccompAction::Trap, SeccompAction::Allow);
    let filter = SeccompFilter::new(by_number, passes.clone(), fits.clone(), TargetArch::x86_64)?;
    let program = BpfProgram::try_from(filter)?;
    // It starts with a check of the architecture, which `install` has made already.
    let checked = program.iter().position(|it| *it == answer(libc::SECCOMP_RET_KILL_PROCESS)).expect("it checks");
    let (fits, passes) = (answer(fits.into()), answer(passes.into()));
    let rest = program.iter().enumerate().skip(checked + 1).map(|(at, instruction)| match instruction {
        _ if *instruction == fits => answer(rules[0].action.code()),
        _ if *instruction == passes => skip(program.len() - at - 1),
        _ => instruction.clone(),
    });
    Ok(rest.collect())
}

fn instruction(code: u32, k: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k }
}

fn load(offset: usize) -> sock_filter {
    instruction(BPF_LD | BPF_W | BPF_ABS, offset as u32)
}

fn answer(code: u32) -> sock_filter {
    instruction(BPF_RET | BPF_K, code)
}

fn skip(count: usize) -> sock_filter {
    instruction(BPF_JMP | BPF_JA, count as u32)
}

fn unless_skip_one(comparison: u32, value: u32) -> sock_filter {
    sock_filter { jf: 1, ..instruction(BPF_JMP | comparison | BPF_K, value) }
}

use std::io::{BufRead, BufReader};
use std::net::{TcpListener, UdpSocket};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{SocketAddr, UnixDatagram, UnixListener};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use super::*;
use crate::run::{Error, Status};

#[test]
fn builds_and_runs_a_program_and_reads_a_file_back() {
    let case = case(
        "gcc-12 src/a.c && ./a.out >said; kill -SEGV $$",
        &[("src/a.c", "#include <stdio.h>\nint main() { puts(\"hi\"); }")],
    );
    for pool in pools(View::Machine) {
        let options = RunOptions { read_back: Some(Path::new("said")), ..RunOptions::default() };
        let outcome = pool.run(0, &case, options).unwrap();
        assert_eq!(outcome.status, Status::Signalled(libc::SIGSEGV));
        assert_eq!(outcome.read_back.unwrap(), b"hi\n");
        assert_eq!(pool.usage().runs, 1);
    }
}

#[test]
fn no_run_sees_what_an_earlier_one_did() {
    let (both, one) = ([("a", "1"), ("d/b", "2")], [("a", "1")]);
    for pool in pools(View::Machine) {
        assert!(run(&pool, "mkdir -p x/y; touch o x/y/z $TMPDIR/t; chmod 0 x", &both).status.is_success());
        assert_eq!(printed(&pool, "ls -A . $TMPDIR | grep -v :; echo 9 >a", &both), "a\nd\n\n");
        assert_eq!(printed(&pool, "cat a d/b", &both), "12");
        assert_eq!(printed(&pool, "ls -A", &one), "a\n");
    }
}

#[test]
fn reads_the_users_files_but_changes_none() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("file");
    fs::write(&file, "mine").unwrap();
    let state = || fs::metadata(&file).map(|file| (file.permissions(), file.modified().unwrap())).unwrap();
    let before = state();
    for pool in pools(View::Machine) {
        let folder = folder.path().display();
        assert_eq!(printed(&pool, &format!("cat {folder}/file"), &[]), "mine");
        for change in [
            "echo >>file",
            "truncate -s0 file",
            "rm file",
            "mv file b",
            "touch b",
            "chmod 0 file",
            "touch -d 2001-01-01 file",
            "ln file $TMPDIR/hard",
            "ln -s $PWD/file $TMPDIR/soft; echo >>$TMPDIR/soft || chmod 0 $TMPDIR/soft",
            "exec 3<file; echo >>/proc/self/fd/3",
            "perl -e 'open F, q(file); chmod 0, *F or truncate q(file), 0 or exit 1'",
            "mkdir b || mkfifo b || ln -s file b",
        ] {
            let outcome = run(&pool, &format!("cd {folder} && {change}"), &[]);
            assert!(!outcome.status.is_success(), "{change} under {}", pool.backend());
        }
    }
    assert_eq!((fs::read(&file).unwrap(), state()), (b"mine".into(), before));
}

#[test]
fn reaches_no_socket_and_no_other_process() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("socket");
    let _unix = UnixListener::bind(&path).unwrap();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let name = format!("pith-test-{}", std::process::id());
    let _abstract = UnixListener::bind_addr(&SocketAddr::from_abstract_name(&name).unwrap()).unwrap();
    let datagrams = folder.path().join("datagrams");
    let _datagrams = UnixDatagram::bind(&datagrams).unwrap();
    let perl = |test: String| format!("perl -MSocket -e '{test} or exit 1'");
    let connect = |to| perl(format!("socket(S, AF_UNIX, SOCK_STREAM, 0) && connect(S, pack_sockaddr_un(qq({to})))"));
    let mut bystander = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let other = bystander.id();
    let attempts = [
        format!("exec 3<>/dev/tcp/127.0.0.1/{}", tcp.local_addr().unwrap().port()),
        format!("echo >/dev/udp/127.0.0.1/{}", udp.local_addr().unwrap().port()),
        connect(path.display().to_string()),
        connect(format!(r"\0{name}")),
        perl(format!(
            "socketpair(S, T, AF_UNIX, SOCK_DGRAM, 0) && send(S, 1, 0, pack_sockaddr_un(q({})))",
            datagrams.display()
        )),
        format!("kill -0 {other}"),
        perl(format!("syscall({}, {other}, {other}, 0) == 0", libc::SYS_tgkill)),
        perl(format!("syscall({}, {other}, 0, 0, 0) == 0", libc::SYS_prlimit64)),
        format!("cat /proc/{other}/environ"),
        format!("cat /proc/{other}/maps | grep -q ."),
        format!("cd /proc/{other}/root"),
    ];
    for attempt in &attempts {
        assert!(Command::new("bash").args(["-c", attempt]).output().unwrap().status.success(), "{attempt}");
    }
    for pool in pools(View::Machine).into_iter().chain(pools_as_with_gpu()) {
        for attempt in &attempts {
            assert_eq!(run(&pool, attempt, &[]).status, Status::Exited(1), "{attempt} under {}", pool.backend());
        }
    }
    drop(bystander.stdin.take());
    assert!(bystander.wait().unwrap().success());
}

fn pools_as_with_gpu() -> [Pool; 3] {
    sandboxes(View::Machine).map(|sandbox| Pool::start(&Sandbox { has_gpu: true, ..sandbox }, 1).unwrap())
}

#[test]
fn a_gpus_tools_may_talk_to_each_other_and_name_their_threads() {
    let talk = |name: &str| {
        let open = format!("$a = pack_sockaddr_un(qq({name})); socket($_, AF_UNIX, SOCK_STREAM, 0) for L, C");
        format!("perl -MSocket -e '{open}; bind(L, $a) && listen(L, 1) && connect(C, $a) && accept(S, L) or exit 1'")
    };
    let naming = "perl -e 'sysopen(F, qq(/proc/self/task/$$/comm), 577) or exit 1'";
    let own_name = talk(&format!(r"\0pith-own-{}", std::process::id()));
    for (pool, has_own_names) in pools_as_with_gpu().iter().zip([true, true, false]) {
        let works = |line: &str| run(pool, line, &[]).status.is_success();
        assert_eq!([&talk("here"), naming, &own_name].map(works), [true, true, has_own_names], "{}", pool.backend());
    }
    for pool in pools(View::Machine) {
        assert_eq!(run(&pool, &talk("here"), &[]).status, Status::Exited(1));
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn programs_of_32_bits_run_under_the_same_guards() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("file");
    fs::write(&file, "mine").unwrap();
    let source = r#"#include <stdio.h>
        #include <sys/socket.h>
        #include <sys/stat.h>
        #include <sys/syscall.h>
        #include <unistd.h>
        int main(int count, char **words) {
            long direct = syscall(SYS_socket, AF_UNIX, SOCK_STREAM, 0);
            printf("%d %ld %d %d", socket(AF_UNIX, SOCK_STREAM, 0), direct, chmod(words[1], 0), chmod("a.c", 0600));
        }"#;
    for pool in pools(View::Machine) {
        let line = format!("gcc-12 -m32 a.c && ./a.out {}", file.display());
        assert_eq!(printed(&pool, &line, &[("a.c", source)]), "-1 -1 -1 0", "{}", pool.backend());
    }
}

#[test]
fn has_no_privileges_and_learns_nothing_of_other_scratch_space() {
    let other = tempfile::tempdir_in("/dev/shm").unwrap();
    fs::set_permissions(&other, PermissionsExt::from_mode(0o755)).unwrap();
    fs::write(other.path().join("file"), "theirs").unwrap();
    let other = other.path().display();
    let (init, watch) = (libc::SYS_inotify_init1, libc::SYS_inotify_add_watch);
    let watch = format!("perl -e 'exit(syscall({watch}, syscall({init}, 0), shift, 256) < 0)' {other}");
    assert!(Command::new("bash").args(["-c", &watch]).status().unwrap().success());
    for pool in [View::Machine, View::System { toolchains: Vec::new() }].map(pools).iter().flatten() {
        for attempt in [&format!("cat {other}/file"), &watch, "grep 'CapPrm:.*[1-9a-f]' /proc/self/status"] {
            assert_eq!(run(pool, attempt, &[]).status, Status::Exited(1), "{attempt} under {}", pool.backend());
        }
    }
}

#[test]
fn the_system_view_has_its_toolchains_and_nothing_else() {
    let private = tempfile::Builder::new().permissions(PermissionsExt::from_mode(0o700)).tempdir().unwrap();
    let (toolchain, secret) = (private.path().join("kit"), private.path().join("secret"));
    fs::create_dir_all(toolchain.join("bin")).unwrap();
    fs::copy("/bin/echo", toolchain.join("bin/kit-cc")).unwrap();
    fs::write(&secret, "secret").unwrap();
    for sandbox in sandboxes(View::System { toolchains: vec![toolchain] }) {
        let line =
            format!("kit-cc found; cat {} /etc/hostname; [ $UID != 0 ] && echo ${{CARGO-bare}}", secret.display());
        let line = format!("exec 2>/dev/null; {line}");
        assert_eq!(printed(&Pool::start(&sandbox, 1).unwrap(), &line, &[]), "found\nbare\n");
        let mut job = sandbox.spawn(&env::current_exe().unwrap(), as_helper(&line)).unwrap();
        assert_eq!(helper_says(job.child.stdout.take().unwrap(), 2), ["found", "bare"]);
    }
}

#[test]
fn refuses_an_older_landlock() {
    let [.., oldest] = sandboxes(View::Machine);
    let older = Sandbox { newest_landlock: OLDEST_LANDLOCK - 1, ..oldest };
    assert!(matches!(older.check(), Err(Error::NoSandbox(reason)) if reason.contains("Linux 6.2")));
}

#[test]
fn leaves_nothing_behind_when_killed() {
    for backend in Backend::ALL {
        let mark = format!("900.{}{}", std::process::id(), backend as u8);
        let mut pith = Command::new(env::current_exe().unwrap())
            .args(as_helper(&format!("echo $TMPDIR\n---\nsetsid sleep {mark} & wait")))
            .env("PITH_SANDBOX", backend.to_string())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut stdout = pith.stdout.take().unwrap();
        let scratch = helper_says(&mut stdout, 1).remove(0);
        wait_until(|| is_running(&mark));
        assert_eq!(Path::new(&scratch).exists(), backend == Backend::Landlock);
        pith.kill().unwrap();
        pith.wait().unwrap();
        wait_until(|| !is_running(&mark) && !Path::new(&scratch).exists());
    }
}

fn wait_until(condition: impl Fn() -> bool) {
    let met = (0..3000).any(|_| {
        thread::sleep(Duration::from_millis(10));
        condition()
    });
    assert!(met);
}

const HELPER: &str = "run::tests::isolation::runs_commands_for_another_test";
const SAYS: &str = "says: ";

/// The harness takes further words as filters that match no test.
fn as_helper(commands: &str) -> [&str; 5] {
    [HELPER, "--exact", "--nocapture", "--", commands]
}

fn helper_says(stdout: impl std::io::Read, count: usize) -> Vec<String> {
    let lines = BufReader::new(stdout).lines().map(Result::unwrap);
    lines.filter_map(|line| Some(line.split_once(SAYS)?.1.into())).take(count).collect()
}

/// Stands in for Pith where a test needs it in a process of its own.
#[test]
fn runs_commands_for_another_test() {
    let given = env::args().nth(5).filter(|_| env::args().nth(1).as_deref() == Some(HELPER));
    let pool = Pool::start(&Sandbox::new(View::Machine).unwrap(), 1).unwrap();
    for command in given.as_deref().unwrap_or("echo alone").split("\n---\n") {
        let output = printed(&pool, command, &[]);
        assert!(!output.is_empty());
        output.lines().for_each(|line| println!("{SAYS}{line}"));
    }
}

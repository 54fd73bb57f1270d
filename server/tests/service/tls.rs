//! TLS to a Postgres that takes nothing else, and to a server whose certificate is a company's own.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::client_job::Job;
use crate::harness::{CRASH_COMMAND, CRASH_SOURCE, Process, Server, data_folder, eventually, password, refusal, serve};
use crate::team::shell;

/// Writes `authority.crt`, and `server.crt` for 127.0.0.1 with `server.key`.
fn certify(folder: &Path) {
    let new = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";
    shell(
        folder,
        &format!(
            "{new} -subj /CN=authority -keyout authority.key -out authority.crt &&
             {new} -subj /CN=server -keyout server.key -out server.crt -CA authority.crt -CAkey authority.key \
                 -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:false"
        ),
    );
}

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

#[test]
fn the_service_runs_on_a_postgres_that_requires_tls() {
    let (data, port) = (data_folder(), free_port());
    let cluster = data.path().join("postgres/data");
    certify(&cluster);
    fs::write(cluster.join("pg_hba.conf"), "hostssl all all 127.0.0.1/32 scram-sha-256").unwrap();
    shell(&cluster, "chown --reference=. server.key");
    fs::set_permissions(&data, fs::Permissions::from_mode(0o755)).unwrap();
    let (owner, version) = (cluster.metadata().unwrap(), fs::read_to_string(cluster.join("PG_VERSION")).unwrap());
    let mut postgres = Command::new(format!("/usr/lib/postgresql/{}/bin/postgres", version.trim()));
    postgres.args(["-l", "-h127.0.0.1", &format!("-p{port}"), "--unix_socket_directories=", "-D"]).arg(&cluster);
    let _postgres = Process(postgres.uid(owner.uid()).gid(owner.gid()).current_dir("/").spawn().unwrap());
    eventually("Postgres is ready", || {
        fs::read_to_string(cluster.join("postmaster.pid")).is_ok_and(|it| it.contains("ready"))
    });

    let pith = |settings: &str| {
        let mut pith = serve(data.path());
        pith.env(
            "DATABASE_URL",
            format!("postgres://pith:{}@127.0.0.1:{port}/postgres?{settings}", password(data.path())),
        );
        pith
    };
    assert!(refusal(&mut pith("sslmode=disable")).contains("no encryption"));
    assert!(refusal(&mut pith("sslmode=verify-full")).contains("sslrootcert=FILE"));
    for settings in ["", "sslmode=require"] {
        Server::start(pith(settings).arg("--workers=0")).anonymous("/healthz").send().expect(200);
    }
    let server =
        Server::start(&mut pith(&format!("sslmode=verify-full&sslrootcert={}/authority.crt", cluster.display())));
    server.result(&server.submit(CRASH_COMMAND, "crash.c", CRASH_SOURCE));
}

#[test]
fn a_client_says_how_to_trust_a_certificate() {
    let (folder, address) = (tempfile::tempdir().unwrap(), format!("127.0.0.1:{}", free_port()));
    certify(folder.path());
    let mut server = Command::new("openssl");
    server.args(["s_server", "-www", "-cert", "server.crt", "-key", "server.key", "-accept", &address]);
    let _server = Process(server.current_dir(&folder).stdout(Stdio::null()).spawn().unwrap());
    eventually("it listens", || TcpStream::connect(&address).is_ok());
    let job = Job::new(&format!("https://{address}"), &[("crash.c", CRASH_SOURCE)]);
    job.fails(&format!("pith submit -- {CRASH_COMMAND}"), "SSL_CERT_FILE");
}

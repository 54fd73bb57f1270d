//! The other end goes away: Postgres for a while, or a client in the middle of a request.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Duration;

use rustix::process::Signal;

use crate::fleet::{Gate, database_url};
use crate::harness::{CRASH_COMMAND, Server, TOKEN, data_folder, eventually, serve, sql};

#[test]
fn while_postgres_is_away_the_service_says_so_and_loses_nothing() {
    let (data, gate) = (data_folder(), Gate::closed());
    let start_postgres = || Server::start(serve(data.path()).arg("--workers=0"));
    let mut owner = start_postgres();
    let server = gate.start(serve(&data.path().join("unused")).env("DATABASE_URL", database_url(data.path())));
    let url = gate.submit(&server);
    assert!(owner.end(Signal::TERM));

    for request in [server.request(&url), server.upload(CRASH_COMMAND).file("crash.c", "int a;")] {
        let answer = request.send();
        assert!(answer.header("retry-after").is_some());
        answer.expect_refusal(503, "no_database", "not answering");
    }
    assert!(server.request("/crashes").send().expect(503).text().contains("not answering"));
    server.anonymous("/healthz").send().expect(503);

    let _owner = start_postgres();
    eventually("it answers again", || server.anonymous("/healthz").send().status == 200);
    gate.open();
    server.result(&url);
    assert_eq!(sql(data.path(), "SELECT count(*) FROM reductions"), "1");
}

#[test]
fn a_client_that_stops_in_the_middle_leaves_nothing_behind() {
    let data = data_folder();
    let server = Server::start(serve(data.path()).args(["--workers=0", "--client-timeout=3"]));
    let begin = |start: &[u8]| {
        let mut stream = TcpStream::connect(server.origin.trim_start_matches("http://")).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream.write_all(start).unwrap();
        stream
    };
    let head = format!("HTTP/1.1\r\nHost: pith\r\nAuthorization: Bearer {TOKEN}\r\nContent-Length: {}\r\n", 64 << 20);
    let form = format!(
        "POST /api/v1/reductions {head}Content-Type: multipart/form-data; boundary=b\r\n\r\n\
         --b\r\nContent-Disposition: form-data; name=command\r\n\r\ncc a.c\r\n\
         --b\r\nContent-Disposition: form-data; name=file; filename=a.c\r\n\r\nint a;"
    );
    let mut bundle = format!("PUT /api/v1/bundles/{} {head}\r\n", "0".repeat(64)).into_bytes();
    bundle.extend(zstd::encode_all(&b"start"[..], 1).unwrap());

    // More of them than the server has room for at once.
    let silent: Vec<_> = [form.as_bytes(); 9].into_iter().chain([&bundle[..]]).map(begin).collect();
    let closed = [form.as_bytes(), &bundle].map(begin);
    closed.iter().for_each(|stream| stream.shutdown(Shutdown::Write).unwrap());
    let in_header = begin(b"GET /healthz HTTP/1.1\r\nHo");
    let last_words = |mut stream: TcpStream| {
        let mut answer = String::new();
        stream.read_to_string(&mut answer).expect("the server hangs up");
        answer
    };
    for answer in silent.into_iter().map(last_words) {
        assert!(answer.starts_with("HTTP/1.1 408") && answer.contains("went silent"), "{answer}");
    }
    assert!(closed.into_iter().chain([in_header]).map(last_words).all(|answer| !answer.starts_with("HTTP/1.1 2")));
    let stored = "SELECT (SELECT count(*) FROM reductions) + (SELECT count(*) FROM bundles)";
    eventually("nothing is stored", || sql(data.path(), stored) == "0");
    server.submit(CRASH_COMMAND, "crash.c", "int a;\n".repeat(300_000));
}

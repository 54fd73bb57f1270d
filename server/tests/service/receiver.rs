//! A webhook's receiver on loopback, which answers as the test tells it to.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};

use serde_json::Value;

use crate::harness::eventually;

pub struct Receiver(TcpListener);

/// Waits for its answer.
pub struct Post {
    stream: TcpStream,
    /// By their names in lower case.
    pub headers: HashMap<String, String>,
    pub body: String,
}

impl Receiver {
    pub fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        Self(listener)
    }

    pub fn address(&self) -> SocketAddr {
        self.0.local_addr().unwrap()
    }

    pub fn url(&self) -> String {
        format!("http://{}/hook", self.address())
    }

    pub fn has_caller(&self) -> bool {
        self.0.accept().is_ok()
    }

    #[track_caller]
    pub fn next(&self) -> Post {
        let mut caller = None;
        eventually("a message comes", || self.0.accept().map(|(stream, _)| caller = Some(stream)).is_ok());
        let mut reader = BufReader::new(caller.unwrap());
        let lines = (&mut reader).lines().map(Result::unwrap).skip(1);
        let headers: HashMap<_, _> = lines
            .map_while(|line| line.split_once(": ").map(|(name, value)| (name.to_lowercase(), value.to_owned())))
            .collect();
        let mut body = String::new();
        (&mut reader).take(headers["content-length"].parse().unwrap()).read_to_string(&mut body).unwrap();
        Post { stream: reader.into_inner(), headers, body }
    }
}

impl Post {
    /// `head` starts with the status. Returns the message.
    pub fn answer(mut self, head: &str) -> Value {
        write!(self.stream, "HTTP/1.1 {head}\r\nContent-Length: 0\r\n\r\n").unwrap();
        serde_json::from_str(&self.body).unwrap()
    }
}

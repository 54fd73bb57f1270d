//! The snippets in Settings, run as the page serves them.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use regex::Regex;

use crate::client_job::Job;
use crate::fleet::Fleet;
use crate::harness::{CRASH_SOURCE, TOKEN};

/// What its Copy button gives.
fn copied(page: &str, name: &str) -> String {
    let listing = Regex::new(&format!(r#"(?s)data-name="{name}".*?<pre[^>]*>(.*?)</pre>"#)).unwrap();
    let text = Regex::new("<[^>]*>").unwrap().replace_all(&listing.captures(page).unwrap()[1], "").into_owned();
    let character = |code: &regex::Captures<'_>| char::from(code[1].parse::<u8>().unwrap()).to_string();
    Regex::new(r"&#(\d+);").unwrap().replace_all(&text, character).into()
}

/// As a runner goes through a job whose build fails. Only the variables of the whole job reach every step.
fn as_script(workflow: &str) -> String {
    let (variables, steps) = workflow.strip_prefix("env:\n").unwrap().split_once("steps:\n").unwrap();
    let exports = variables.lines().map(|line| format!("export {}", line.trim().replacen(": ", "=", 1)));
    let runs = steps.lines().filter_map(|line| Some(line.split_once(" run: ")?.1.to_owned()));
    let lines = Vec::from_iter(["unset PITH_TOKEN".to_owned()].into_iter().chain(exports).chain(runs));
    lines.join("\n").replace("${{ secrets.PITH_TOKEN }}", TOKEN)
}

#[test]
fn each_snippet_brings_a_crash_to_the_service() {
    let fleet = Fleet::new();
    let compiler = fleet.gate.folder().join("clang++");
    fs::write(&compiler, "#!/bin/sh\nexec clang++-16 -x c++ \"$@\"\n").unwrap();
    fs::set_permissions(&compiler, fs::Permissions::from_mode(0o755)).unwrap();
    let _worker = fleet.hire(&[]);
    let page = fleet.request("/settings/ci").send().expect(200).text();
    let lists = "cmake_minimum_required(VERSION 3.20)\nproject(demo CXX)\nadd_library(demo a.cpp)\n";
    let scripts = [as_script(&copied(&page, "GitHub Actions")), copied(&page, "Any shell"), copied(&page, "curl")];
    for (earlier, script) in scripts.iter().enumerate() {
        let job = Job::new("", &[("CMakeLists.txt", lists), ("a.cpp", CRASH_SOURCE), ("kernel.cu", CRASH_SOURCE)]);
        job.step(&format!("export CXX=clang++-16 PATH={}:$PATH\n{script}", fleet.gate.folder().display()));
        let reductions = fleet.show("/api/v1/reductions")["items"].as_array().unwrap().clone();
        assert_eq!(reductions.len(), earlier + 1, "{script}");
        fleet.result(reductions[0]["url"].as_str().unwrap());
    }
}

//! Files that only came along reach neither the repro nor the holder of a share link.

use crate::harness::CRASH_SOURCE;
use crate::team::{Team, folder_with, shell, text, url};

#[test]
fn a_packed_folder_gives_away_only_what_the_command_needs() {
    let team = Team::new();
    let folder = folder_with(&[
        ("crash.c", "#include \"trap.h\"\n"),
        ("trap.h", CRASH_SOURCE),
        ("unnamed.flags", "-fno-crash-diagnostics"),
        ("deploy/keys.json", "hunter2"),
        ("other.c", "char *password = \"hunter2\";"),
    ]);
    let upload = team.upload("cat *.flags && clang-16 -fsyntax-only crash.c");
    let done = team.reduce(upload.part("archive", shell(folder.path(), "tar -cz .")));
    shell(team.download(&done, "repro").path(), "./repro.sh --original && test -f files/unnamed.flags");
    shell(team.download(&done, "original").path(), "test -f deploy/keys.json -a -f other.c");

    // One that fails shows its upload in the place of a result.
    let failed = team.upload("no-such-compiler crash.c").part("archive", shell(folder.path(), "tar -cz ."));
    let archives = ["/repro.tar.gz", "/original.tar.gz"];
    for (reduction, parts) in [(done, &archives[..]), (failed.send().json(), &archives[1..])] {
        let link = team.request(&format!("{}/shares", url(&reduction))).method("POST").send().expect(201).json();
        let addresses = parts.iter().chain(&["/best"]).map(|part| format!("{}{part}?", url(&reduction)));
        for address in addresses.chain([format!("{}?tab=diff&", text(&reduction["page"]))]) {
            let shown = team.service.anonymous(&format!("{address}share={}", text(&link["key"]))).send().expect(200);
            shell(folder_with(&[("it", shown.body)]).path(), "zgrep -a parser_crash it && ! zgrep -a hunter2 it");
        }
    }
}

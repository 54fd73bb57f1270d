//! Valgrind, which spends half of a short run on the C library's debug information.

use super::tool_name;

pub const PROGRAM: &str = "valgrind";

/// Takes a folder to keep files in, and a command. That gets a copy of the library with no link to the information.
const WITH_BARE_LIBRARY: &str = r#"test -f "$0/libc.so.6" || objcopy -R .note.gnu.build-id -R .gnu_debuglink \
    "$(ldd /bin/sh | awk '$1 == "libc.so.6" { print $3 }')" "$0/libc.so.6" 2> /dev/null
LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$0 exec "$@""#;

/// Leaves any other program as it is.
pub fn start_sooner(arguments: &mut Vec<String>, folder: &str) {
    if arguments.first().is_some_and(|program| tool_name(program) == PROGRAM) {
        arguments.insert(1, "--vgdb=no".into());
        arguments.splice(..0, ["sh", "-c", WITH_BARE_LIBRARY, folder].map(String::from));
    }
}

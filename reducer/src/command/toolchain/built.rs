//! The files that compilers write for other tools to read, known by how they start.

use bstr::ByteSlice;

use super::{llvm, tool_name};
use crate::case::{Case, File, Role, normalize};
use crate::command::arguments::Purpose;
use crate::command::invocation::Step;
use crate::command::mentions::mentions;
use crate::command::shell::quote;

/// clang's precompiled headers and modules.
const SERIALIZED_AST: &[u8] = b"CPCH";
const GCC_HEADER: &[u8] = b"gpch";
const ELF: &[u8] = b"\x7fELF";

/// Whether a compiler has yet to work on it: a precompiled header, a module, or an object for LTO.
pub fn holds_unfinished_code(bytes: &[u8]) -> bool {
    BinaryIr::of(bytes) == Some(BinaryIr::Llvm)
        || [SERIALIZED_AST, GCC_HEADER].iter().any(|start| bytes.starts_with(start))
        || (bytes.starts_with(ELF) && [".gnu.lto_", ".llvm.lto"].iter().any(|section| bytes.contains_str(section)))
}

/// Whether no edit of it as text could leave it readable. gfortran's modules are in gzip, and flang's have a checksum.
pub fn is_built(bytes: &[u8]) -> bool {
    let starts: [&[u8]; 7] = [SERIALIZED_AST, ELF, GCC_HEADER, b"!<arch>", b"\x1f\x8b", b"!mod$", b"\xef\xbb\xbf!mod$"];
    starts.iter().any(|start| bytes.starts_with(start))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryIr {
    Llvm,
    Mlir,
    Spirv,
}

/// Shell words that turn one kind of binary into text, and back.
pub struct Tools {
    kind: BinaryIr,
    disassembler: String,
    assembler: String,
}

impl BinaryIr {
    fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            // The second is the wrapper of Apple's targets.
            [b'B', b'C', 0xc0, 0xde, ..] | [0xde, 0xc0, 0x17, 0x0b, ..] => Some(Self::Llvm),
            [b'M', b'L', 0xef, b'R', ..] => Some(Self::Mlir),
            [3, 2, 0x23, 7, _, _, _, _, ..] => Some(Self::Spirv),
            _ => None,
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Llvm => "ll",
            Self::Mlir => "mlir",
            Self::Spirv => "spvasm",
        }
    }

    pub fn disassembler(self) -> &'static str {
        match self {
            Self::Llvm => "llvm-dis",
            Self::Mlir => "mlir-opt",
            Self::Spirv => "spirv-dis",
        }
    }

    /// Those of the same build as the program of `reader`, or else any. `find` gives what a line prints, as a word.
    pub fn tools(self, reader: &Step, find: &dyn Fn(&str) -> Option<String>) -> Tools {
        let program = &reader.program().text;
        let beside = |name: &str| find(&llvm::sibling_query(program, program, name)).unwrap_or_else(|| name.into());
        let (disassembler, assembler) = match self {
            Self::Llvm => (beside(self.disassembler()), beside("llvm-as")),
            Self::Spirv => (beside(self.disassembler()), beside("spirv-as")),
            Self::Mlir => {
                // Only a project's own optimizer knows its dialects.
                let mut tool = if tool_name(program).ends_with("-opt") { quote(program) } else { beside("mlir-opt") };
                let is_dialect =
                    |word: &str| word.contains("-allow-unregistered") || word.contains("-load-dialect-plugin=");
                for word in reader.words().iter().filter(|word| is_dialect(&word.text)) {
                    tool += &format!(" {}", quote(&word.text));
                }
                (tool.clone(), tool)
            }
        };
        Tools { kind: self, disassembler, assembler }
    }
}

impl Tools {
    pub fn disassemble(&self, binary: &str, text: &str) -> String {
        format!("{} {binary} -o {text}", self.disassembler)
    }

    /// `original` is what the binary held. Of these assemblers, only SPIR-V's needs a second step if the text `is_checked`.
    pub fn assemble(&self, text: &str, binary: &str, original: &[u8], is_checked: bool) -> String {
        let tool = &self.assembler;
        match self.kind {
            BinaryIr::Llvm => format!("{tool} {text} -o {binary}"),
            BinaryIr::Mlir => format!("{tool} --emit-bytecode {text} -o {binary}"),
            BinaryIr::Spirv => {
                let version = format!("--target-env spv{}.{}", original[6], original[5]);
                let check = if is_checked { format!(" && spirv-val {version} {binary}") } else { String::new() };
                format!("{tool} {version} {text} -o {binary}{check}")
            }
        }
    }
}

impl Case {
    /// The binaries among the files to reduce or, if there are no such files, among the command's operands.
    pub(crate) fn binary_ir(&self) -> Vec<(&File, BinaryIr)> {
        let named = mentions(&self.expanded_command(), &self.workdir).into_iter();
        let operands =
            Vec::from_iter(named.filter(|it| it.purpose == Purpose::Operand).map(|it| normalize(&it.joined())));
        let has_sources = self.reducible().next().is_some();
        let is_meant =
            |file: &&File| if has_sources { file.role == Role::Reduce } else { operands.contains(&file.path) };
        self.files.iter().filter(is_meant).filter_map(|file| Some((file, BinaryIr::of(&file.bytes)?))).collect()
    }
}

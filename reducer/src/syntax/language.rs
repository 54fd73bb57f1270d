//! Which language a file is in.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    /// With C++, CUDA, HIP and OpenCL.
    C,
    Python,
}

#[rustfmt::skip]
const EXTENSIONS: &[(Language, &[&str])] = &[
    (Language::C, &[
        "c", "i", "h", "cc", "cp", "cpp", "cxx", "c++", "ii", "cppm", "iim", "hh", "hpp", "hxx", "h++", "tcc",
        "ipp", "tpp", "inl", "inc", "def", "cu", "cuh", "cui", "hip", "hipi", "cl", "clcpp",
    ]),
    (Language::Python, &["py"]),
];

impl Language {
    /// The language that a file's name stands for.
    pub fn named_by(path: &Path) -> Option<Self> {
        let found = path.extension()?;
        let mut known = EXTENSIONS.iter();
        known
            .find(|(_, extensions)| extensions.iter().any(|one| found.eq_ignore_ascii_case(one)))
            .map(|&(language, _)| language)
    }

    /// The language to reduce a file as. Headers may have any name.
    pub fn of(path: &Path) -> Self {
        Self::named_by(path).unwrap_or(Self::C)
    }
}

//! Where a bad access to a GPU's global memory lands. Deleting code easily makes a null or stray pointer,
//! which faults with the same first line as an index that is off by one.

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

use crate::crash::frames::hex;
use crate::crash::pattern::byte_regex;

/// An index of this many bytes is ordinary, even from a null pointer or beyond a small buffer.
const NEAR: u64 = 1 << 24;
/// No 32-bit index of 16-byte elements gets further from its buffer.
const REACH: u64 = 1 << 36;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Region {
    Inside,
    After,
    Before,
    /// A good pointer with a wild index can get there.
    Far,
    /// Only a wild pointer can.
    Stray,
    Null,
    /// At an allocation of no bytes.
    Empty,
}

impl Region {
    /// From the indented lines of a report. Old versions of the tool do not name the nearest allocation.
    pub(super) fn of(lines: &[&[u8]]) -> Option<Self> {
        let find = |regex: &regex::bytes::Regex| lines.iter().find_map(|line| regex.captures(line));
        if hex(&find(byte_regex!(r"(?:Address|Access to|Access at) (0x[0-9a-f]+)"))?[1])? < NEAR {
            return Some(Self::Null);
        }
        let nearest = find(byte_regex!(
            r"is (?:inside|([\d,]+) bytes? (after|before)) the nearest allocation at \S+ of size ([\d,]+)"
        ))?;
        let number = |group| nearest.get(group)?.as_bytes().replace(",", "").to_str().ok()?.parse::<u64>().ok();
        let size = number(3)?;
        Some(match number(1) {
            _ if size == 0 => Self::Empty,
            None => Self::Inside,
            Some(distance) if distance > REACH => Self::Stray,
            Some(distance) if distance > NEAR.max(size) => Self::Far,
            Some(_) if &nearest[2] == b"after" => Self::After,
            Some(_) => Self::Before,
        })
    }

    /// For titles.
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Inside => "inside an allocation",
            Self::After => "past the end of an allocation",
            Self::Before => "before an allocation",
            Self::Far => "far from any allocation",
            Self::Stray => "through a stray pointer",
            Self::Null => "through a null pointer",
            Self::Empty => "at an empty allocation",
        }
    }

    /// For scripts, which can only count digits.
    pub(super) fn pattern(self) -> &'static str {
        match self {
            Self::Inside => "is inside the nearest allocation at [^ ]+ of size [1-9]",
            Self::After => "is [0-9,]{1,14} bytes? after the nearest allocation at [^ ]+ of size [1-9]",
            Self::Before => "is [0-9,]{1,14} bytes? before the nearest allocation at [^ ]+ of size [1-9]",
            Self::Far => "is [0-9,]{8,14} bytes (after|before) the nearest allocation",
            Self::Stray => "is [0-9,]{11,} bytes (after|before) the nearest allocation",
            Self::Null => " 0x0*[0-9a-f]{1,6} is ",
            Self::Empty => "the nearest allocation at [^ ]+ of size 0",
        }
    }
}

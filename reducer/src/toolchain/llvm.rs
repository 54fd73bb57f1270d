//! LLVM's tools that read IR. They have no driver, and nothing to turn off.

use super::Tool;

pub const NAMES: &[&str] = &["llc", "opt", "mlir-opt", "mlir-translate"];

pub struct IrTool;

impl Tool for IrTool {}

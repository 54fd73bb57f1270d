//! A pass's guesses about an edit. They need only be rough, since the search corrects them from its runs.

// The chance that the crash survives. Edits share a run for as long as the product stays near a half, so
// the first three differ in how many do: thousands, hundreds or dozens.
pub const CERTAIN: f32 = 0.9998;
pub const SURE: f32 = 0.999;
pub const SAFE: f32 = 0.98;
pub const LIKELY: f32 = 0.92;
pub const GOOD: f32 = 0.8;
/// The least that always joins a batch.
pub const FAIR: f32 = 0.65;
pub const EVEN: f32 = 0.5;
pub const POOR: f32 = 0.35;
pub const SLIM: f32 = 0.2;
pub const RARE: f32 = 0.1;
/// Gets a run only if it removes more than a token.
pub const REMOTE: f32 = 0.04;

// For `Draft::credit`: the tokens that later edits can be expected to remove thanks to this one.
pub const A_LITTLE_SIMPLER: f32 = 0.5;
pub const SIMPLER: f32 = 1.0;
pub const FREES_A_NAME: f32 = 3.0;
pub const FREES_A_LINE: f32 = 6.0;
pub const FREES_A_BLOCK: f32 = 15.0;

/// `none` at a share of 0, `all` at 1, and in proportion between them.
pub fn between(none: f32, all: f32, share: f32) -> f32 {
    none + (all - none) * share
}

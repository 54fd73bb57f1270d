//! The words that GLSL adds to the C family.

/// A scalar, vector, matrix or opaque type.
pub fn is_type(word: &str) -> bool {
    const FAMILIES: [&str; 5] = ["vec", "mat", "sampler", "image", "texture"];
    let family = word.trim_start_matches(['b', 'd', 'f', 'u']).trim_start_matches(|c: char| c.is_ascii_digit());
    let of_integers = word.strip_prefix('i').map(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()));
    let variants = [family].into_iter().chain(of_integers).flat_map(|it| FAMILIES.map(|name| it.strip_prefix(name)));
    matches!(word, "uint" | "float16_t" | "atomic_uint")
        || variants.flatten().any(|rest| rest.starts_with(['1', '2', '3', '4']) || rest.starts_with("Cube"))
}

#[rustfmt::skip]
pub fn is_qualifier(word: &str) -> bool {
    matches!(word,
        "in" | "out" | "inout" | "uniform" | "buffer" | "shared" | "attribute" | "varying" | "flat" | "smooth"
        | "noperspective" | "centroid" | "patch" | "invariant" | "precise" | "highp" | "mediump" | "lowp"
        | "coherent" | "restrict" | "readonly" | "writeonly")
}

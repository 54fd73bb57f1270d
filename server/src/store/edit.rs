//! A change to one field, which must not overwrite what its author never saw.

/// The field that someone else changed first.
pub struct Conflict(pub &'static str);

/// `was` is the value that the author started from, if they say. Two who make the same change agree.
pub(super) fn check<T: PartialEq>(
    field: &'static str,
    stored: &T,
    was: Option<&T>,
    new: Option<&T>,
) -> Result<(), Conflict> {
    match was.zip(new) {
        Some((was, new)) if stored != was && stored != new => Err(Conflict(field)),
        _ => Ok(()),
    }
}

/// Tells a field that is null from one that is left out.
pub(super) fn given<'de, D: serde::Deserializer<'de>, T: serde::Deserialize<'de>>(
    value: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(value).map(Some)
}

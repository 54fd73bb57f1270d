//! Numbers grouped by a small integer key, in two flat arrays.

#[derive(Default)]
pub struct Index {
    starts: Vec<u32>,
    values: Vec<u32>,
}

impl Index {
    /// Each key's values keep the order in which `pairs` gives them.
    pub fn new(keys: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let mut starts = vec![0u32; keys + 2];
        pairs.clone().for_each(|(key, _)| starts[key as usize + 2] += 1);
        for key in 2..starts.len() {
            starts[key] += starts[key - 1];
        }
        let mut values = vec![0; starts[keys + 1] as usize];
        pairs.for_each(|(key, value)| {
            let next = &mut starts[key as usize + 1];
            values[*next as usize] = value;
            *next += 1;
        });
        Self { starts, values }
    }

    pub fn slice(&self, key: u32) -> &[u32] {
        &self.values[self.starts[key as usize] as usize..self.starts[key as usize + 1] as usize]
    }

    pub fn get(&self, key: u32) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone + use<'_> {
        self.slice(key).iter().map(|&value| value as usize)
    }
}

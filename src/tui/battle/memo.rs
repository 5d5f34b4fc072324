/// The last result of a costly question, kept until the question changes.
pub(super) struct Memo<K, V>(Option<(K, V)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    pub fn get(&mut self, key: K, work_out: impl FnOnce() -> V) -> &mut V {
        self.0.take_if(|(kept, _)| *kept != key);
        &mut self.0.get_or_insert_with(|| (key, work_out())).1
    }
}

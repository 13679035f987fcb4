use std::collections::BinaryHeap;

/// A heap sort, for short lists. `sort_unstable` adds about a kilobyte to every export for each type that it is used with.
pub fn heap_sort<T: Ord>(items: &mut Vec<T>) {
    *items = BinaryHeap::from(std::mem::take(items)).into_sorted_vec();
}

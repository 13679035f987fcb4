//! Walks over numbered things that lead to one another: the points of a graph, or the states of a search.

/// For each thing, those that lead to it.
pub(crate) struct Backlinks {
    starts: Vec<u32>,
    sources: Vec<u32>,
}

impl Backlinks {
    pub(crate) fn of<I: Iterator<Item = u32>>(count: usize, onward: impl Fn(u32) -> I) -> Backlinks {
        let mut starts = vec![0; count + 1];
        (0..count as u32).flat_map(&onward).for_each(|to| starts[to as usize] += 1);
        (1..=count).for_each(|index| starts[index] += starts[index - 1]);
        let mut sources = vec![0; starts[count] as usize];
        for from in 0..count as u32 {
            for to in onward(from) {
                starts[to as usize] -= 1;
                sources[starts[to as usize] as usize] = from;
            }
        }
        Backlinks { starts, sources }
    }

    pub(crate) fn to(&self, thing: u32) -> impl Iterator<Item = u32> {
        self.sources[self.starts[thing as usize] as usize..self.starts[thing as usize + 1] as usize].iter().copied()
    }
}

/// Marks all that the marked things lead to.
pub(crate) fn spread<I: Iterator<Item = u32>>(mut is_marked: Vec<bool>, onward: impl Fn(u32) -> I) -> Vec<bool> {
    let mut ahead: Vec<u32> = (0..is_marked.len() as u32).filter(|thing| is_marked[*thing as usize]).collect();
    while let Some(thing) = ahead.pop() {
        ahead.extend(onward(thing).filter(|next| !std::mem::replace(&mut is_marked[*next as usize], true)));
    }
    is_marked
}

/// The things that can be reached, each after all that it leads to, but for a way back round a loop.
pub(crate) struct Order {
    pub(crate) last_first: Vec<u32>,
    /// Every loop has one of these in it.
    pub(crate) is_loop_head: Vec<bool>,
}

impl Order {
    pub(crate) fn of<I: Iterator<Item = u32>>(
        count: usize,
        roots: impl IntoIterator<Item = u32>,
        onward: impl Fn(u32) -> I,
    ) -> Order {
        let mut order = Order { last_first: Vec::new(), is_loop_head: vec![false; count] };
        let (mut is_begun, mut is_done) = (vec![false; count], vec![false; count]);
        for root in roots {
            let mut path =
                Vec::from_iter((!std::mem::replace(&mut is_begun[root as usize], true)).then(|| (root, onward(root))));
            while let Some((thing, rest)) = path.last_mut() {
                match rest.next() {
                    Some(next) if std::mem::replace(&mut is_begun[next as usize], true) => {
                        order.is_loop_head[next as usize] |= !is_done[next as usize];
                    }
                    Some(next) => path.push((next, onward(next))),
                    None => {
                        is_done[*thing as usize] = true;
                        order.last_first.push(*thing);
                        path.pop();
                    }
                }
            }
        }
        order
    }
}

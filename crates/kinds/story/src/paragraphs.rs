//! Makes paragraphs of a turn's lines. One is held back until the next line shows whether glue joins them.

use talefold_core::{Event, Sink};
use talefold_lang::Rendered;

#[derive(Default)]
pub(crate) struct Paragraphs {
    open: Option<Rendered>,
    /// What has happened since it began, and does not end it.
    held: Vec<Event>,
    /// Lines of nothing but tags, which go to the next line that has words.
    tags: Option<Rendered>,
}

impl Paragraphs {
    pub(crate) fn add_line(&mut self, mut line: Rendered, is_only_tags: bool, sink: &mut dyn Sink) {
        // The tags of a speaker's line, such as a mood, go to nobody else's.
        let is_anothers = |tags: &mut Rendered| {
            line.is_interrupted_by(tags) && (!line.is_empty() || (is_only_tags && tags.is_interrupted_by(&line)))
        };
        if let Some(tags) = self.tags.take_if(is_anothers) {
            self.close(sink);
            sink.emit(tags.into_event());
        }
        if line.is_empty() {
            if let Some(open) = self.open.as_mut().filter(|_| line.glue_before.is_some()) {
                open.glue_after = open.glue_after.or(line.glue_after);
            }
            if is_only_tags && line.has_tags() {
                self.tags.get_or_insert_default().append(line);
            }
            return;
        }
        if let Some(mut tags) = self.tags.take() {
            tags.append(line);
            line = tags;
        }
        match &mut self.open {
            Some(open)
                if (open.glue_after.is_some() || line.glue_before.is_some()) && !open.is_interrupted_by(&line) =>
            {
                open.append(line)
            }
            _ => {
                self.close(sink);
                self.open = Some(line);
            }
        }
    }

    /// A picture or a pause ends a paragraph. Anything else can happen in the middle of one.
    pub(crate) fn add_event(&mut self, event: Event, sink: &mut dyn Sink) {
        let ends_paragraph = matches!(event, Event::Image { .. } | Event::Pause { .. });
        self.held.push(event);
        if ends_paragraph || self.open.is_none() {
            self.close(sink);
        }
    }

    fn close(&mut self, sink: &mut dyn Sink) {
        self.open
            .take()
            .map(Rendered::into_event)
            .into_iter()
            .chain(self.held.drain(..))
            .for_each(|event| sink.emit(event));
    }

    pub(crate) fn finish(mut self, sink: &mut dyn Sink) {
        self.close(sink);
        self.tags.into_iter().for_each(|tags| sink.emit(tags.into_event()));
    }
}

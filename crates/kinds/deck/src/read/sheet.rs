//! A spreadsheet: a card a row and a property a column, made into the tree that the same deck has as JSON.

use talefold_compiler::document::{Data, Field, Node};
use talefold_compiler::index::SheetCells;
use talefold_compiler::{Loader, Problem, Snippet};
use talefold_core::name::nearest_of;
use talefold_core::{Span, quote};

use super::cells::{Cell, CellFlag, MOST_COLUMNS, body, filled, rows};
use super::columns::{Column, columns, is_known, is_text_heading};
use super::limits::{MOST_NAMED, too_many};
use super::mangled;
use super::number::number;
use crate::forms::known_key;

/// Title rows stand above the header, but not this many.
pub(super) const HEADER_WITHIN: usize = 50;

/// A sheet's headings, and the rows under them that may be cards.
pub(super) struct CardSheet {
    pub(super) header: Vec<Cell>,
    pub(super) columns: Vec<Option<Column>>,
    pub(super) rows: Vec<Vec<Cell>>,
    separator: u8,
}

pub(super) fn read(source: Snippet, loader: &mut Loader) -> Result<Node, Problem> {
    // A row of one cell fits every separator, so the one that makes the most of the header is taken.
    let headers = [b'\t', b';', b','].into_iter().filter_map(|separator| {
        let (index, width) = find_header(&mut rows(source, separator))?;
        Some((width, separator, index))
    });
    let (width, separator, above) = headers.max_by_key(|(width, ..)| *width).ok_or_else(|| no_header(source))?;
    // With one column, a spreadsheet that separates by semicolons has had no reason to quote commas.
    let separator = if width == 1 { 0 } else { separator };
    let mut rows = rows(source, separator).skip(above);
    let header = rows.next().unwrap_or_default();
    let rows = body(rows.inspect(|row| warn_of_stray_comma(row, header.len(), source, loader)));
    let mut card_sheet = CardSheet::of(header, rows, separator, loader)?;
    card_sheet.drop_totals(loader);
    card_sheet.warn_of_unheaded(loader);
    note_cells(&card_sheet, loader);
    Ok(card_sheet.into_deck(loader))
}

/// For a workbook, whose rows need no splitting. Unless it `may_have_totals`, they have been taken out already.
pub(super) fn sheet_of_grid<Rows: Iterator<Item = Vec<Cell>>>(
    source: Snippet,
    rows: impl Fn() -> Rows,
    may_have_totals: bool,
    loader: &mut Loader,
) -> Result<CardSheet, Problem> {
    let (above, _) = find_header(&mut rows()).ok_or_else(|| no_header(source))?;
    let mut rows = rows().skip(above);
    let mut header = rows.next().unwrap_or_default();
    let rows = body(rows);
    // A column that has no heading is as much a column as any other.
    let (width, span) = (rows.iter().flatten().map(Vec::len).max().unwrap_or(0), header[0].span);
    header.resize_with(width.max(header.len()), || Cell { text: String::new(), span, flag: None });
    let mut card_sheet = CardSheet::of(header, rows, b'\t', loader)?;
    if may_have_totals {
        card_sheet.drop_totals(loader);
    }
    card_sheet.warn_of_unheaded(loader);
    Ok(card_sheet)
}

/// How many rows are above it, and its width.
fn find_header(rows: &mut dyn Iterator<Item = Vec<Cell>>) -> Option<(usize, usize)> {
    let headers =
        rows.take(HEADER_WITHIN).enumerate().filter(|(_, row)| row.iter().any(|cell| is_text_heading(&cell.text)));
    let known = |row: &[Cell]| row.iter().filter(|cell| is_known(&cell.text)).count();
    headers.max_by_key(|(index, row)| (known(row), usize::MAX - index)).map(|(index, row)| (index, row.len()))
}

impl CardSheet {
    fn of(
        header: Vec<Cell>,
        rows: Result<Vec<Vec<Cell>>, Problem>,
        separator: u8,
        loader: &mut Loader,
    ) -> Result<CardSheet, Problem> {
        let extra = header.iter().filter(|cell| !cell.text.is_empty()).nth(MOST_NAMED);
        if let Some(extra) = extra.or(header.get(MOST_COLUMNS)) {
            return Err(too_many(extra.span, MOST_NAMED, "columns"));
        }
        let (columns, mut rows) = (columns(&header, loader), rows?);
        // A sheet pasted from a chat has a fence round it, and one printed in pages has its header again.
        let headings = &header[..filled(&header)];
        let is_header_again =
            |row: &Vec<Cell>| row.iter().map(|cell| &cell.text).eq(headings.iter().map(|cell| &cell.text));
        let is_blank = |row: &Vec<Cell>| row.iter().all(|cell| cell.text.is_empty() || cell.text == "```");
        rows.retain(|row| !is_blank(row) && !is_header_again(row));
        Ok(CardSheet { header, columns, rows, separator })
    }

    fn drop_totals(&mut self, loader: &mut Loader) {
        if let Some(totals) = self.rows.pop_if(|row| is_totals(row, self.separator)) {
            let problem =
                Problem::warning("no-text", totals[0].span, "this last row looks like totals, so it is not a card");
            loader.report(problem.hint("If it is one, move it up, or give it a hint."));
        }
    }

    fn warn_of_unheaded(&self, loader: &mut Loader) {
        let mut is_unheaded: Vec<bool> = self.header.iter().map(|heading| heading.text.is_empty()).collect();
        for (index, cell) in self.rows.iter().flat_map(|row| row.iter().enumerate().take(self.header.len()).skip(1)) {
            if !cell.text.is_empty() && std::mem::take(&mut is_unheaded[index]) {
                let problem =
                    Problem::warning("unknown-key", cell.span, "this column has no heading, so it is not read");
                loader.report(problem.hint("Give it one. To keep a column of notes, start its heading with `#`."));
            }
        }
    }

    pub(super) fn has_text(&self, row: &[Cell]) -> bool {
        let is_text = |column: &Column| matches!(column.key(), "html" | "image");
        row.iter()
            .zip(&self.columns)
            .any(|(cell, column)| !cell.text.is_empty() && column.as_ref().is_some_and(is_text))
    }

    pub(super) fn into_deck(self, loader: &mut Loader) -> Node {
        let cards = self.rows.iter().filter_map(|row| card(row, &self, loader)).collect();
        let span = self.header[0].span;
        let mut root = vec![field("cards", span, Data::List(cards))];
        if !loader.settings.iter().any(|setting| setting.key.eq_ignore_ascii_case("meters")) {
            root.push(field("meters", span, Data::List(meters_of(&self.columns, loader))));
        }
        Node { data: Data::Object(root), span }
    }
}

fn note_cells(CardSheet { header, rows, columns, separator }: &CardSheet, loader: &mut Loader) {
    if loader.index().is_none() {
        return;
    }
    let read = |row: &Vec<Cell>| {
        let cells = row.iter().zip(columns).map(|(cell, column)| column.as_ref().map_or("", |_| &cell.text).to_owned());
        (loader.sources.line(row[0].span), cells.collect())
    };
    let rows = [header].into_iter().chain(rows).map(read).collect();
    loader.with_index(|index| {
        index.sheets.push(SheetCells { file: header[0].span.file, separator: (*separator).into(), rows })
    });
}

/// A comma in unquoted text moves the cells after it along, which shows nothing if the last of them is empty.
fn warn_of_stray_comma(row: &[Cell], width: usize, source: Snippet, loader: &mut Loader) {
    let follows_comma = |cell: &&Cell| source.text[..cell.span.start as usize].ends_with(", ");
    let mut after_commas = row.iter().filter(|cell| !cell.text.is_empty()).filter(follows_comma);
    if row.len() > width && filled(row) <= width && after_commas.clone().count() == row.len() - width {
        let span = after_commas.next().map_or(row[0].span, |cell| cell.span);
        let problem =
            Problem::warning("syntax", span, "the comma before this starts a new cell, so the row is too long");
        loader.report(problem.hint("Put `\"` round a cell that has a comma in it, as a spreadsheet does."));
    }
}

fn is_totals(row: &[Cell], separator: u8) -> bool {
    let mut filled = row.iter().filter(|cell| !cell.text.is_empty());
    let is_label =
        |cell: &Cell| known_key(cell.text.trim_end_matches(':'), &["total", "totals", "sum", "grandTotal"]).is_some();
    filled.next().is_some_and(is_label)
        && filled.clone().count() > 0
        && filled.all(|cell| matches!(number(&cell.text, cell.span, separator), Ok(Some(_))))
}

fn field(key: &str, span: Span, data: Data) -> Field {
    Field { key: key.to_owned(), key_span: span, value: Node { data, span } }
}

fn no_header(source: Snippet) -> Problem {
    let first = source.lines().map(Snippet::trim).find(|line| !line.is_empty()).unwrap_or(source);
    let words = source.text.lines().take(HEADER_WITHIN).flat_map(|line| line.split([',', ';', '\t']));
    let typo =
        words.map(|word| word.trim_matches([' ', '"'])).find(|word| nearest_of(word, ["text", "html"]).is_some());
    let problem = Problem::error("no-cards", first.span(), "no row has a column called `text`, so there are no cards");
    problem.hint(
        typo.map_or(
            "Put a row of headings above the cards, such as `text, left hint, right hint`.".to_owned(),
            |typo| format!("Is {} meant to be `text`?", quote(typo)),
        ),
    )
}

fn card(row: &[Cell], card_sheet: &CardSheet, loader: &mut Loader) -> Option<Node> {
    let mut fields = Vec::new();
    for (index, cell) in row.iter().enumerate().filter(|(_, cell)| !cell.text.is_empty()) {
        if cell.flag == Some(CellFlag::Unclosed) {
            let problem = Problem::error("syntax", cell.span, "the quote that opens this cell is never closed");
            loader.report(problem.hint("Add a `\"` where the cell ends."));
            return None;
        }
        match card_sheet.columns.get(index) {
            Some(Some(column)) => {
                let data = value(cell, column.key(), card_sheet.separator, loader);
                if let Some(data) = loader.accept(data) {
                    insert(&mut fields, &column.path, column.header, Node { data, span: cell.span });
                }
            }
            Some(None) => {}
            None => {
                let problem = Problem::error("syntax", cell.span, "this row has more cells than there are columns");
                loader
                    .report(problem.hint("Put `\"` round a cell that has the separator in it, as a spreadsheet does."));
                return None;
            }
        }
    }
    let span = fields.first()?.value.span;
    if !fields.iter().any(|field| matches!(field.key.as_str(), "html" | "image")) {
        // Text that could not be read has been reported.
        if !card_sheet.has_text(row) {
            let problem = Problem::warning("no-text", span, "this row has no text, so it is not a card");
            loader.report(problem.hint("Give it some, or clear the row."));
        }
        return None;
    }
    Some(Node { data: Data::Object(fields), span })
}

fn insert(fields: &mut Vec<Field>, path: &[String], heading: Span, value: Node) {
    let [key, rest @ ..] = path else { return };
    if rest.is_empty() {
        return fields.push(Field { key: key.clone(), key_span: heading, value });
    }
    if !fields.iter().any(|field| field.key == *key) {
        fields.push(field(key, value.span, Data::Object(Vec::new())));
    }
    if let Some(Data::Object(inner)) =
        fields.iter_mut().find(|field| field.key == *key).map(|field| &mut field.value.data)
    {
        insert(inner, rest, heading, value);
    }
}

fn value(cell: &Cell, key: &str, separator: u8, loader: &mut Loader) -> Result<Data, Problem> {
    let Cell { text, span, .. } = cell;
    let list = |pieces: &mut dyn Iterator<Item = &str>| {
        let pieces = pieces.map(str::trim).filter(|piece| !piece.is_empty());
        Data::List(pieces.map(|piece| Node { data: Data::Text(piece.to_owned()), span: *span }).collect())
    };
    let words = match key {
        "when" | "push" => Some(list(&mut text.split(|ch: char| ch == ',' || ch.is_whitespace()))),
        "sequence" | "cardSet" => Some(list(&mut text.lines())),
        "html" | "hint" | "preview" | "card" | "do" | "if" | "id" | "type" | "stage" | "image" | "speaker"
        | "portrait" | "cssClass" => Some(Data::Text(text.clone())),
        _ => None,
    };
    mangled::check(cell, words.is_none())?.into_iter().for_each(|warning| loader.report(warning));
    let read_number = || Ok(number(text, *span, separator)?.map_or_else(|| Data::Text(text.clone()), Data::Number));
    words.map_or_else(read_number, Ok)
}

/// A meter for each variable that a column rewards, but for those that the game declares as plain variables.
fn meters_of(columns: &[Option<Column>], loader: &Loader) -> Vec<Node> {
    let mut named: Vec<(&String, Span)> = Vec::new();
    for column in columns.iter().flatten() {
        if let Some(variable) = column.path.get(2).filter(|variable| loader.variables.find(variable).is_none())
            && !named.iter().any(|(earlier, _)| *earlier == variable)
        {
            named.push((variable, column.header));
        }
    }
    named
        .into_iter()
        .map(|(variable, span)| Node {
            data: Data::Object(vec![field("name", span, Data::Text(variable.clone()))]),
            span,
        })
        .collect()
}

//! A page as text. The colours are taken out again when the output is not a terminal.

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, Width, presets};
use unicode_width::UnicodeWidthStr;

use super::page::{Bar, Block, Line, Page, Table};
use crate::text::printable;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const HEADING: Style = AnsiColor::Cyan.on_default().bold();
const INDENT: &str = "  ";

pub fn render(page: &Page, width: usize) -> String {
    let mut out = styled(BOLD, wrap(&page.title, "", "", width)) + &styled(DIM, wrap(&page.byline, "", "", width));
    for (index, sentence) in page.answer.iter().enumerate() {
        let lines = wrap(sentence, "", "", width);
        out += &if index == 0 { format!("\n{}", styled(BOLD, lines)) } else { lines };
    }
    for section in page.sections.iter().filter(|section| section.on_screen) {
        let blocks: String = section.blocks.iter().map(|each| block(each, width)).collect();
        if !blocks.is_empty() {
            out += &format!("\n{}{blocks}", styled(HEADING, wrap(&section.heading, "", "", width)));
        }
    }
    out
}

fn styled(style: Style, lines: String) -> String {
    format!("{style}{}{style:#}\n", lines.trim_end())
}

fn wrap(text: &str, first: &str, rest: &str, width: usize) -> String {
    let layout = textwrap::Options::new(width).initial_indent(first).subsequent_indent(rest);
    textwrap::fill(&printable(text), layout.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}

fn block(block: &Block, width: usize) -> String {
    match block {
        Block::Text(text) => wrap(text, INDENT, INDENT, width),
        Block::Note(text) => styled(DIM, wrap(text, INDENT, INDENT, width)),
        Block::List(items) => items.iter().map(|item| wrap(item, "  - ", "    ", width)).collect(),
        Block::Table(rows) => table(rows, width),
        Block::Bars(shares) => bars(shares, width),
        Block::Story(lines) => lines.iter().map(|line| story_line(line, width)).collect(),
        Block::Chart(_) => String::new(),
    }
}

fn table(table: &Table, width: usize) -> String {
    let mut grid = comfy_table::Table::new();
    grid.load_style(presets::NOTHING).set_content_arrangement(ContentArrangement::Dynamic).set_width(width as u16);
    grid.add_rows([&table.head].into_iter().chain(&table.rows).map(|row| row.iter().map(|cell| printable(cell))));
    for (index, (column, &wordy)) in grid.column_iter_mut().zip(&table.wordy).enumerate() {
        let widest = table.rows.iter().map(|row| row[index].width()).max().unwrap_or(0);
        let words = [&table.head].into_iter().chain(&table.rows).flat_map(|row| row[index].split(' '));
        let longest_word = words.map(str::width).max().unwrap_or(0).min(30);
        // Words and headings may wrap; a figure may not, nor a flag that is to be copied.
        let least = if wordy && !table.head[index].starts_with("--") { widest.min(14) } else { widest };
        column
            .set_padding((2, 0))
            .set_constraint(ColumnConstraint::LowerBoundary(Width::Fixed(least.max(longest_word).min(200) as u16 + 2)));
        column.set_cell_alignment(if wordy { CellAlignment::Left } else { CellAlignment::Right });
    }
    grid.trim_fmt() + "\n"
}

fn bars(bars: &[Bar], width: usize) -> String {
    let labels = bars.iter().map(|bar| bar.label.width()).max().unwrap_or(0);
    let room = width.saturating_sub(labels + 38).clamp(10, 40);
    let line = |bar: &Bar| {
        let eighths = (bar.share.or_zero() * (8 * room) as f64).round() as usize;
        let drawn = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        format!("{INDENT}{:labels$}  {drawn:room$}  {}\n", bar.label, bar.figure)
    };
    bars.iter().map(line).collect()
}

fn story_line(line: &Line, width: usize) -> String {
    let indent = INDENT.repeat(line.depth + 1);
    let text = line.who.as_ref().map_or(line.text.clone(), |who| format!("{who}: {}", line.text));
    let lines = wrap(&text, &indent, &format!("{indent}    "), width);
    if line.is_heading { styled(BOLD, lines) } else { lines }
}

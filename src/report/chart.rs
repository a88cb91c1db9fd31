//! Charts. They place things by percentages and not in a `viewBox`, so their text keeps its size on a phone.

use maud::{Markup, html};

use super::numbers::compact;
use super::scale::Scale;
use super::text::clipped;

pub(super) const COLOURS: usize = 8;

pub(super) fn colour(index: usize) -> String {
    format!("c{}", index % COLOURS)
}

/// A coordinate, without digits that nobody could see.
pub(super) fn px(value: f64) -> String {
    ((value * 100.0).round() / 100.0).to_string()
}

pub(super) fn share(place: f64) -> String {
    px(place) + "%"
}

/// A drawing of a fixed shape, which shrinks to fit the page and grows to at most `zoom` times its size.
/// A path in it gets a head with `marker-end="url(#head)"`.
pub(super) fn drawing(label: &str, [width, height]: [f64; 2], zoom: f64, content: &Markup) -> Markup {
    html! {
        svg.drawing role="img" aria-label=(label) viewBox={ "0 0 " (px(width)) " " (px(height)) }
            style={ "max-width:" (px(width * zoom)) "px" } {
            marker #head viewBox="0 0 8 8" refX="7" refY="4" markerWidth="8" markerHeight="8" orient="auto"
                markerUnits="userSpaceOnUse" { path d="M0 0L8 4L0 8z" {} }
            (content)
        }
    }
}

pub(super) struct Series {
    pub(super) name: String,
    pub(super) colour: usize,
    pub(super) points: Vec<(f64, f64)>,
    /// The outline of a shaded band, if it has one.
    pub(super) band: Vec<(f64, f64)>,
}

impl Series {
    pub(super) fn new(name: impl Into<String>, colour: usize, points: impl Iterator<Item = (f64, f64)>) -> Self {
        Self { name: name.into(), colour, points: points.collect(), band: Vec::new() }
    }

    /// Dashes as well as colours tell lines apart.
    fn class(&self) -> String {
        format!("line {} d{}", colour(self.colour), self.colour % 3)
    }
}

pub(super) fn heights(series: &[Series]) -> impl Iterator<Item = f64> {
    series.iter().flat_map(|series| series.points.iter().chain(&series.band)).map(|&(_, y)| y)
}

/// Lines over two named axes. A script may move the cursor.
pub(super) fn lines(series: &[Series], x: (&str, Scale), (y_name, y): (&str, Scale), has_cursor: bool) -> Markup {
    let path = |points: &[(f64, f64)]| {
        let point = |&(across, up): &(f64, f64)| format!("{},{}", px(x.1.place(across)), px(100.0 - y.place(up)));
        points.iter().map(point).collect::<Vec<_>>().join(" ")
    };
    let is_first = |index: usize| series[..index].iter().all(|earlier| earlier.name != series[index].name);
    html! {
        .legend { @for (_, line) in series.iter().enumerate().filter(|(index, _)| is_first(*index)) {
            span { svg width="24" height="4" { path class=(line.class()) d="M0 2h24" {} } (clipped(&line.name, 40)) }
        } }
        .plot { svg width="100%" height="220" role="img" aria-label={ (y_name) " by " (x.0) } {
            g.axis {
                text x="-52" y="-16" { (y.title(&clipped(y_name, 36))) }
                @for tick in y.ticks() {
                    @let at = share(100.0 - y.place(tick));
                    line x2="100%" y1=(at) y2=(at) {}
                    text.end x="-8" y=(at) dy="4" { (compact(tick)) }
                }
            }
            (foot(x, "100%"))
            svg viewBox="0 0 100 100" preserveAspectRatio="none" {
                @for line in series.iter().filter(|line| !line.band.is_empty()) {
                    polygon.tint.(colour(line.colour)) points=(path(&line.band)) {}
                }
                @for line in series { polyline class=(line.class()) points=(path(&line.points)) {} }
            }
            @for line in series { @if let Some(&(across, up)) = line.points.last() {
                circle.solid.(colour(line.colour)) r="3" cx=(share(x.1.place(across)))
                    cy=(share(100.0 - y.place(up))) {}
            } }
            @if has_cursor { line.cursor y2="100%" {} }
        } }
    }
}

/// The horizontal axis, with grid lines that rise to `top`.
fn foot((name, scale): (&str, Scale), top: &str) -> Markup {
    html! { g.axis {
        @for tick in scale.ticks() {
            @let at = share(scale.place(tick));
            line x1=(at) x2=(at) y1=(top) y2="100%" {}
            text.middle x=(at) y="100%" dy="18" { (compact(tick)) }
        }
        text.middle x="50%" y="100%" dy="38" { (scale.title(name)) }
    } }
}

/// One row of [`rows`]: any of a bar, a whisker and a dot, under a name and a figure.
#[derive(Default)]
pub(super) struct Row {
    pub(super) name: String,
    pub(super) figure: String,
    pub(super) colour: usize,
    pub(super) bar: Option<[f64; 2]>,
    pub(super) whisker: Option<[f64; 2]>,
    pub(super) dot: Option<f64>,
}

impl Row {
    /// A bar from 0, or a dot on a log scale, where a bar's length would mean nothing.
    pub(super) fn amount(name: &str, value: f64, scale: Scale) -> Self {
        let (bar, dot) = if scale.is_log { (None, Some(value)) } else { (Some([0.0, value]), None) };
        Self { name: name.to_owned(), figure: super::numbers::number(value), bar, dot, ..Self::default() }
    }
}

pub(super) fn rows(rows: &[Row], axis: (&str, Scale)) -> Markup {
    const HEIGHT: usize = 40;
    let scale = axis.1;
    html! { .rows { svg width="100%" height=(rows.len() * HEIGHT) role="img" aria-label=(axis.0) {
        (foot(axis, "0"))
        @for (index, row) in rows.iter().enumerate() {
            g class=(colour(row.colour)) transform={ "translate(0 " (index * HEIGHT) ")" } {
                title { (row.name) ": " (row.figure) }
                text.halo y="12" {
                    tspan.bold { (clipped(&row.name, 44_usize.saturating_sub(row.figure.chars().count()).max(12))) }
                    tspan.soft dx="8" { (row.figure) }
                }
                @if let Some([from, to]) = row.bar.map(|ends| ends.map(|end| scale.place(end))) {
                    rect.bar x=(share(from)) width=(share(to - from)) y="18" height="14" rx="2" {}
                }
                @if let Some([from, to]) = row.whisker.map(|ends| ends.map(|end| share(scale.place(end)))) {
                    line.whisker x1=(from) x2=(to) y1="25" y2="25" {}
                    @for end in [from, to] { line.whisker x1=(end) x2=(end) y1="21" y2="29" {} }
                }
                @if let Some(dot) = row.dot.map(|dot| share(scale.place(dot))) {
                    @if row.whisker.is_none() { line.edge.d2 x2=(dot) y1="25" y2="25" {} }
                    circle.solid.halo cx=(dot) cy="25" r="5" {}
                }
            }
        }
    } } }
}

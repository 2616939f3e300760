//! The geometry of a line chart, in per cent of its plot.

use serde::Serialize;

#[derive(Debug, Serialize)]
pub(super) struct Chart {
    title: &'static str,
    /// For an SVG polyline, whose y grows downwards.
    points: String,
    /// The last point's x.
    end: f64,
    x_ticks: Vec<Tick>,
    y_ticks: Vec<Tick>,
}

#[derive(Debug, Serialize)]
struct Tick {
    at: f64,
    label: String,
}

impl Chart {
    /// A count, which only grows, over seconds.
    pub fn new(title: &'static str, series: &[(f64, u64)]) -> Chart {
        let seconds = series.iter().map(|&(seconds, _)| seconds).fold(1.0, f64::max);
        let highest = series.iter().map(|&(_, count)| count).max().unwrap_or(0).max(1) as f64;
        let (unit, unit_name) = largest_unit(seconds / 2.0, &[(1.0, " s"), (60.0, " min"), (3600.0, " h")]);
        let (x_step, y_step) = (round_step(seconds / unit) * unit, round_step(highest));
        let top = (highest / y_step).ceil() * y_step;
        let (x, y) = (|at: f64| 100.0 * at / seconds, |count: f64| 100.0 - 100.0 * count / top);
        let multiples = |step: f64, end: f64| (0..=(end / step) as u32).map(move |nth| f64::from(nth) * step);
        let points: Vec<_> = series.iter().map(|&(at, count)| format!("{:.2},{:.2}", x(at), y(count as f64))).collect();
        let x_tick = |at| Tick { at: x(at), label: format!("{}{unit_name}", at / unit) };
        let y_tick = |count| {
            let (unit, suffix) = largest_unit(count, &[(1.0, ""), (1e3, "k"), (1e6, "M"), (1e9, "G")]);
            Tick { at: y(count), label: format!("{}{suffix}", count / unit) }
        };
        Chart {
            title,
            points: points.join(" "),
            end: series.last().map_or(0.0, |&(at, _)| x(at)),
            x_ticks: multiples(x_step, seconds).map(x_tick).collect(),
            y_ticks: multiples(y_step, top).map(y_tick).collect(),
        }
    }
}

fn largest_unit(value: f64, units: &[(f64, &'static str)]) -> (f64, &'static str) {
    *units.iter().rfind(|&&(size, _)| size <= value).unwrap_or(&units[0])
}

/// The smallest whole 1, 2 or 5 times a power of ten that cuts `range` into at most five parts.
fn round_step(range: f64) -> f64 {
    let steps = (0..20).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
    steps.into_iter().find(|step| step * 5.0 >= range).unwrap_or(range)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(ticks: &[Tick]) -> Vec<&str> {
        ticks.iter().map(|tick| tick.label.as_str()).collect()
    }

    #[test]
    fn axes_have_round_ticks() {
        let chart = Chart::new("", &[(0.0, 0), (1800.0, 1_500_000)]);
        assert_eq!(labels(&chart.x_ticks), ["0 min", "10 min", "20 min", "30 min"]);
        assert_eq!(labels(&chart.y_ticks), ["0", "500k", "1M", "1.5M"]);
        assert_eq!(chart.points, "0.00,100.00 100.00,0.00");
    }

    #[test]
    fn a_run_that_is_shorter_than_the_axis_ends_where_it_did() {
        assert_eq!(Chart::new("", &[(0.0, 0), (0.25, 9)]).end, 25.0);
    }

    #[test]
    fn a_run_that_did_nothing_is_a_point() {
        assert_eq!(Chart::new("", &[(0.0, 0)]).points, "0.00,100.00");
    }
}

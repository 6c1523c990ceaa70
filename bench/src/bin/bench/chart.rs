//! The comparison as two bar charts in SVG.

pub struct Row {
    pub name: &'static str,
    pub micros_per_move: f64,
    pub kib_per_player: f64,
}

const LONGEST_BAR: f64 = 190.0;

pub fn draw(rows: &[Row]) -> String {
    let cpu = panel(20, "Server CPU per move, paced", "µs", rows, |row| row.micros_per_move);
    let memory = panel(390, "Memory per player", "KiB", rows, |row| row.kib_per_player);
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 760 160' font-family='sans-serif' \
         font-size='14' fill='#232838'>\n\
         <rect width='760' height='160' rx='12' fill='#f6f1e7'/>\n{cpu}{memory}</svg>\n"
    )
}

fn panel(left: u32, title: &str, unit: &str, rows: &[Row], figure: fn(&Row) -> f64) -> String {
    let largest = rows.iter().map(figure).fold(0.0, f64::max);
    let mut svg = format!("<text x='{left}' y='32' font-weight='bold'>{title}</text>\n");
    for (row, top) in rows.iter().zip((48..).step_by(32)) {
        let name = row.name;
        let value = figure(row);
        let start = left + 85;
        let baseline = top + 17;
        let width = LONGEST_BAR * value / largest;
        let end = f64::from(start) + width + 8.0;
        let colour = if top == 48 { "#c93d20" } else { "#8b8879" };
        svg += &format!(
            "<text x='{left}' y='{baseline}'>{name}</text>\
             <rect x='{start}' y='{top}' width='{width:.0}' height='24' rx='3' fill='{colour}'/>\
             <text x='{end:.0}' y='{baseline}'>{value:.1} {unit}</text>\n"
        );
    }
    svg
}

//! Figures, as people read them.

pub fn thousands(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", thousands(number / 1000), number % 1000) }
}

pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", thousands(count), if count == 1 { "" } else { "s" })
}

pub fn times(count: u64) -> String {
    if count == 1 { "once".into() } else { counted(count, "time") }
}

/// What did happen is never shown as none, nor what did not as all.
pub fn percent(share: f64) -> String {
    match share {
        0.000_001..0.0005 => "<0.1%".into(),
        0.9995..1.0 => ">99.9%".into(),
        _ => format!("{:.1}%", share * 100.0),
    }
}

/// A difference between two shares.
pub fn points(difference: f64) -> String {
    format!("{:+.1}", difference * 100.0).replace('-', "−")
}

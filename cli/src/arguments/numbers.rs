//! Arguments that are one quantity.

use std::time::Duration;

use menace::game::MAX_DEPTH;
use menace::placement::Pieces;

pub(crate) fn parse_bytes(text: &str) -> Result<usize, String> {
    let upper = text.trim().to_ascii_uppercase();
    let unit_start = upper.find(char::is_alphabetic).unwrap_or(upper.len());
    let (number, unit) = upper.split_at(unit_start);
    let powers = match unit {
        "" | "B" => Some(0),
        "K" | "KB" | "KIB" => Some(1),
        "M" | "MB" | "MIB" => Some(2),
        "G" | "GB" | "GIB" => Some(3),
        "T" | "TB" | "TIB" => Some(4),
        _ => None,
    };
    (number.trim().parse::<f64>().ok().zip(powers))
        .map(|(number, powers)| number * 1024f64.powi(powers))
        .filter(|bytes| (1.0..usize::MAX as f64).contains(bytes))
        .map(|bytes| bytes as usize)
        .ok_or_else(|| "expected a positive amount with K, M, G or T, such as 2G".to_owned())
}

pub(crate) fn parse_depth(text: &str) -> Result<u32, String> {
    (text.trim().parse().ok())
        .filter(|depth| (1..=MAX_DEPTH).contains(depth))
        .ok_or_else(|| format!("a depth is a whole number from 1 to {MAX_DEPTH}"))
}

pub(crate) fn parse_time(text: &str) -> Result<Duration, String> {
    let units = [
        ("ms", 0.001),
        ("s", 1.0),
        ("min", 60.0),
        ("m", 60.0),
        ("h", 3600.0),
    ];
    let seconds = units.iter().find_map(|(unit, seconds)| {
        let number: f64 = text.trim().strip_suffix(unit)?.trim().parse().ok()?;
        Some(number * seconds)
    });
    (seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()))
        .ok_or_else(|| "a time is a number with ms, s, m or h, such as 2s or 50ms".to_owned())
}

pub(crate) fn parse_shard(text: &str) -> Result<(u64, u64), &'static str> {
    let shard = text
        .split_once('/')
        .and_then(|(index, of)| index.parse().ok().zip(of.parse().ok()));
    shard
        .filter(|(index, of)| index < of)
        .ok_or("expected I/N with I from 0 to N-1, such as 0/16")
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Amount {
    Pieces(Pieces),
    Most,
    Each,
}

pub(crate) fn parse_amount(text: &str) -> Result<Amount, &'static str> {
    Ok(match text.to_lowercase().as_str() {
        "any" => Amount::Pieces(Pieces::Any),
        "max" => Amount::Pieces(Pieces::Max),
        "most" => Amount::Most,
        "each" => Amount::Each,
        number => {
            let number = number
                .parse()
                .or(Err("expected a number from 0, any, max, most or each"))?;
            Amount::Pieces(Pieces::Exactly(number))
        }
    })
}

#[cfg(test)]
mod tests {
    use super::parse_bytes;

    #[test]
    fn amounts_are_binary() {
        assert_eq!(parse_bytes("2G"), Ok(2 << 30));
        assert_eq!(parse_bytes("1.5 mib"), Ok(3 << 19));
        for bad in ["", "0", "-1G", "2X", "G", "1e99", "99999999999T"] {
            assert!(parse_bytes(bad).is_err(), "{bad}");
        }
    }
}

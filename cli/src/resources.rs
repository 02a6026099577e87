//! `--threads` and `--memory`, which every command takes.

use clap::Args;
use sysinfo::System;

use crate::failure::Failure;

const MOST_THREADS: i64 = 4096;

#[derive(Args)]
#[command(next_help_heading = "Resources")]
pub(crate) struct Resources {
    /// Threads to use [default: every core, but one for a game's search]
    #[arg(long, global = true, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    pub(crate) threads: Option<u16>,
    /// Memory to use at most, such as 500M or 2G [default: half of what is available]
    #[arg(long, global = true, value_name = "BYTES", value_parser = parse_bytes)]
    pub(crate) memory: Option<usize>,
}

impl Resources {
    pub(crate) fn size_thread_pool(&self) -> Result<(), Failure> {
        let Some(threads) = self.threads else {
            return Ok(());
        };
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads.into())
            .build_global()
            .map_err(Failure::unfinished)
    }

    pub(crate) fn memory_limit(&self) -> usize {
        self.memory.unwrap_or_else(|| {
            let mut system = System::new();
            system.refresh_memory();
            let container = system.cgroup_limits().map(|limits| limits.total_memory);
            let available = system.available_memory().min(container.unwrap_or(u64::MAX));
            usize::try_from(available / 2).unwrap_or(usize::MAX)
        })
    }
}

fn parse_bytes(text: &str) -> Result<usize, String> {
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

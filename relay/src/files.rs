//! How many connections the process's open-file limit leaves room for.

/// Kept back for the database, its log and lock, and the standard streams.
const FILES_RESERVED: usize = 32;
/// Assumed where there is no open-file limit to read, and the most that is ever used.
const MOST_FILES: usize = 1 << 20;

/// Returns how many TCP connections fit under the open-file limit.
pub fn tcp_connections_allowed() -> usize {
    #[cfg(unix)]
    let files = rlimit::Resource::NOFILE.get_soft().ok().and_then(|soft| soft.try_into().ok());
    #[cfg(not(unix))]
    let files: Option<usize> = None;
    files.unwrap_or(MOST_FILES).min(MOST_FILES).saturating_sub(FILES_RESERVED)
}

/// Returns how many of those may be WebSockets. The rest keep the page and `/healthz` reachable,
/// and let a full relay say that it is full.
pub fn websockets_allowed() -> usize {
    let connections = tcp_connections_allowed();
    connections - connections.div_ceil(16)
}

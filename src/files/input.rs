//! Reading a text file, or standard input.

use super::paths::is_dash;
use crate::error::{Error, Result, at, refuse};
use std::io::{self, Read};
use std::{borrow::Cow, fs::File, path::Path};

const MAX_BYTES: u64 = 64 << 20;

/// What a message calls an input.
pub fn name(path: &Path) -> Cow<'_, str> {
    if is_dash(path) { "standard input".into() } else { path.to_string_lossy() }
}

/// The text of a file, or of standard input for `-`.
pub fn read(path: &Path) -> Result<String> {
    let source: Box<dyn Read> =
        if is_dash(path) { Box::new(io::stdin()) } else { Box::new(File::open(path).map_err(at(path))?) };
    let name = name(path);
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(at(path))?;
    if bytes.len() as u64 > MAX_BYTES {
        refuse!("{name} is larger than the limit of {} MiB", MAX_BYTES >> 20);
    }
    String::from_utf8(bytes).map_err(|fault| {
        let line = fault.as_bytes()[..fault.utf8_error().valid_up_to()].split(|&byte| byte == b'\n').count();
        Error::Input(format!(
            "{name} is not UTF-8 text, from line {line}; save it again as plain text with the encoding UTF-8, \
             which most editors offer under Save As"
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_encoding_is_refused_with_the_line_and_the_remedy() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, b"# fine\n# caf\xe9\n").unwrap();
        let message = read(file.path()).unwrap_err().to_string();
        assert!(message.contains("from line 2; save it again as plain text with the encoding UTF-8"), "{message}");
    }
}

//! Reorders the page's wasm so that it compresses better. `web/assets/loader.js` puts it back.
//!
//! In wasm each instruction's numbers follow it, and a compressor sees them as noise. Here they move
//! into one run for each kind of instruction, where like stands beside like.

use anyhow::Result;
use walrus::{Module, ModuleConfig, RawCustomSection};
use wasmparser::{Parser, Payload};

// The runs: what comes before the functions, each one's size, their instructions, the operands of
// each of the 256 instructions, and what comes after the functions.
const BEFORE: usize = 0;
const SIZES: usize = 1;
const INSTRUCTIONS: usize = 2;
const OPERANDS: usize = 3;
const AFTER: usize = OPERANDS + 256;

/// How many numbers follow a byte, if it is an instruction. A wrong guess only compresses worse.
fn numbers_after(byte: u8) -> u8 {
    match byte {
        // Loads and stores.
        0x28..=0x3e => 2,
        // Jumps, variables and constants.
        0x0c | 0x0d | 0x20..=0x24 | 0x41 | 0x42 => 1,
        _ => 0,
    }
}

/// A module with one custom section, `packed`. That has the length of each run as a 32-bit number,
/// then [`numbers_after`] for each byte, and then the runs.
pub fn pack(wasm: &[u8]) -> Result<Vec<u8>> {
    let (mut runs, mut done) = (vec![Vec::new(); AFTER + 1], 0);
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::CodeSectionStart { range, size, .. } => {
                done = range.end - size as usize;
                runs[BEFORE].extend(&wasm[..done]);
            }
            Payload::CodeSectionEntry(function) => {
                runs[SIZES].extend(&wasm[done..function.range().start]);
                spread(&wasm[function.range()], &mut runs);
                done = function.range().end;
            }
            _ => {}
        }
    }
    runs[AFTER].extend(&wasm[done..]);

    let lengths = runs.iter().flat_map(|run| (run.len() as u32).to_le_bytes());
    let data = lengths.chain((0..=u8::MAX).map(numbers_after)).chain(runs.concat()).collect();
    let mut config = ModuleConfig::new();
    config.generate_producers_section(false);
    let mut module = Module::with_config(config);
    module.customs.add(RawCustomSection { name: "packed".to_owned(), data });
    Ok(module.emit_wasm())
}

fn spread(function: &[u8], runs: &mut [Vec<u8>]) {
    let (mut instruction, mut numbers_left) = (0, 0);
    for &byte in function {
        if numbers_left == 0 {
            runs[INSTRUCTIONS].push(byte);
            (instruction, numbers_left) = (usize::from(byte), numbers_after(byte));
        } else {
            runs[OPERANDS + instruction].push(byte);
            // Every byte of a number but its last has the top bit set.
            numbers_left -= u8::from(byte < 0x80);
        }
    }
}

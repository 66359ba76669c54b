use gridgame_formats::{CheckpointCodec, ErrorKind};

use crate::{RULES, read};

/// Each sample's codec, its world at the turn that was saved, and its bytes.
fn version_1() -> [(CheckpointCodec, gridgame_core::World, &'static [u8]); 2] {
    let example = format!(r#"{{"grid": [[0,1,1,0],[1,1,0,0]], "rules": {RULES}}}"#);
    let samples: [(&str, &[u8]); 2] = [
        (&example, include_bytes!("../checkpoints/grid-v1.checkpoint")),
        ("x = 3, y = 3\nbo$2bo$3o!", include_bytes!("../checkpoints/plane-v1.checkpoint")),
    ];
    samples.map(|(start, bytes)| {
        let mut world = read(start).world().unwrap();
        let codec = CheckpointCodec::new(&world, &5.into()).unwrap();
        world.advance(3).unwrap();
        (codec, world, bytes)
    })
}

#[test]
fn version_1_is_read_and_written_byte_for_byte() {
    for (codec, world, bytes) in version_1() {
        let saved = codec.read(bytes).unwrap();
        assert_eq!((saved.turn(), saved.cells()), (world.turn(), world.cells()));
        let mut written = Vec::new();
        codec.write(&world, &mut written).unwrap();
        assert_eq!(written, bytes);
    }
}

#[test]
fn any_lost_changed_or_added_byte_is_refused() {
    for (codec, _, bytes) in version_1() {
        for at in 0..bytes.len() {
            assert_eq!(codec.read(&bytes[..at]).unwrap_err().kind(), ErrorKind::Input);
            let mut changed = bytes.to_vec();
            changed[at] ^= 1;
            assert!(codec.read(&changed[..]).is_err(), "byte {at}");
        }
        assert!(codec.read(&[bytes, b"\n"].concat()[..]).is_err());
    }
}

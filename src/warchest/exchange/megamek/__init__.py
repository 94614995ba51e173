"""MegaMek's files: `.mul` unit lists and battle records, and `.mtf` and `.blk` unit files."""

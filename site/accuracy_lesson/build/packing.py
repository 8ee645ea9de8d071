"""Bytes as the text of a script element, at seven bits a character. Base64 is a seventh longer.

The low seven bits of every byte come first, and then the high bits, seven to a character.
web/scripts/packing.js reads this, and writes it for a saved copy.
"""

PREFIX = "packed:"
# HTML would change these or end at them, so they get their eighth bit, which the reader ignores.
NOT_IN_A_SCRIPT = b"\0\r<"
AS_CHARACTER = bytes(byte & 127 | 128 * (byte & 127 in NOT_IN_A_SCRIPT) for byte in range(256))


def packed(content: bytes) -> str:
    high_bits = 0
    for place in range(7):
        moved_down = bytes(byte >> 7 << place for byte in range(256))
        high_bits |= int.from_bytes(content[place::7].translate(moved_down), "little")
    tail = high_bits.to_bytes(-(-len(content) // 7), "little")
    return PREFIX + (content + tail).translate(AS_CHARACTER).decode("latin-1")

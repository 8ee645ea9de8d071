// Bytes as the text of a script element, in the format of build/packing.py, and scripts as gzip.
const PREFIX = "packed:";

/** @param {string} source */
export const isPacked = (source) => source.startsWith(PREFIX);

/** @param {string} source */
export function unpack(source) {
  const length = source.length - PREFIX.length;
  const bytes = new Uint8Array(length - Math.ceil(length / 8));
  for (let index = 0, tail = PREFIX.length + bytes.length; index < bytes.length; tail++) {
    for (let high = source.charCodeAt(tail) << 7, end = index + 7; index < end; index++, high >>= 1) {
      bytes[index] = (source.charCodeAt(PREFIX.length + index) & 127) | (high & 128);
    }
  }
  return bytes;
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
export const gunzipped = (bytes) =>
  new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"))).text();

/** @param {Uint8Array} bytes */
export function pack(bytes) {
  const codes = new Uint8Array(bytes.length + Math.ceil(bytes.length / 7));
  for (const [index, byte] of bytes.entries()) {
    codes[index] = byte & 127;
    codes[bytes.length + Math.floor(index / 7)] |= (byte >> 7) << (index % 7);
  }
  const text = new TextDecoder().decode(codes);
  return PREFIX + text.replace(/[\0\r<]/g, (character) => String.fromCharCode(character.charCodeAt(0) | 128));
}

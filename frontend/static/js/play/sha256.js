/** SHA-256 (FIPS 180-4). Browsers withhold `crypto.subtle` from a site served over plain http. */

const PRIMES = Array.from({ length: 310 }, (_, index) => index + 2).filter((number, _, all) =>
  all.every((divisor) => divisor >= number || number % divisor),
);
const fraction = (/** @type {number} */ root) => ((root % 1) * 2 ** 32) | 0;
const START = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));
const hex = (/** @type {number} */ half) => half.toString(16).padStart(4, "0");

/**
 * @param {number} word
 * @param {number} bits
 */
function rotate(word, bits) {
  return (word >>> bits) | (word << (32 - bits));
}

/**
 * @param {number[]} hash
 * @param {number[]} words the block's sixteen
 */
function compress(hash, words) {
  let [a, b, c, d, e, f, g, h] = hash;
  for (let round = 0; round < ROUNDS.length; round++) {
    if (round >= 16) {
      const [x, y] = [words[round - 15], words[round - 2]];
      const mixed =
        (rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3)) + (rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10));
      words[round] = (words[round - 16] + words[round - 7] + mixed) | 0;
    }
    const choice = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
    const majority = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    const sum = h + choice + ROUNDS[round] + words[round];
    [a, b, c, d, e, f, g, h] = [(sum + majority) | 0, a, b, c, (d + sum) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h].map((word, index) => (word + hash[index]) | 0);
}

/** The digest of a text's UTF-8, in hex. @param {string} text */
export function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const words = Array(Math.ceil((bytes.length + 9) / 64) * 16).fill(0);
  for (let at = 0; at <= bytes.length; at++) {
    words[at >> 2] |= (bytes[at] ?? 0x80) << (24 - 8 * (at % 4));
  }
  words[words.length - 1] = bytes.length * 8;
  let hash = START;
  for (let at = 0; at < words.length; at += 16) hash = compress(hash, words.slice(at, at + 16));
  // In halves, as whole words take much longer to write out, and each deal takes 52 digests.
  return hash.map((word) => hex(word >>> 16) + hex(word & 0xffff)).join("");
}

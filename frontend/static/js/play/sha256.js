/** SHA-256 (FIPS 180-4). Browsers withhold `crypto.subtle` from a site served over plain http. */

const PRIMES = Array.from({ length: 310 }, (_, index) => index + 2).filter((number, _, all) =>
  all.every((divisor) => divisor >= number || number % divisor),
);
const fraction = (/** @type {number} */ root) => ((root % 1) * 2 ** 32) | 0;
const START = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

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
  ROUNDS.forEach((constant, round) => {
    if (round >= 16) {
      const [x, y] = [words[round - 15], words[round - 2]];
      const mixed =
        (rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3)) + (rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10));
      words[round] = (words[round - 16] + words[round - 7] + mixed) | 0;
    }
    const choice = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
    const majority = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    const sum = h + choice + constant + words[round];
    [a, b, c, d, e, f, g, h] = [(sum + majority) | 0, a, b, c, (d + sum) | 0, e, f, g];
  });
  return [a, b, c, d, e, f, g, h].map((word, index) => (word + hash[index]) | 0);
}

/** The digest of a text's UTF-8, in hex. @param {string} text */
export function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  const view = new DataView(padded.buffer);
  padded.set([...bytes, 0x80]);
  view.setUint32(padded.length - 4, bytes.length * 8);
  let hash = START;
  for (let block = 0; block < padded.length; block += 64) {
    hash = compress(
      hash,
      Array.from({ length: 16 }, (_, word) => view.getInt32(block + 4 * word)),
    );
  }
  return hash.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}

// The build puts this in front of carom.js and refresh.js. `crypto.subtle` cannot serve: it is missing over plain HTTP.

/** A file's size and CRC-32, as `checksum` in archives.py gives them. */
class Checksum {
  static #table = Int32Array.from({ length: 256 }, (_, crc) => {
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 && 0xedb88320);
    return crc;
  });
  size = 0;
  #crc = -1;

  add(bytes) {
    const table = Checksum.#table;
    let crc = this.#crc;
    for (let at = 0; at < bytes.length; at++) crc = (crc >>> 8) ^ table[(crc ^ bytes[at]) & 255];
    this.#crc = crc;
    this.size += bytes.length;
    return this;
  }

  get text() {
    return [this.size, ~this.#crc >>> 0].map((number) => number.toString(16).padStart(8, "0")).join("");
  }
}


const MINUS = 45;
const POINT = 46;
const ZERO = 48;
/** Longer text is quicker to hand to the engine. */
const SHORT_TEXT = 48;

/** For each ASCII character, whether it passes the test. */
export const asciiWhere = (test: (char: string) => boolean) =>
  Uint8Array.from({ length: 128 }, (_, code) => Number(test(String.fromCharCode(code))));

const ASCII = asciiWhere(() => true);

/** UTF-8 text that grows. Joining strings and encoding them afterwards takes three times as long. */
export class TextBuffer {
  length = 0;
  private bytes: Buffer;

  constructor(private readonly expectedBytes = 2 ** 10) {
    this.bytes = Buffer.allocUnsafeSlow(expectedBytes);
  }

  byte(code: number): void {
    this.reserve(1)[this.length++] = code;
  }

  append(bytes: Uint8Array): void {
    const { length } = this;
    const target = this.reserve(bytes.length);
    if (bytes.length > SHORT_TEXT) target.set(bytes, length);
    else for (let i = 0; i < bytes.length; i++) target[length + i] = bytes[i];
    this.length += bytes.length;
  }

  /** Writes short text if all its characters are `allowed`, and tells whether it did. */
  plain(text: string, allowed: Uint8Array): boolean {
    if (text.length > SHORT_TEXT) return false;
    const bytes = this.reserve(text.length);
    let at = this.length;
    for (let i = 0; i < text.length; i++) {
      const code = text.charCodeAt(i);
      if (code > 127 || allowed[code] === 0) return false;
      bytes[at++] = code;
    }
    this.length = at;
    return true;
  }

  text(text: string): void {
    if (this.plain(text, ASCII)) return;
    this.length += this.reserve(Buffer.byteLength(text)).write(text, this.length);
  }

  /** As `String` writes it. Most scores and measures have few decimals, and need no string. */
  number(value: number): void {
    const size = Math.abs(value);
    const isWhole = (size | 0) === size;
    const scaled = (size * 1e4 + 0.5) | 0;
    if (!isWhole && !(size < 1e5 && scaled / 1e4 === size)) {
      this.text(String(value));
      return;
    }
    if (value < 0) this.byte(MINUS);
    this.digits(size | 0);
    if (isWhole) return;
    // The leading 1 keeps the zeros behind it, and makes way for the point.
    const pointAt = this.length;
    this.digits(10_000 + scaled - (size | 0) * 10_000);
    this.bytes[pointAt] = POINT;
    while (this.bytes[this.length - 1] === ZERO) this.length--;
  }

  /** The text, until the next change. */
  written(): Buffer {
    return this.bytes.subarray(0, this.length);
  }

  /** Removes this many bytes from the start. */
  discard(count: number): void {
    this.bytes.copyWithin(0, count, this.length);
    this.length -= count;
  }

  /** Gives the text away, and starts anew. */
  take(): Buffer {
    const taken = this.written();
    this.bytes = Buffer.alloc(0);
    this.length = 0;
    return taken;
  }

  private digits(whole: number): void {
    const bytes = this.reserve(10);
    let at = this.length;
    for (let power = 10; power <= whole; power *= 10) at++;
    this.length = at + 1;
    let rest = whole;
    do {
      const tens = (rest / 10) | 0;
      bytes[at--] = ZERO + rest - 10 * tens;
      rest = tens;
    } while (rest > 0);
  }

  private reserve(more: number): Buffer {
    return this.length + more > this.bytes.length ? this.grow(this.length + more) : this.bytes;
  }

  private grow(needed: number): Buffer {
    const larger = Buffer.allocUnsafeSlow(Math.max(2 * needed, this.expectedBytes));
    this.bytes.copy(larger, 0, 0, this.length);
    this.bytes = larger;
    return larger;
  }
}

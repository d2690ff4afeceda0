/** Repeatable random choices. Set ORACLE_SEED to explore inputs other than those that CI uses. */
export class Random {
  #state;

  constructor(seed = Number(process.env.ORACLE_SEED ?? 1)) {
    this.#state = seed;
  }

  /** A whole number from 0 up to, but not including, the limit. */
  below(limit) {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * limit);
  }

  chance(probability) {
    return this.below(1000) < probability * 1000;
  }

  pick(choices) {
    return choices[this.below(choices.length)];
  }

  /** Between `least` and `most` results of `make`. */
  several(least, most, make) {
    return Array.from({ length: least + this.below(most - least + 1) }, make);
  }

  shuffled(items) {
    const left = [...items];
    return items.map(() => left.splice(this.below(left.length), 1)[0]);
  }

  /** The text after one slip of the keyboard, at or after the character `from`. */
  mutated(text, insertions, from) {
    const characters = [...text];
    const index = from + this.below(characters.length - from + 1);
    const slip = this.pick(['insert', 'insert', 'replace', 'delete', 'cut', 'append']);
    if (slip === 'append') characters.push(this.pick(insertions));
    else if (slip === 'cut') characters.splice(index);
    else if (slip === 'delete') characters.splice(index, 1);
    else characters.splice(index, slip === 'replace' ? 1 : 0, this.pick(insertions));
    return characters.join('').trim();
  }

  /** As many different texts as asked for. */
  distinct(count, make) {
    const texts = new Set();
    while (texts.size < count) texts.add(make());
    return [...texts];
  }
}

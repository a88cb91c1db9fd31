/** Numbers in words. */

const english = new Intl.NumberFormat("en");

/** `1,200` */
export function grouped(number: number | bigint): string {
  return english.format(number);
}

/** `1 file`, `1,200 files` */
export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

import { InvalidArgumentError } from 'commander';

/** Parses a flag's value. */
export const wholeNumberUpTo = (most: number) => (text: string) => {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${most}.`);
};

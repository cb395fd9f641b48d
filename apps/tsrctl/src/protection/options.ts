import { InvalidArgumentError, Option } from 'commander';
import { z } from 'zod';

export function parsedBy<T>(schema: z.ZodType<T>, mend: string): (text: string) => T {
  return (text) => {
    const { data } = schema.safeParse(text);
    if (data === undefined) throw new InvalidArgumentError(mend);
    return data;
  };
}

export function restartTimeOption(): Option {
  return new Option('--restart-not-before <time>', 'hold the restart until then').argParser(
    parsedBy(z.iso.datetime({ offset: true }), 'Write a time with its zone, such as 2030-03-02T22:00:00Z.'),
  );
}

import type { WriteStream } from 'node:tty';
import type { StepRecord } from '@site-recovery/api';
import { oneLine, table, type Table } from './output';

/** How something stands now. The first column of `details` names the row. */
export interface Frame {
  headline: string;
  steps?: StepRecord[];
  details?: Table;
}

export interface Progress {
  show(frame: Frame): void;
  /** Until the next frame. */
  trouble(problem: string): void;
  end(): void;
}

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const REDRAW_MS = 100;
const [WRAP_OFF, WRAP_ON] = ['\x1b[?7l', '\x1b[?7h'];

export function progressOn(stream: WriteStream): Progress {
  return stream.isTTY && process.env.TERM !== 'dumb' ? new LiveProgress(stream) : new PlainProgress(stream);
}

function stepSeconds({ startedAt, completedAt }: StepRecord): string {
  const end = completedAt ? Date.parse(completedAt) : Date.now();
  return `${(Math.max(0, end - Date.parse(startedAt)) / 1000).toFixed(1)} s`;
}

function troubleLine(problem: string): string {
  return `Lost touch with the cluster, and trying again: ${problem}`;
}

/** One dated line for each thing that changes. */
class PlainProgress implements Progress {
  private readonly printed = new Map<string, string>();

  constructor(private readonly stream: WriteStream) {}

  show({ headline, steps = [], details }: Frame): void {
    if (this.printed.delete('trouble')) this.line('back', 'In touch with the cluster again.');
    for (const [index, step] of steps.entries()) {
      const state = step.completedAt
        ? `${step.failed ? 'failed after' : 'done in'} ${stepSeconds(step)}`
        : 'started';
      this.line(`step ${index}`, `${step.name} ${state}`);
    }
    for (const [name, ...cells] of details?.rows ?? []) {
      const known = cells.filter((cell) => cell !== undefined && cell !== '');
      this.line(`row ${String(name)}`, `${String(name)}: ${known.join('  ')}`);
    }
    this.line('headline', headline);
  }

  trouble(problem: string): void {
    this.printed.delete('back');
    this.line('trouble', troubleLine(problem));
  }

  end(): void {
    this.printed.clear();
  }

  private line(subject: string, text: string): void {
    if (this.printed.get(subject) === text) return;
    this.printed.set(subject, text);
    this.stream.write(`${new Date().toISOString().replace(/\.\d+/, '')} ${oneLine(text)}\n`);
  }
}

/** One picture, redrawn in place. */
class LiveProgress implements Progress {
  private frame: Frame | undefined;
  private problem: string | undefined;
  private drawn = 0;
  private ticks = 0;
  private readonly timer = setInterval(() => this.draw(), REDRAW_MS);

  constructor(private readonly stream: WriteStream) {}

  show(frame: Frame): void {
    this.frame = frame;
    this.problem = undefined;
  }

  trouble(problem: string): void {
    this.problem = problem;
  }

  /** Leaves the last picture whole, however long or wide. */
  end(): void {
    clearInterval(this.timer);
    this.stream.write(
      this.erase() +
        this.lines('…')
          .map((line) => `${line}\n`)
          .join(''),
    );
  }

  // Lines that wrapped or scrolled away could not be erased, so the picture is cut to the window.
  private draw(): void {
    const [width, height] = [this.stream.columns || 80, Math.max(2, (this.stream.rows || 24) - 1)];
    const lines = this.lines(SPINNER.charAt(this.ticks++ % SPINNER.length));
    if (lines.length > height)
      lines.splice(height - 1, Infinity, `… and ${lines.length - height + 1} more lines`);
    const fitted = lines.map((line) => `${line.length > width ? `${line.slice(0, width - 1)}…` : line}\n`);
    this.stream.write(this.erase() + WRAP_OFF + fitted.join('') + WRAP_ON);
    this.drawn = lines.length;
  }

  private erase(): string {
    return this.drawn > 0 ? `\r\x1b[${this.drawn}A\x1b[J` : '';
  }

  private lines(spinner: string): string[] {
    const { headline, steps = [], details } = this.frame ?? {};
    const width = Math.max(0, ...steps.map(({ name }) => name.length));
    const mark = (step: StepRecord): string => (step.failed ? '✗' : step.completedAt ? '✓' : spinner);
    return [
      ...(this.problem ? [troubleLine(this.problem)] : []),
      ...(headline ? [headline] : []),
      ...steps.map((step) => `  ${mark(step)} ${step.name.padEnd(width)}  ${stepSeconds(step)}`),
      ...(details?.rows.length ? ['', ...table(details).split('\n')] : []),
    ].map(oneLine);
  }
}

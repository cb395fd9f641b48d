// The console, in a real browser.
import { readdir, readFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { chromium, type Browser, type Page } from '@playwright/test';
import { VirtualMachine } from '@site-recovery/api';
import { sleep } from '@site-recovery/kube';
import { findChromium, vmManifest } from '@site-recovery/sandbox';
import { total, type Reading } from '../support/meters';
import { median, percentile, round, show } from './figures';
import type { Fleet } from './fleet';

const SITE = new URL('../../apps/site-recovery-frontend/out/', import.meta.url);
const [LOADS, CHANGES, TABS] = [5, 20, 50];
/** A session may have 32 connections. */
const TABS_PER_SESSION = 25;
const NAMES = 'td[data-label="Name"] a';

/** The gzipped size of the scripts that each page needs before it starts, in kB. */
async function scriptSizes() {
  const sizes: Record<string, number> = {};
  for (const page of (await readdir(SITE, { recursive: true })).filter((name) => name.endsWith('.html'))) {
    const tags = (await readFile(new URL(page, SITE), 'utf8')).matchAll(
      /<script src="\/([^"]+)"(?![^>]*noModule)/g,
    );
    const scripts = await Promise.all([...tags].map(([, path]) => readFile(new URL(path!, SITE))));
    sizes[page] = round(scripts.reduce((sum, script) => sum + gzipSync(script).length, 0) / 1000, 0);
  }
  return sizes;
}

export async function measureFirstLoad() {
  const sizes = await scriptSizes();
  return {
    overview: show('First-load script, the Overview', sizes['index.html']!, 'kB', { most: 300 }),
    vmList: show('First-load script, the list of VMs', sizes['vms.html']!, 'kB', { most: 300 }),
    largest: show('First-load script, the largest page', Math.max(...Object.values(sizes)), 'kB', {
      most: 300,
    }),
  };
}

/** The time of day at which the page first paints this VM at the head of its list. */
function whenFirst(page: Page, name: string) {
  return page.evaluate<number>(`new Promise((resolve) => {
    const look = () => document.querySelector('${NAMES}')?.textContent === '${name}'
      ? setTimeout(() => resolve(Date.now())) : requestAnimationFrame(look);
    look();
  })`);
}

const watchesIn = ({ apiServers }: Reading) =>
  total(apiServers, 'apiserver_longrunning_requests', ({ verb }) => verb === 'WATCH');

export class ConsoleBench {
  private constructor(
    private readonly fleet: Fleet,
    private readonly browser: Browser,
  ) {}

  static async open(fleet: Fleet) {
    const options = { executablePath: await findChromium(), args: ['--disable-background-networking'] };
    return new ConsoleBench(fleet, await chromium.launch(options));
  }

  close() {
    return this.browser.close();
  }

  async measure() {
    const loads = [];
    for (let index = 0; index < LOADS; index++) loads.push(await this.timeLoad());
    return {
      listSeconds: show('Console, the list of VMs in a new browser', median(loads), 's', { most: 1.5 }),
      changeMs: show('Console, a change on screen (95th percentile)', await this.timeChanges(), 'ms', {
        most: 300,
      }),
      addedWatches: show(`Console, watches that ${TABS} tabs add`, await this.countAddedWatches(), '', {
        most: 0,
      }),
    };
  }

  /** Searches the list every two seconds during `work`. Gives the milliseconds that each search took to show. */
  async searchDuring<T>(work: () => Promise<T>) {
    const page = await this.openList();
    const over = new AbortController();
    const times: number[] = [];
    const searching = (async () => {
      for (let index = 0; !over.signal.aborted; index++) {
        // No other VM's name holds either of these.
        const { name } = this.fleet.vms.at(-1 - (index % 2))!;
        const startedAt = Date.now();
        await page.getByRole('textbox', { name: 'Find a VM' }).fill(name);
        times.push((await whenFirst(page, name)) - startedAt);
        await sleep(2000, over.signal);
      }
    })();
    const result = await work().finally(() => over.abort());
    await searching;
    await page.context().close();
    return { result, searchMs: percentile(times, 0.95) };
  }

  /** It has cached nothing. The console's security policy would refuse the scripts that time it. */
  private async newBrowser() {
    return (await this.browser.newContext({ bypassCSP: true })).newPage();
  }

  private async openList() {
    const page = await this.newBrowser();
    await this.load(page);
    return page;
  }

  private async load(page: Page, fragment = `#token=${this.fleet.estate.sandbox.tokens.viewer}`) {
    await page.goto(`${this.fleet.estate.sandbox.consoleUrl}/vms${fragment}`, { waitUntil: 'commit' });
    await page.waitForFunction(`document.querySelector('${NAMES}')`, undefined, { timeout: 120_000 });
  }

  private async timeLoad() {
    const page = await this.newBrowser();
    const startedAt = performance.now();
    await this.load(page);
    const seconds = (performance.now() - startedAt) / 1000;
    await page.context().close();
    return round(seconds);
  }

  /** From sending a new VM to its site until it is in the list. Each one's name sorts before the last. */
  private async timeChanges() {
    const { estate } = this.fleet;
    const page = await this.openList();
    await estate.createNamespace('a');
    const vms = Array.from({ length: CHANGES }, (_, index) => ({ namespace: 'a', name: `a-${99 - index}` }));
    const times = [];
    for (const vm of vms) {
      await sleep(1000);
      const shown = whenFirst(page, vm.name);
      const startedAt = Date.now();
      await estate.clients.cluster1.create(
        VirtualMachine,
        vmManifest({ ...vm, disks: [], runStrategy: 'Halted' }),
      );
      times.push((await shown) - startedAt);
    }
    await page.context().close();
    for (const vm of vms) await estate.clients.cluster1.delete(VirtualMachine, vm);
    return percentile(times, 0.95);
  }

  /** A watch is renewed every minute, and is missed if it is counted just then. */
  private async countWatches() {
    const counts = [];
    for (let index = 0; index < 3; index++) counts.push(watchesIn(await this.fleet.meters()));
    return Math.max(...counts);
  }

  private async countAddedWatches() {
    const before = await this.countWatches();
    for (let session = 0; session < TABS / TABS_PER_SESSION; session++) {
      const context = (await this.openList()).context();
      for (let tab = 1; tab < TABS_PER_SESSION; tab++) await this.load(await context.newPage(), '');
    }
    const added = (await this.countWatches()) - before;
    for (const context of this.browser.contexts()) await context.close();
    return added;
  }
}

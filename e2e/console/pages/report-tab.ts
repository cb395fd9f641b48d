import { readFile } from 'node:fs/promises';
import { expect, type Page } from '@playwright/test';

export class ReportTab {
  readonly content;

  constructor(private readonly page: Page) {
    this.content = page.frameLocator('iframe').locator('body');
  }

  async open() {
    await this.page.getByRole('tab', { name: 'Report' }).click();
  }

  async download(format: 'HTML' | 'JSON') {
    const started = this.page.waitForEvent('download');
    await this.page.getByRole('link', { name: `Download ${format}` }).click();
    const file = await started;
    return { name: file.suggestedFilename(), text: await readFile(await file.path(), 'utf8') };
  }

  /** A headless browser has no print dialog, so this sees whether the report's own window is asked for one. */
  async expectToPrint() {
    await this.content.evaluate((body) => {
      window.print = () => body.setAttribute('data-printed', '');
    });
    await this.page.getByRole('button', { name: 'Print' }).click();
    await expect(this.content).toHaveAttribute('data-printed');
  }
}
